package fragments

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

var isPure = ir.Set(`fneg add fadd sub fsub mul fmul udiv sdiv fdiv urem srem frem shl lshr ashr and or xor
	icmp fcmp select trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp bitcast`)

// treatsElementsAlike reports whether a function takes elements of fragments only in loops such as
//
//	for (int i = 0; i < c.num_elements; ++i) c.x[i] = alpha * sums.x[i] + beta * c.x[i];
//
// which do the same to every element of accumulators, in every lane, and fills all lanes with one value.
func (b *body) treatsElementsAlike() bool {
	for at, in := range b.code {
		if fills(in) && (!b.isReachedByAll(at) || !b.holdsUniform(b.origin(in.Arguments()[1].Last()))) {
			return false
		}
		if !takesElements(in) {
			continue
		}
		// Inner loops end first.
		inner := slices.IndexFunc(b.loops, func(l loop) bool { return l.has(at) })
		if inner < 0 || !b.isIndexedBy(in, b.loops[inner]) {
			return false
		}
		if l := b.loops[inner]; !b.assume(l) && (!b.isReachedByAll(at) || !b.isElementwise(l)) {
			return false
		}
	}
	return true
}

// isIndexedBy reports whether an `x` is an accumulator's, and is only used to take each element once.
func (b *body) isIndexedBy(x *ir.Instruction, l loop) bool {
	return sumsType.MatchString(x.Operands()[0].Type()[0]) && !slices.ContainsFunc(b.uses[x.Result], func(at int) bool {
		in := b.code[at]
		return !b.isElement(in.Result) || b.variable(b.operand(in, 3)) != l.counter || in.Operands()[0].Type()[1] != l.count
	})
}

// isElement reports whether a value is the address `x[i]`.
func (b *body) isElement(value string) bool {
	in := b.definition(value)
	return in.Op() == "getelementptr" && len(in.Operands()) == 4 && in.Operands()[0].Type()[0] == "[" &&
		takesElements(b.definition(b.operand(in, 1)))
}

// isElementwise reports whether a trip of a loop writes only its own elements, and takes what it writes only from
// those and from values that are the same in every trip and lane.
func (b *body) isElementwise(l loop) bool {
	// What follows is the counter's load, addition and store.
	for at := l.body; at < l.last-3; at++ {
		switch in := b.code[at]; {
		case in.Op() == "load" && b.variable(in.Result) == l.counter:
			if slices.ContainsFunc(b.uses[in.Result], func(use int) bool { return !b.isElement(b.code[use].Result) }) {
				return false
			}
		case in.Op() == "load":
			// A pointer may lead to a fragment. Whatever else it leads to is refused when it is read.
			if !b.isOwn(b.operand(in, 1), l) && !isPointer(in.Operands()[0]) && !b.isUniform(in.Result) {
				return false
			}
		case in.Op() == "store":
			if !b.isOwn(b.operand(in, 1), l) {
				return false
			}
		case in.Op() == "call":
			if b.mayDifferByLane(in) || slices.ContainsFunc(in.Arguments(), func(argument ir.Tokens) bool {
				return isPointer(argument) && !b.isOwn(b.origin(argument.Last()), l)
			}) {
				return false
			}
		case in.Op() == "br":
			if slices.ContainsFunc(in.Operands(), func(to ir.Tokens) bool { return to[0] == "label" && !l.has(b.defined[to[1]]) }) {
				return false
			}
		case !isPure(in.Op()) && in.Op() != "getelementptr" && in.Op() != "addrspacecast" && in.Op() != "phi":
			return false
		}
	}
	return true
}

// isOwn reports whether an address is in an element, or in a variable that only the loop's body has.
func (b *body) isOwn(address string, l loop) bool {
	switch in := b.definition(address); in.Op() {
	case "getelementptr":
		return b.isElement(address) || b.isOwn(b.operand(in, 1), l)
	case "alloca":
		return !slices.ContainsFunc(b.uses[address], func(at int) bool { return !l.has(at) })
	}
	return false
}
