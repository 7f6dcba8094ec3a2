package fragments

import (
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

var isPure = ir.Set(`fneg add fadd sub fsub mul fmul udiv sdiv fdiv urem srem frem shl lshr ashr and or xor
	icmp fcmp select trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp bitcast`)

// isElementwise reports whether a trip of a loop writes only its own elements, and takes what it writes only from
// those and from values that are the same in every trip and lane.
func (b *body) isElementwise(l loop) bool {
	assumed := map[string]bool{}
	// What follows is the counter's load, addition and store.
	for at := l.body; at < l.last-3; at++ {
		switch in := b.code[at]; {
		case in.Op() == "load" && b.variable(in.Result) == l.counter:
			if slices.ContainsFunc(b.uses[in.Result], func(use int) bool { return !b.isElement(b.code[use].Result) }) {
				return false
			}
		case in.Op() == "load":
			// A pointer may lead to a fragment. Whatever else it leads to is refused when it is read.
			if !b.isOwn(b.operand(in, 1), l) && !isPointer(in.Operands()[0]) && !b.isUniform(in.Result, assumed) {
				return false
			}
		case in.Op() == "store":
			if !b.isOwn(b.operand(in, 1), l) {
				return false
			}
		case in.Op() == "call":
			if b.perLane.CalledBy(in) || differsByLane(in) || slices.ContainsFunc(in.Arguments(), func(argument ir.Tokens) bool {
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

// isUniform reports whether a value is the same in all lanes of a warp, given that the assumed variables are.
// It adds those that it has begun to check.
func (b *body) isUniform(value string, assumed map[string]bool) bool {
	in, variable := b.definition(value), b.variable(value)
	switch {
	case !strings.HasPrefix(value, "%") || assumed[variable]:
		return true
	case in.Result == "":
		return b.function.IsKernel() // A parameter.
	case isPure(in.Op()):
		return !slices.ContainsFunc(in.Tokens, func(operand string) bool { return !b.isUniform(b.origin(operand), assumed) })
	case variable == "":
		return false
	}
	assumed[variable] = true
	writes, areStores := b.writes(variable)
	return areStores && !slices.ContainsFunc(writes, func(store int) bool {
		return !b.isReachedByAll(store) || !b.isUniform(b.operand(b.code[store], 0), assumed)
	})
}
