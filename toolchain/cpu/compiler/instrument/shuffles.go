package instrument

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir/flow"
)

// Sound code often shuffles from a lane that takes no part, and then discards what it got. So each value that may
// follow from a shuffle gets a *taint*, which is 0 unless it does, and only a tainted value that leaves its thread
// is a mistake. A variable in memory gets a twin, with a taint for each of its words.
type tainter struct {
	*checker
	graph   *flow.Graph
	blocks  map[string]*ir.Block
	tainted map[string]bool
	code    []*ir.Instruction
}

func isShuffle(in *ir.Instruction) bool { return in.Callee() == primitive.Shuffled }

func (c *checker) followShuffles(f *ir.Function) {
	if !f.Contains(isShuffle) {
		return
	}
	t := &tainter{checker: c, graph: flow.New(f), blocks: map[string]*ir.Block{}, tainted: map[string]bool{}}
	for _, block := range f.Blocks {
		t.blocks[block.Label] = block
	}
	for count := -1; count != len(t.tainted); {
		count = len(t.tainted)
		for in := range f.Instructions() {
			t.spread(in)
		}
	}
	for _, block := range f.Blocks {
		phis := block.Phis()
		t.code = slices.Clone(phis)
		for _, phi := range phis {
			t.emitPhi(phi)
		}
		for _, phi := range phis {
			t.emitChoice(phi)
		}
		for _, in := range block.Instructions[len(phis):] {
			t.emit(in)
		}
		block.Instructions = t.code
	}
}

// variable returns the fixed alloca in which an address lies, or "".
func (t *tainter) variable(address ir.Tokens) string {
	if root, _ := t.root(address); t.is(root, "alloca") && fixedType(t.definitions[root]) != nil {
		return root
	}
	return ""
}

// taintedOperands leaves out variables, whose addresses have no taint.
func (t *tainter) taintedOperands(tokens ir.Tokens) []string {
	return slices.DeleteFunc(slices.Clone(tokens), func(token string) bool { return !t.tainted[token] || t.is(token, "alloca") })
}

func (t *tainter) spread(in *ir.Instruction) {
	touches := touchesOf(in)
	tainted := len(t.taintedOperands(in.Tokens)) > 0
	switch {
	case isShuffle(in):
		tainted = !t.inPrimitives(in)
	case in.Op() == "phi":
		tainted = tainted || t.tainted[t.chooser(in)]
	case in.Op() == "alloca":
		return
	case touches != nil:
		first, last := t.variable(touches[0].address), t.variable(touches[len(touches)-1].address)
		if last != "" && (in.Op() == "store" && tainted || len(touches) == 2 && t.tainted[first]) {
			t.tainted[last] = true
		}
		tainted = in.Op() == "load" && t.tainted[first]
	}
	if tainted && in.Result != "" {
		t.tainted[in.Result] = true
	}
}

// chooser returns the condition that picks between the two values of a phi, as in `a < b ? a : b`, or "".
func (t *tainter) chooser(phi *ir.Instruction) string {
	incoming := phi.Incoming()
	if len(incoming) != 2 {
		return ""
	}
	var forks [2]*ir.Block
	for i, entry := range incoming {
		forks[i] = t.blocks[entry.From]
		if before := t.graph.Predecessors[forks[i]]; len(t.graph.Successors[forks[i]]) == 1 && len(before) == 1 {
			forks[i] = before[0]
		}
	}
	if branch := forks[0].Terminator(); forks[0] == forks[1] && branch.Op() == "br" && branch.Tokens[1] == "i1" {
		return branch.Tokens[2]
	}
	return ""
}

func (t *tainter) add(parts ...any) { t.code = append(t.code, ir.Build(parts...)) }

// compute adds an instruction, and returns its result.
func (t *tainter) compute(parts ...any) string {
	result := t.m.Temporary()
	t.add(result, "=", ir.Join(parts...))
	return result
}

func taintOf(value string) string { return ir.Derive(value, "taint") }

// worst returns a taint of any of the values among some tokens.
func (t *tainter) worst(taint string, tokens ir.Tokens) string {
	for _, operand := range t.taintedOperands(tokens) {
		if taint == "0" {
			taint = taintOf(operand)
		} else {
			taint = t.compute("call i32 @llvm.umax.i32(i32", taint, ", i32", taintOf(operand), ")")
		}
	}
	return taint
}

func (t *tainter) define(value, taint string) {
	t.add(taintOf(value), "= bitcast i32", taint, "to i32")
}

