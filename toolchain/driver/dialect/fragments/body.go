package fragments

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

type program struct {
	functions map[string]*ir.Function
	calls     *ir.CallGraph
	// perLane has the functions whose result may differ by lane for the same arguments.
	perLane ir.FunctionSet
	bodies  map[*ir.Function]*body
}

// mayDifferByLane is differsByLane, with all that a call reaches.
func (p *program) mayDifferByLane(in *ir.Instruction) bool {
	return differsByLane(in) || p.perLane.CalledBy(in)
}

// A body is a function as clang wrote it: in the order of the source, with each variable in an alloca.
// Instructions are known by their place in `code`.
type body struct {
	*program
	function *ir.Function
	code     []*ir.Instruction
	// defined has the place of each value and label. uses has those of a variable's address under its alloca.
	defined map[string]int
	uses    map[string][]int
	// collective has the places of the calls that a whole warp makes.
	collective []int
	loops      []loop
	jumps      []jump
	assumed    map[any]bool
}

// A jump is one way out of a branch. It decides how often the places from `low` up to `high` are reached.
type jump struct{ from, low, high int }

func (j jump) passes(at int) bool { return j.low <= at && at < j.high }

// A loop is `for (i = 0; i < count; ++i)`, with a constant count.
type loop struct {
	counter, count string
	// Where the test starts, where the body starts, and the branch back. The way out lies before the body.
	first, body, last int
}

func (l loop) has(at int) bool { return l.first <= at && at <= l.last }

func (p *program) body(f *ir.Function) *body {
	if b, ok := p.bodies[f]; ok {
		return b
	}
	b := &body{program: p, function: f, defined: map[string]int{}, uses: map[string][]int{}, assumed: map[any]bool{}}
	p.bodies[f] = b
	for _, block := range f.Blocks {
		b.defined[block.Label] = len(b.code)
		for _, in := range block.Instructions {
			if !in.IsDebugRecord() && !in.IsLifetimeMarker() {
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
	b.findJumps()
	return b
}

func (b *body) findJumps() {
	for from, in := range b.code {
		for i, token := range in.Tokens {
			if token == "label" {
				to := b.defined[in.Tokens[i+1]]
				b.jumps = append(b.jumps, jump{from, min(from, to), max(from, to)})
			}
		}
	}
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

// counted recognises a loop by the ends of its branch back.
func (b *body) counted(first, last int) (loop, bool) {
	test := first + slices.IndexFunc(b.code[first:], func(in *ir.Instruction) bool { return in.Op() == "br" })
	compare := b.definition(b.code[test].Operands()[0].Last())
	if compare.Op() != "icmp" || !compare.Tokens.Has("slt") && !compare.Tokens.Has("ult") {
		return loop{}, false
	}
	l := loop{b.variable(b.operand(compare, 0)), b.operand(compare, 1), first, b.defined[b.code[test].Operands()[1].Last()], last}
	writes := slices.DeleteFunc(slices.Clone(b.uses[l.counter]), func(at int) bool { return b.code[at].Op() == "load" })
	if !ir.IsNumber(l.count) || !slices.Equal(writes, []int{first - 2, last - 1}) || b.code[first-2].Op() != "store" || b.code[last-1].Op() != "store" {
		return loop{}, false
	}
	step := b.definition(b.operand(b.code[last-1], 0))
	return l, b.operand(b.code[first-2], 0) == "0" && step.Op() == "add" &&
		b.variable(b.operand(step, 0)) == l.counter && b.operand(step, 1) == "1"
}
