package fragments

import (
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// A body is a function as clang wrote it: in the order of the source, with each variable in an alloca.
// Instructions are known by their place in `code`.
type body struct {
	function *ir.Function
	perLane  ir.FunctionSet
	code     []*ir.Instruction
	// defined has the place of each value and label. uses has those of a variable's address under its alloca.
	defined map[string]int
	uses    map[string][]int
	// collective has the places of the calls that a whole warp makes.
	collective []int
	loops      []loop
}

// A loop is `for (i = 0; i < count; ++i)`, with a constant count, which all lanes run alike.
type loop struct {
	counter, count string
	// Where the test starts, its branch, where the body starts, and the branch back. The way out lies before the body.
	first, test, body, last int
}

func (l loop) has(at int) bool { return l.first <= at && at <= l.last }

// treatsElementsAlike reports whether a function takes elements of fragments only in loops such as
//
//	for (int i = 0; i < c.num_elements; ++i) c.x[i] = alpha * sums.x[i] + beta * c.x[i];
//
// which do the same to every element of accumulators, in every lane.
func treatsElementsAlike(f *ir.Function, perLane ir.FunctionSet) bool {
	b := read(f, perLane)
	isChecked := map[loop]bool{}
	for at, in := range b.code {
		if !takesElements(in) {
			continue
		}
		// Inner loops end first.
		inner := slices.IndexFunc(b.loops, func(l loop) bool { return l.has(at) })
		if inner < 0 || !b.isIndexedBy(in, b.loops[inner]) {
			return false
		}
		if l := b.loops[inner]; !isChecked[l] {
			if isChecked[l] = true; !b.isReachedByAll(at) || !b.isElementwise(l) {
				return false
			}
		}
	}
	return true
}

func read(f *ir.Function, perLane ir.FunctionSet) *body {
	b := &body{function: f, perLane: perLane, defined: map[string]int{}, uses: map[string][]int{}}
	for _, block := range f.Blocks {
		b.defined[block.Label] = len(b.code)
		for _, in := range block.Instructions {
			if !in.IsDebugRecord() && !strings.HasPrefix(in.Callee(), "@llvm.lifetime.") {
				b.add(in)
			}
		}
	}
	for at, in := range b.code {
		if in.Op() == "br" && in.Tokens[1] == "label" && b.defined[in.Tokens.Last()] <= at {
			if l, ok := b.counted(b.defined[in.Tokens.Last()], at); ok {
				b.loops = append(b.loops, l)
			}
		}
	}
	return b
}

func (b *body) add(in *ir.Instruction) {
	at := len(b.code)
	b.code, b.defined[in.Result] = append(b.code, in), at
	if ofWholeWarp.MatchString(in.Callee()) {
		b.collective = append(b.collective, at)
	}
	for _, token := range in.Tokens {
		if token[0] == '%' && !isCopy(in.Op()) {
			b.uses[b.origin(token)] = append(b.uses[b.origin(token)], at)
		}
	}
}

var isCopy = ir.Set("addrspacecast sext zext")

// definition returns the instruction that has a value as its result, or one that does nothing.
func (b *body) definition(value string) *ir.Instruction {
	if at, ok := b.defined[value]; ok && b.code[at].Result == value {
		return b.code[at]
	}
	return &ir.Instruction{Tokens: ir.Tokens{"unreachable"}}
}

// origin returns the value of which one is a copy.
func (b *body) origin(value string) string {
	if in := b.definition(value); isCopy(in.Op()) {
		return b.origin(in.Tokens[slices.Index(in.Tokens, "to")-1])
	}
	return value
}

// operand returns the origin of an instruction's operand.
func (b *body) operand(in *ir.Instruction, i int) string { return b.origin(in.Operands()[i].Last()) }

// variable returns the alloca from which a value was loaded, or "".
func (b *body) variable(value string) string {
	if in := b.definition(value); in.Op() == "load" && b.definition(b.operand(in, 1)).Op() == "alloca" {
		return b.operand(in, 1)
	}
	return ""
}

// writes returns the uses of a variable but for its loads. They are its stores, unless its address is taken.
func (b *body) writes(variable string) (places []int, areStores bool) {
	places = slices.DeleteFunc(slices.Clone(b.uses[variable]), func(at int) bool { return b.code[at].Op() == "load" })
	return places, !slices.ContainsFunc(places, func(at int) bool {
		return b.code[at].Op() != "store" || b.operand(b.code[at], 1) != variable
	})
}

// counted recognises a loop by the ends of its branch back.
func (b *body) counted(first, last int) (loop, bool) {
	test := first + slices.IndexFunc(b.code[first:], func(in *ir.Instruction) bool { return in.Op() == "br" })
	compare := b.definition(b.code[test].Operands()[0].Last())
	if compare.Op() != "icmp" || !compare.Tokens.Has("slt") && !compare.Tokens.Has("ult") {
		return loop{}, false
	}
	l := loop{b.variable(b.operand(compare, 0)), b.operand(compare, 1), first, test, b.defined[b.code[test].Operands()[1].Last()], last}
	writes, areStores := b.writes(l.counter)
	if !ir.IsNumber(l.count) || !areStores || len(writes) != 2 || writes[0] != first-2 || writes[1] != last-1 {
		return loop{}, false
	}
	step := b.definition(b.operand(b.code[last-1], 0))
	return l, b.operand(b.code[first-2], 0) == "0" && step.Op() == "add" &&
		b.variable(b.operand(step, 0)) == l.counter && b.operand(step, 1) == "1"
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

// isReachedByAll reports whether the lanes of a warp come to an instruction equally often. Those that branch past
// a call of the whole warp, or back before it, all do.
func (b *body) isReachedByAll(at int) bool {
	if !b.function.IsKernel() && len(b.collective) == 0 {
		return false
	}
	for from, in := range b.code {
		if in.Op() != "br" && in.Op() != "switch" ||
			slices.ContainsFunc(b.loops, func(l loop) bool { return l.test <= from && from < l.body || from == l.last }) {
			continue
		}
		for i, token := range in.Tokens {
			if token != "label" {
				continue
			}
			to := b.defined[in.Tokens[i+1]]
			low, high := min(from, to), max(from, to)
			for _, l := range b.loops {
				if l.has(from) && !l.has(to) {
					low = min(low, l.first)
				}
			}
			passes := func(place int) bool { return low <= place && place < high }
			if passes(at) && !slices.ContainsFunc(b.collective, passes) {
				return false
			}
		}
	}
	return true
}
