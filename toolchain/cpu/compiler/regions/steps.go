package regions

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// A loop's counter is mostly the same in all lanes, or grows by the same step from each lane to the next. Read from a
// slot, it would make the vectoriser gather. So the unguarded copy of a region reads only its first lane's value, and
// is given just as many lanes as follow from that. A wrong guess makes runs short, and no result wrong.

// A step is the guessed difference between the values of neighbouring lanes.
type step struct {
	size      int
	irregular bool
}

var (
	irregular  = step{irregular: true}
	hasStep    = ir.Set("i32 i64 ptr")
	keepsSteps = ir.Set("zext sext trunc")
)

// guessSteps starts from the hope that a loop keeps the step that a value enters it with.
func (c *cutter) guessSteps(blocks []*ir.Block) {
	c.steps = map[string]step{}
	for changed := true; changed; {
		changed = false
		for _, block := range blocks {
			for _, in := range block.Instructions {
				if in.Result == "" {
					continue
				}
				old, known := c.steps[in.Result]
				guess := c.guessStep(block, in)
				if known && guess != old {
					guess = irregular
				}
				c.steps[in.Result], changed = guess, changed || !known || guess != old
			}
		}
	}
}

func (c *cutter) guessStep(block *ir.Block, in *ir.Instruction) step {
	op := in.Op()
	switch {
	case variesByLane(in):
		return step{size: 1}
	case op == "phi":
		return c.stepOfPhi(block, in)
	case !isRepeatable(in) && !isDivision(op) && (op != "load" || primitive.MayPoll(in)):
		return irregular
	}
	isUniform := true
	for _, token := range in.Tokens {
		if c.steps[token].irregular {
			return irregular
		}
		isUniform = isUniform && c.steps[token].size == 0
	}
	operands := in.Operands()
	switch {
	case isUniform:
		return step{}
	case keepsSteps(op):
		return c.steps[in.Tokens[len(in.Tokens)-3]]
	case op == "getelementptr" && len(operands) == 3:
		if element, err := c.m.LayoutOf(operands[0].Type()); err == nil {
			return step{size: c.steps[operands[1].Last()].size + element.Size*c.steps[operands[2].Last()].size}
		}
	case len(operands) == 2:
		return stepOfArithmetic(op, c.steps[operands[0].Last()].size, c.steps[operands[1].Last()].size, operands[1].Last())
	}
	return irregular
}

// stepOfPhi trusts only the header of a loop whose lanes make each trip together.
func (c *cutter) stepOfPhi(block *ir.Block, phi *ir.Instruction) step {
	guesses := map[step]bool{}
	for _, incoming := range phi.Incoming() {
		if guess, known := c.steps[incoming.Value[0]]; known || c.values[incoming.Value[0]] == nil {
			guesses[guess] = true
		}
	}
	for guess := range guesses {
		if len(guesses) == 1 && primitive.IsLoopSite(firstOf(block)) {
			return guess
		}
	}
	return irregular
}

func stepOfArithmetic(op string, left, right int, rightOperand string) step {
	const mostBits = 8
	constant, err := strconv.ParseUint(rightOperand, 10, mostBits)
	switch {
	case op == "add":
		return step{size: left + right}
	case op == "sub":
		return step{size: left - right}
	case op == "mul" && err == nil:
		return step{size: left * int(constant)}
	case op == "shl" && err == nil && constant < mostBits:
		return step{size: left << constant}
	}
	return irregular
}

// isStepped reports whether a value is in a slot, and seems to have a step there.
func (c *cutter) isStepped(v *value) bool {
	return v.slot != nil && hasStep(v.slot.typ.String()) && !c.steps[v.definition.Result].irregular
}

// shortenRun leaves out the lanes from the first whose value does not keep to its step.
func (e *emitter) shortenRun(v *value) {
	name := func(part string) string { return ir.Derive(v.definition.Result, "run."+part) }
	e.start.Instructions = append(e.start.Instructions, primitive.Load(name("lane"), primitive.Word, abi.WordLane, "%run.block")...)
	e.start.Add(name("all"), "= getelementptr inbounds i8, ptr %run.wave, i64", v.slot.offset)
	counter := e.runCounter(8*v.slot.Size, e.steps[v.definition.Result].size)
	e.start.Add(name("count"), "= call i32", counter, "(ptr", name("all"), ", i32", name("lane"), ", i32", e.count, ")")
	e.count = name("count")
}

