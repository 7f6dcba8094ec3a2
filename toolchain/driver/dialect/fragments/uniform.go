package fragments

import (
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// assume reports whether the check of an address, a place, a loop or a function has begun before. It then counts as passed,
// since any one that fails decides for the whole module.
func (b *body) assume(subject any) bool {
	begun := b.assumed[subject]
	b.assumed[subject] = true
	return begun
}

// isUniform reports whether a value is the same in all lanes of a warp. So is the address of each lane's own variable.
func (b *body) isUniform(value string) bool {
	switch in := b.definition(value); {
	case !strings.HasPrefix(value, "%"):
		return true
	case in.Result == "":
		return b.function.IsKernel() // A parameter.
	case in.Op() == "alloca":
		return true
	case isMember(in):
		return b.isUniform(b.operand(in, 1))
	case in.Op() == "load":
		return b.holdsUniform(b.operand(in, 1))
	case in.Op() == "call":
		return b.isUniformCall(in)
	default:
		return isPure(in.Op()) && !slices.ContainsFunc(in.Tokens, func(operand string) bool { return !b.isUniform(b.origin(operand)) })
	}
}

func (b *body) isUniformCall(in *ir.Instruction) bool {
	return !b.mayDifferByLane(in) && !slices.ContainsFunc(in.Arguments(), func(argument ir.Tokens) bool {
		if isPointer(argument) {
			return !b.holdsUniform(b.origin(argument.Last()))
		}
		return !b.isUniform(b.origin(argument.Last()))
	})
}

// holdsUniform reports whether an address is of a variable, or a member of one, that all lanes write alike.
func (b *body) holdsUniform(address string) bool {
	if b.assume(address) {
		return true
	}
	if in := b.definition(address); in.Op() != "alloca" && (!isMember(in) || !b.holdsUniform(b.operand(in, 1))) {
		return false
	}
	return !slices.ContainsFunc(b.uses[address], func(at int) bool {
		switch in := b.code[at]; {
		case in.Op() == "load" || fills(in):
			return false
		case in.Op() == "store":
			return b.operand(in, 0) == address || !b.isReachedByAll(at) || !b.isUniform(b.operand(in, 0))
		case in.Op() == "call":
			return !b.isReachedByAll(at) || !b.isUniformCall(in)
		default:
			return !isMember(in) || !b.holdsUniform(in.Result)
		}
	})
}

func isMember(in *ir.Instruction) bool {
	return in.Op() == "getelementptr" && !slices.ContainsFunc(in.Operands()[2:], func(index ir.Tokens) bool { return !ir.IsNumber(index.Last()) })
}

// isEnteredByAll reports whether the lanes of a warp call a function together.
func (b *body) isEnteredByAll() bool {
	if b.function.IsKernel() || len(b.collective) > 0 || b.assume(b.function) {
		return true
	}
	if b.calls.Escapes(b.function) {
		return false
	}
	for _, name := range b.calls.Callers(b.function) {
		caller := b.body(b.functions[name])
		for at, in := range caller.code {
			if in.Callee() == b.function.Name && !caller.isReachedByAll(at) {
				return false
			}
		}
	}
	return true
}

// isReachedByAll reports whether the lanes of a warp come to an instruction equally often. Those that branch past
// a call of the whole warp, or back before it, all do.
func (b *body) isReachedByAll(at int) bool {
	return b.assume(at) || b.isEnteredByAll() && !slices.ContainsFunc(b.jumps, func(j jump) bool {
		if !j.passes(at) || slices.ContainsFunc(b.collective, j.passes) {
			return false
		}
		branch := b.code[j.from]
		return !b.isReachedByAll(j.from) || branch.Tokens[1] != "label" && !b.isUniform(b.operand(branch, 0))
	})
}
