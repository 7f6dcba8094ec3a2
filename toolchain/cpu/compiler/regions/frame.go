package regions

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// maxRecomputation is the most instructions that a region repeats to get one value back.
const maxRecomputation = 32

// frame says where the values that cross between regions are.
type frame struct {
	values map[string]*value
	steps  map[string]step
	// imports lists, for each region, the values of other regions that it uses.
	imports map[*region][]*value
	// entryPhis lists the phis at each region's entry, by its label. Their values arrive through their slots.
	entryPhis             map[string][]*ir.Instruction
	slotBytes, localBytes int
}

type value struct {
	definition *ir.Instruction
	home       *region
	cost       int // The instructions that it takes to compute it again; 0 until that is known.
	slot       *slot
}

// A slot is an array with one element for each lane of the wave.
type slot struct {
	typ    ir.Tokens
	offset int
	phi    *value // If it holds one. Edges from any region then write it, and not one instruction.
	ir.Layout
}

// The fields of WaveState.
var (
	nextSlot    = &slot{typ: ir.Tokens{"i32"}, offset: abi.WaveStateNext, Layout: ir.Layout{Size: 4, Alignment: 4}}
	offeredSlot = &slot{typ: nextSlot.typ, offset: abi.WaveStateOffered, Layout: nextSlot.Layout}
	askedSlot   = &slot{typ: nextSlot.typ, offset: abi.WaveStateAsked, Layout: nextSlot.Layout}
)

func (c *cutter) layOut(kernel *ir.Function) error {
	if err := c.moveVariables(kernel); err != nil {
		return err
	}
	c.values, c.imports, c.entryPhis = map[string]*value{}, map[*region][]*value{}, map[string][]*ir.Instruction{}
	for _, block := range kernel.Blocks {
		for _, in := range block.Instructions {
			if in.Result != "" {
				c.values[in.Result] = &value{definition: in.Clone(), home: c.regionOf[block.Label]}
			}
		}
	}
	var kept []*value
	type use struct {
		*value
		*region
	}
	seen := map[use]bool{}
	c.eachUse(func(name string, user *region) {
		if v := c.values[name]; v != nil && v.home != user && !seen[use{v, user}] {
			seen[use{v, user}] = true
			c.imports[user] = append(c.imports[user], v)
			if c.recomputationCost(v) > maxRecomputation {
				kept = append(kept, v)
			}
		}
	})
	for _, r := range c.regions {
		for _, phi := range r.blocks[0].Phis() {
			c.entryPhis[r.blocks[0].Label] = append(c.entryPhis[r.blocks[0].Label], phi.Clone())
			kept = append(kept, c.values[phi.Result])
		}
	}
	for _, v := range kept {
		if err := c.giveSlot(v); err != nil {
			return err
		}
	}
	return nil
}

// eachUse visits the operands of all instructions. A phi uses a value in the block that the value comes from.
func (c *cutter) eachUse(visit func(name string, user *region)) {
	each := func(tokens ir.Tokens, user *region) {
		for _, token := range tokens {
			if token[0] == '%' {
				visit(token, user)
			}
		}
	}
	for _, r := range c.regions {
		for _, block := range r.blocks {
			for _, in := range block.Instructions {
				if in.Op() != "phi" {
					each(in.Tokens, r)
					continue
				}
				for _, incoming := range in.Incoming() {
					each(incoming.Value, c.regionOf[incoming.From])
				}
			}
		}
	}
}

func (c *cutter) giveSlot(v *value) error {
	if v.slot != nil {
		return nil
	}
	typ := c.m.ResultType(v.definition)
	layout, err := c.m.LayoutOf(typ)
	if err != nil {
		return fmt.Errorf("cannot keep the result of `%s` across a site: %w", v.definition, err)
	}
	layout.Alignment = min(layout.Alignment, primitive.WidestAccess)
	v.slot = &slot{typ: typ, offset: abi.WaveStateEnd + c.slotBytes, Layout: layout}
	if slices.ContainsFunc(v.home.blocks[0].Phis(), func(phi *ir.Instruction) bool { return phi.Result == v.definition.Result }) {
		v.slot.phi = v
	}
	c.slotBytes += max(layout.Size, 1) * c.WaveSize
	return nil
}