// loadValue gives `result` the lane's value of a slot that every lane of the region has set.
func (e *emitter) loadValue(v *value, result string) []*ir.Instruction {
	guess, s := e.steps[v.definition.Result], v.slot
	if !e.trustsSteps || !e.isStepped(v) {
		return e.load(s, result)
	}
	name := func(part string) string { return ir.Derive(result, part) }
	e.start.Instructions = append(e.start.Instructions, primitive.Load(name("lane"), primitive.Word, abi.WordLane, "%run.block")...)
	e.start.Add(name("all"), "= getelementptr inbounds i8, ptr %run.wave, i64", s.offset)
	e.start.Add(name("slot"), "= getelementptr inbounds", s.typ, ", ptr", name("all"), ", i32", name("lane"))
	e.start.Add(name("base"), "= load", s.typ, ", ptr", name("slot"), ", align", s.Alignment)
	integer, index := "i32", "%run.i"
	var code []*ir.Instruction
	if s.Size == 8 {
		integer, index = "i64", name("index")
		code = append(code, ir.Build(index, "= zext i32 %run.i to i64"))
	}
	code = append(code, ir.Build(name("offset"), "= mul", integer, index, ",", guess.size))
	if s.typ[0] == "ptr" {
		return append(code, ir.Build(result, "= getelementptr i8, ptr", name("base"), ", i64", name("offset")))
	}
	return append(code, ir.Build(result, "= add", integer, name("base"), ",", name("offset")))
}

// runCounter returns a function that tells how many of `count` lanes from `lane` on keep to a step in a slot.
func (c *cutter) runCounter(bits, size int) string {
	name := fmt.Sprintf("@cpu.run.i%d.%d", bits, size)
	if slices.ContainsFunc(c.m.Functions, func(f *ir.Function) bool { return f.Name == name }) {
		return name
	}
	element, mask := "i"+strconv.Itoa(bits), "i"+strconv.Itoa(c.WaveSize)
	vector := ir.Join("<", c.WaveSize, "x", element, ">")
	offsets := make([]ir.Tokens, c.WaveSize)
	for lane := range offsets {
		offsets[lane] = ir.Join(element, lane*size)
	}
	c.m.Declare(mask, "@llvm.cttz."+mask, "(", mask, ", i1)")
	c.m.Declare("i32 @llvm.umin.i32(i32, i32)")
	body := &ir.Block{Label: "%entry"}
	body.Add("%own = getelementptr inbounds", element, ", ptr %slot, i32 %lane")
	body.Add("%first = load", element, ", ptr %own")
	body.Add("%wide.lane = zext i32 %lane to i128")
	body.Add("%index = trunc i128 %wide.lane to", element)
	body.Add("%back = mul", element, "%index,", size)
	body.Add("%origin = sub", element, "%first, %back")
	body.Add("%one = insertelement", vector, "poison,", element, "%origin, i32 0")
	body.Add("%each = shufflevector", vector, "%one,", vector, "poison, <", c.WaveSize, "x i32> zeroinitializer")
	body.Add("%wanted = add", vector, "%each, <", ir.List(offsets), ">")
	body.Add("%found = load", vector, ", ptr %slot, align 4")
	body.Add("%differ = icmp ne", vector, "%found, %wanted")
	body.Add("%all = bitcast <", c.WaveSize, "x i1> %differ to", mask)
	body.Add("%shift = trunc i128 %wide.lane to", mask)
	body.Add("%later = lshr", mask, "%all, %shift")
	body.Add("%kept = call", mask, "@llvm.cttz."+mask, "(", mask, "%later, i1 false)")
	body.Add("%wide.kept = zext", mask, "%kept to i128")
	body.Add("%most = trunc i128 %wide.kept to i32")
	body.Add("%run = call i32 @llvm.umin.i32(i32 %most, i32 %count)")
	body.Add("ret i32 %run")
	f := ir.NewFunction("internal i32", name, "(ptr %slot, i32 %lane, i32 %count) noinline nounwind")
	f.Blocks = []*ir.Block{body}
	c.m.Functions = append(c.m.Functions, f)
	return name
}