func (t *tainter) emitPhi(phi *ir.Instruction) {
	if !t.tainted[phi.Result] {
		return
	}
	var entries []ir.Tokens
	for _, incoming := range phi.Incoming() {
		entries = append(entries, ir.Join("[", t.worst("0", incoming.Value), ",", incoming.From, "]"))
	}
	t.add(ir.Derive(phi.Result, "chosen"), "= phi i32", ir.List(entries))
}

func (t *tainter) emitChoice(phi *ir.Instruction) {
	if t.tainted[phi.Result] {
		t.define(phi.Result, t.worst(ir.Derive(phi.Result, "chosen"), ir.Tokens{t.chooser(phi)}))
	}
}

func (t *tainter) emit(in *ir.Instruction) {
	if isShuffle(in) {
		t.emitShuffle(in)
		return
	}
	if touches := touchesOf(in); touches != nil {
		t.emitAccess(in, touches)
		return
	}
	t.code = append(t.code, in)
	switch {
	case strings.HasPrefix(in.Callee(), "@rules_hip_cpu_print_"):
		t.emitUse(in)
		if t.tainted[in.Result] {
			t.define(in.Result, "0")
		}
	case !t.tainted[in.Result]:
	case in.Op() == "alloca":
		layout, _ := t.m.LayoutOf(fixedType(in))
		size := ir.AlignUp(layout.Size, 4) + 4
		t.add(taintOf(in.Result), "= alloca [", size, "x i8 ], align 4")
		t.add("call void @llvm.memset.p0.i64(ptr", taintOf(in.Result), ", i8 0, i64", size, ", i1 false)")
	case in.Op() == "select" && in.Operands()[0].Type()[0] == "i1":
		operands := in.Operands()
		chosen := t.compute("select i1", operands[0].Last(), ", i32", t.worst("0", operands[1]), ", i32", t.worst("0", operands[2]))
		t.define(in.Result, t.worst(chosen, operands[0]))
	default:
		t.define(in.Result, t.worst("0", in.Tokens))
	}
}

// emitShuffle shuffles the taints as the values just were.
func (t *tainter) emitShuffle(in *ir.Instruction) {
	arguments := in.Arguments()
	t.add(in.Result, "= bitcast i32", arguments[0].Last(), "to i32")
	if !t.tainted[in.Result] {
		return
	}
	t.add("call void", primitive.Offer, "(i32", t.worst("0", arguments[2]), ")")
	t.code = append(t.code, primitive.NewSite(primitive.Exchange).At(in))
	source := t.compute("lshr i32", valueOf(arguments[1]), ", 2")
	t.code = append(t.code, t.call(taintOf(in.Result), abi.CheckShuffle, in, abi.Access{}, "i32", source)...)
}

func (t *tainter) emitUse(in *ir.Instruction) {
	if taint := t.worst("0", in.Tokens); taint != "0" {
		t.code = append(t.code, t.call("", abi.CheckUse, in, abi.Access{}, "i32", taint)...)
	}
}

// twin returns the address of the taint of the word at an address in a tainted variable.
func (t *tainter) twin(address ir.Tokens) string {
	variable := t.variable(address)
	offset := t.compute("sub i64", t.compute("ptrtoint ptr", address, "to i64"), ",", t.compute("ptrtoint ptr", variable, "to i64"))
	return t.compute("getelementptr i8, ptr", taintOf(variable), ", i64", t.compute("and i64", offset, ", -4"))
}

func (t *tainter) emitAccess(in *ir.Instruction, touches []touch) {
	target := touches[len(touches)-1]
	variable := t.variable(target.address)
	if variable == "" && in.Op() != "load" {
		t.emitUse(in)
	}
	t.code = append(t.code, in)
	switch {
	case !t.tainted[variable]:
	case in.Op() == "load":
		t.add(taintOf(in.Result), "= load i32, ptr", t.twin(target.address))
	case in.Op() == "store":
		size, _ := strconv.Atoi(target.size(t.m))
		twin, taint := t.twin(target.address), t.worst("0", in.Operands()[0])
		for offset := 0; offset < size; offset += 4 {
			t.add("store i32", taint, ", ptr", t.compute("getelementptr i8, ptr", twin, ", i64", offset))
		}
	case in.Op() == "call":
		length := t.compute("and i64", t.compute("add i64", target.length, ", 3"), ", -4")
		if len(touches) == 2 && t.tainted[t.variable(touches[0].address)] {
			t.add("call void", in.Callee(), "(ptr", t.twin(target.address), ", ptr", t.twin(touches[0].address), ", i64", length, ", i1 false)")
		} else {
			t.add("call void @llvm.memset.p0.i64(ptr", t.twin(target.address), ", i8 0, i64", length, ", i1 false)")
		}
	}
}