var (
	isCheap = ir.Set("add sub mul shl lshr ashr and or xor icmp select getelementptr trunc zext sext bitcast ptrtoint inttoptr")
	// HIP's lane number comes through these.
	isCheapIntrinsic = ir.Set("@llvm.umin.i32 @llvm.usub.sat.i32")
	isDivision       = ir.Set("udiv sdiv urem srem")
)

// isRepeatable reports whether an instruction is cheap, and gives the same result whenever a lane runs it.
func isRepeatable(in *ir.Instruction) bool {
	return isCheap(in.Op()) || primitive.IsFact(in) || in.Callee() == abi.Reach.Name || in.Attached("!invariant.load") != "" ||
		isDivision(in.Op()) && ir.IsNumber(in.Tokens.Last()) || isCheapIntrinsic(in.Callee())
}

// recomputationCost is above maxRecomputation unless the value follows cheaply from facts and arguments. An
// index that is computed again shows the vectoriser that neighbouring lanes touch neighbouring memory.
func (c *cutter) recomputationCost(v *value) int {
	if v.cost > 0 {
		return v.cost
	}
	in := v.definition
	v.cost = maxRecomputation + 1
	if isRepeatable(in) {
		cost := 1
		for _, token := range in.Tokens {
			if operand := c.values[token]; operand != nil {
				cost += c.recomputationCost(operand)
			}
		}
		v.cost = min(v.cost, cost)
	}
	return v.cost
}

// moveVariables moves each alloca to the one region in which its life starts and ends. Without such a region,
// each lane needs its own, in the wave's memory.
func (c *cutter) moveVariables(kernel *ir.Function) error {
	if len(c.regions) == 1 {
		return nil
	}
	users := map[string][]*region{}
	c.eachUse(func(name string, user *region) {
		if !slices.Contains(users[name], user) {
			users[name] = append(users[name], user)
		}
	})
	ends := map[string]bool{}
	for in := range kernel.Instructions() {
		if strings.HasPrefix(in.Callee(), "@llvm.lifetime.end") {
			ends[markedVariable(in)] = true
		}
	}
	var err error
	perLane, moved := map[string]bool{}, map[*region][]*ir.Instruction{}
	kernel.Rewrite(func(in *ir.Instruction) []*ir.Instruction {
		switch {
		case in.IsLifetimeMarker() && perLane[markedVariable(in)]:
			return []*ir.Instruction{}
		case in.Op() != "alloca" || err != nil:
			return nil
		case len(users[in.Result]) == 1 && ends[in.Result]:
			moved[users[in.Result][0]] = append(moved[users[in.Result][0]], in)
			return []*ir.Instruction{}
		}
		var layout ir.Layout
		if layout, err = c.m.StorageOf(in.Tokens[1:].Type(), in.Tokens); err != nil {
			return nil
		}
		perLane[in.Result] = true
		return c.laneVariable(in.Result, layout)
	})
	for r, variables := range moved {
		last := r.blocks[0]
		last.Instructions = slices.Insert(last.Instructions, len(last.Instructions)-1, variables...)
	}
	return err
}

func markedVariable(marker *ir.Instruction) string {
	arguments := marker.Arguments()
	return arguments[len(arguments)-1].Last()
}

func (c *cutter) laneVariable(name string, layout ir.Layout) []*ir.Instruction {
	stride, offset := ir.AlignUp(layout.Size, layout.Alignment), ir.AlignUp(c.localBytes, layout.Alignment)
	c.localBytes = offset + stride*c.WaveSize
	locals, all, lane := ir.Derive(name, "locals"), ir.Derive(name, "all"), ir.Derive(name, "lane")
	return []*ir.Instruction{
		ir.Build(locals, "= call ptr", primitive.Pointer, "(i32", abi.PointerLocals, ")"),
		ir.Build(lane, "= call i32", primitive.Word, "(i32", abi.WordLane, ")"),
		ir.Build(all, "= getelementptr inbounds i8, ptr", locals, ", i64", offset),
		ir.Build(name, "= getelementptr inbounds [", stride, "x i8 ], ptr", all, ", i32", lane),
	}
}
