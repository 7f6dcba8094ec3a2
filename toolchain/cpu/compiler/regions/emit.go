package regions

import (
	"fmt"
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// An emitter writes one region as
//
//	%run.start:  the variables, and what is the same for all lanes
//	%run.loop:   for each lane, the values that come from other regions
//	             the region's own blocks
//	%run.edge.N: on each way out, the values of the next region's phis
//	%run.next:   the stores to slots, and the site that the lane has reached
type emitter struct {
	*cutter
	region       *region
	start, loop  *ir.Block
	edges        []*ir.Block
	reached      []ir.Tokens // The entries of the phi in %run.next.
	count        string      // The number of lanes to take.
	available    map[*value]bool
	cells        []*slot
	written      map[*slot]bool
	accesses     int
	hasVariables bool
	trustsSteps  bool
}

func (c *cutter) newEmitter(r *region) *emitter {
	e := &emitter{
		cutter: c, region: r, start: &ir.Block{Label: "%run.start"}, loop: &ir.Block{Label: "%run.loop"},
		count: "%run.count", available: map[*value]bool{}, written: map[*slot]bool{},
	}
	e.loop.Add("%run.i = phi i32 [ 0, %run.start ], [ %run.following, %run.next ]")
	e.loop.Add("%run.lane = call i32", primitive.Word, "(i32", abi.WordLane, ")")
	return e
}

func (e *emitter) emit(name string, vectorise bool) *ir.Function {
	r := e.region
	for _, v := range e.imports[r] {
		e.bringIn(v)
	}
	var blocks []*ir.Block
	for _, block := range r.blocks {
		blocks = append(blocks, e.copyBlock(block))
	}
	next := &ir.Block{Label: "%run.next"}
	if r.next == abi.Unknown {
		next.Add("%run.site = phi i32", ir.List(e.reached))
		next.Instructions = append(next.Instructions, e.store(nextSlot, "%run.site")...)
	}
	e.writeBack(next)
	e.loop.Add("br label", r.blocks[0].Label)
	return e.finish(name, slices.Concat(blocks, e.edges, []*ir.Block{next, {Label: "%run.end"}}), vectorise)
}

// finish closes the loop around a body that ends with %run.next and %run.end.
func (e *emitter) finish(name string, body []*ir.Block, vectorise bool) *ir.Function {
	e.hoist([]*ir.Block{e.loop, body[0]})
	// The masks here and in lowerFact change nothing, but tell LLVM that no index wraps, which it would test for.
	e.start.Add("%run.limit = and i32", e.count, ", 2047")
	e.start.Add("br label %run.loop")
	next, end := body[len(body)-2], body[len(body)-1]
	next.Add("%run.following = add nuw nsw i32 %run.i, 1")
	next.Add("%run.more = icmp ult i32 %run.following, %run.limit")
	next.Add("br i1 %run.more, label %run.loop, label %run.end")
	end.Add("ret i32", e.count)

	f := ir.NewFunction("internal i32", name,
		"(ptr noalias dereferenceable(128) %run.block, ptr noalias %run.wave, i32 %run.count) noinline nounwind uwtable")
	f.Blocks = append([]*ir.Block{e.start, e.loop}, body...)
	f.Rewrite(lowerFact)
	e.relocate(f)
	e.guideVectoriser(f, next.Terminator(), vectorise)
	return f
}

// bringIn makes a value of another region available.
func (e *emitter) bringIn(v *value) {
	if e.available[v] {
		return
	}
	e.available[v] = true
	if v.slot != nil {
		e.loop.Instructions = append(e.loop.Instructions, e.loadValue(v, v.definition.Result)...)
		return
	}
	for _, token := range v.definition.Tokens {
		if operand := e.values[token]; operand != nil {
			e.bringIn(operand)
		}
	}
	e.loop.Instructions = append(e.loop.Instructions, v.definition.Clone())
}

func (e *emitter) copyBlock(block *ir.Block) *ir.Block {
	var phis, rest []*ir.Instruction
	for _, in := range block.Instructions[:len(block.Instructions)-1] {
		v := e.values[in.Result]
		switch {
		case primitive.IsSite(in):
			continue
		case in.Callee() == primitive.Offer:
			rest = append(rest, e.write(offeredSlot, in.Arguments()[0].Value()))
		case in.Callee() == primitive.Ask:
			rest = append(rest, e.write(askedSlot, in.Arguments()[0].Value()))
		case in.Op() == "alloca":
			e.start.Instructions, e.hasVariables = append(e.start.Instructions, in.Clone()), true
		case in.Op() == "phi" && block == e.region.blocks[0]:
			rest = append(rest, ir.Build(in.Result, "= load", v.slot.typ, ", ptr", e.cell(v.slot)))
			continue
		case in.Op() == "phi":
			phis = append(phis, in.Clone())
		default:
			rest = append(rest, in.Clone())
		}
		if v != nil && v.slot != nil {
			rest = append(rest, e.write(v.slot, ir.Tokens{in.Result}))
		}
	}
	terminator := block.Terminator().Clone()
	if terminator.Op() == "ret" {
		terminator = e.leave(block.Label, abi.Finished)
	}
	for _, label := range block.Successors() {
		if label == e.regionOf[label].blocks[0].Label {
			terminator.Replace(label, e.addEdge(block.Label, label))
		}
	}
	return &ir.Block{Label: block.Label, Instructions: slices.Concat(phis, rest, []*ir.Instruction{terminator})}
}

// addEdge adds a block for an edge into a region's entry, and returns its label.
func (e *emitter) addEdge(from, to string) string {
	edge := &ir.Block{Label: fmt.Sprintf("%%run.edge.%d", len(e.edges))}
	e.edges = append(e.edges, edge)
	for _, phi := range e.entryPhis[to] {
		all := phi.Incoming()
		incoming := all[slices.IndexFunc(all, func(in ir.Incoming) bool { return in.From == from })].Value
		if incoming[0] != phi.Result && incoming[0] != "undef" && incoming[0] != "poison" {
			edge.Instructions = append(edge.Instructions, e.write(e.values[phi.Result].slot, incoming))
		}
	}
	if e.leaves(e.region, to) {
		edge.Instructions = append(edge.Instructions, e.leave(edge.Label, int64(e.regionOf[to].number)))
	} else {
		edge.Add("br label", to)
	}
	return edge.Label
}

func (e *emitter) leave(from string, site int64) *ir.Instruction {
	if e.reached == nil {
		e.region.next = uint32(site)
	} else if e.region.next != uint32(site) {
		e.region.next = abi.Unknown
	}
	e.reached = append(e.reached, ir.Join("[", site, ",", from, "]"))
	return ir.Build("br label %run.next")
}

func (e *emitter) address(s *slot) (string, []*ir.Instruction) {
	e.accesses++
	name := fmt.Sprintf("%%run.slot.%d", e.accesses)
	return name, []*ir.Instruction{
		ir.Build(name+".all = getelementptr inbounds i8, ptr %run.wave, i64", s.offset),
		ir.Build(name, "= getelementptr inbounds", s.typ, ", ptr", name+".all, i32 %run.lane"),
	}
}

func (e *emitter) load(s *slot, result string) []*ir.Instruction {
	address, code := e.address(s)
	return append(code, ir.Build(result, "= load", s.typ, ", ptr", address, ", align", s.Alignment))
}

// cell returns the variable that stands for a slot while a lane runs the region. It is stored once, at the end,
// because a store in a branch becomes a masked store, which many processors are slow at.
func (e *emitter) cell(s *slot) string {
	if !slices.Contains(e.cells, s) {
		e.cells = append(e.cells, s)
	}
	return fmt.Sprintf("%%run.cell.%d", s.offset)
}

func (e *emitter) write(s *slot, value ir.Tokens) *ir.Instruction {
	e.written[s] = true
	return ir.Build("store", s.typ, value, ", ptr", e.cell(s))
}

// writeBack declares the cells, fills them as a lane enters, and stores them as it leaves.
func (e *emitter) writeBack(next *ir.Block) {
	for _, s := range e.cells {
		cell, old := e.cell(s), "poison"
		e.start.Add(cell, "= alloca", s.typ)
		// Any other value is made in this region, and so is dead until then.
		if s.phi != nil && s.phi.home == e.region {
			old = cell + ".old"
			e.loop.Instructions = append(e.loop.Instructions, e.loadValue(s.phi, old)...)
		} else if s.phi != nil {
			old = cell + ".old"
			e.loop.Instructions = append(e.loop.Instructions, e.load(s, old)...)
		}
		e.loop.Add("store", s.typ, old, ", ptr", cell)
		if e.written[s] {
			next.Add(cell+".new = load", s.typ, ", ptr", cell)
			next.Instructions = append(next.Instructions, e.store(s, cell+".new")...)
		}
	}
}

func (e *emitter) store(s *slot, stored string) []*ir.Instruction {
	address, code := e.address(s)
	return append(code, ir.Build("store", s.typ, stored, ", ptr", address, ", align", s.Alignment))
}

// hoist moves what is the same for all lanes out of blocks that every lane runs. LLVM would instead sink the
// loads of arguments into the branches that use them, and then could not vectorise.
func (e *emitter) hoist(blocks []*ir.Block) {
	hoisted := map[string]bool{}
	staysInLoop := func(token string) bool { return token[0] == '%' && e.m.Types[token] == nil && !hoisted[token] }
	for _, block := range blocks {
		block.Instructions = slices.DeleteFunc(block.Instructions, func(in *ir.Instruction) bool {
			if !isRepeatable(in) || variesByLane(in) || slices.ContainsFunc(in.Tokens, staysInLoop) {
				return false
			}
			hoisted[in.Result] = true
			e.start.Instructions = append(e.start.Instructions, in)
			return true
		})
	}
}

func variesByLane(in *ir.Instruction) bool {
	return in.Callee() == primitive.Word && slices.Contains([]int{abi.WordThreadX, abi.WordLane}, primitive.Constant(in, 0))
}

func lowerFact(in *ir.Instruction) []*ir.Instruction {
	if !primitive.IsFact(in) {
		return nil
	}
	fact, which := in.Callee(), primitive.Constant(in, 0)
	switch {
	case fact == primitive.Pointer && which == abi.PointerBlock:
		return []*ir.Instruction{ir.Build(in.Result, "= bitcast ptr %run.block to ptr")}
	case variesByLane(in):
		first, low := ir.Derive(in.Result, "first"), ir.Derive(in.Result, "low")
		return append(primitive.Load(first, fact, which, "%run.block"),
			ir.Build(low, "= and i32", first, ", 1023"), ir.Build(in.Result, "= add nuw nsw i32", low, ", %run.i"))
	}
	return primitive.Load(in.Result, fact, which, "%run.block")
}

// guideVectoriser says that the plain accesses of different lanes may go in any order,
// as they may on a GPU. That is not so of variables which the lanes of a region take turns to use.
func (e *emitter) guideVectoriser(f *ir.Function, latch *ir.Instruction, vectorise bool) {
	// Runs are short, and an interleaved loop would leave most of their lanes to its remainder.
	hints := []string{e.m.AddNode(`!{!"llvm.loop.interleave.count", i32 1}`), e.m.AddNode(`!{!"llvm.loop.unroll.disable"}`)}
	if !vectorise {
		hints = append(hints, e.m.AddNode(`!{!"llvm.loop.vectorize.width", i32 1}`))
	} else if !e.hasVariables {
		group := e.m.AddNode("distinct !{}")
		hints = append(hints, e.m.AddNode(`!{!"llvm.loop.parallel_accesses", `+group+"}"))
		for in := range f.Instructions() {
			if (in.Op() == "load" || in.Op() == "store") && !in.Tokens.Has("volatile") && !in.Tokens.Has("atomic") {
				in.Attach("!llvm.access.group", group)
			}
		}
	}
	latch.Attach("!llvm.loop", e.m.AddLoopNode(hints...))
}
