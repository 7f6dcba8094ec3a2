package regions

import (
	"slices"
	"strconv"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir/flow"
)

// maxGuardedInstructions is the size up to which a region is worth a second copy.
const maxGuardedInstructions = 128

// A guard is a test such as `if (i < n)`, with which a small kernel or a trip round a small loop starts, and which
// nearly all lanes pass. It makes every access after it a masked one, so a run in which all lanes pass takes a
// copy without it.
type guard struct {
	branch    *ir.Instruction
	condition *value
	passes    bool // The value that leads to the kernel's body.
}

func (c *cutter) findGuards(graph *flow.Graph, r *region) []guard {
	blocks := r.blocks
	isStepped := func(phi *ir.Instruction) bool { return c.isStepped(c.values[phi.Result]) }
	isInner := func(loop flow.Node) bool {
		return c.regionOf[loop.Block.Label] == r && !primitive.IsLoopSite(firstOf(loop.Block))
	}
	if len(c.regions) > 1 && !slices.ContainsFunc(blocks[0].Phis(), isStepped) || slices.ContainsFunc(flow.Loops(graph.Nodes), isInner) {
		return nil
	}
	longest, size := map[*ir.Block]int{}, 0 // The instructions on the longest way from a block to the end.
	for _, block := range slices.Backward(blocks) {
		for _, successor := range graph.Successors[block] {
			longest[block] = max(longest[block], longest[successor])
		}
		longest[block] += len(block.Instructions)
		size += len(block.Instructions)
	}
	var guards []guard
	for block := blocks[0]; size <= maxGuardedInstructions; {
		branch, successors := block.Terminator(), graph.Successors[block]
		if branch.Op() != "br" || len(successors) != 2 {
			break
		}
		// Behind an earlier guard, even a load from the arguments may be out of bounds.
		condition := c.values[branch.Tokens[2]]
		if condition == nil || !c.isKnownAtEntry(r, condition) ||
			guards != nil && slices.ContainsFunc(block.Instructions, func(in *ir.Instruction) bool { return in.Op() == "load" }) {
			break
		}
		passes := longest[successors[0]] >= longest[successors[1]]
		guards = append(guards, guard{branch, condition, passes})
		if block = successors[1]; passes {
			block = successors[0]
		}
		if block == c.regionOf[block.Label].blocks[0] {
			break
		}
	}
	return guards
}

// isKnownAtEntry reports whether a value follows cheaply from what a lane brings into a region.
func (c *cutter) isKnownAtEntry(r *region, v *value) bool {
	if v.home != r || v.slot != nil && v.slot.phi != nil || c.recomputationCost(v) <= maxRecomputation {
		return true
	}
	isUnknown := func(token string) bool { return c.values[token] != nil && !c.isKnownAtEntry(r, c.values[token]) }
	op := v.definition.Op()
	return v.slot == nil && (op == "icmp" || keepsSteps(op)) && !slices.ContainsFunc(v.definition.Tokens, isUnknown)
}

// emitGuarded adds the two copies of a region to the module, and returns the function that picks one.
func (c *cutter) emitGuarded(r *region, name string, guards []guard) *ir.Function {
	general := c.newEmitter(r).emit(ir.Derive(name, "guarded"), false)
	e, fast := c.newEmitter(r), c.newEmitter(r)
	e.trustsSteps, fast.trustsSteps = true, true
	brought := slices.Clone(c.imports[r])
	for _, phi := range r.blocks[0].Phis() {
		brought = append(brought, c.values[phi.Result])
	}
	for _, v := range brought {
		if c.isStepped(v) {
			e.shortenRun(v)
		}
	}
	e.loop.Instructions = slices.Insert(e.loop.Instructions, 0, ir.Build("%run.all = phi i1 [ true, %run.start ], [ %run.all.0, %run.next ]"))
	all := "%run.all"
	for i, g := range slices.Backward(guards) {
		e.bringIn(g.condition)
		passed, both := "%run.passed."+strconv.Itoa(i), "%run.all."+strconv.Itoa(i)
		e.loop.Add(passed+".raw = icmp eq i1", g.condition.definition.Result, ",", g.passes)
		e.loop.Add(passed, "= freeze i1", passed+".raw")
		e.loop.Add(both, "= and i1", all, ",", passed)
		all = both
		g.branch.Tokens[2] = strconv.FormatBool(g.passes)
	}
	e.loop.Add("br label %run.next")
	unguarded := fast.emit(ir.Derive(name, "unguarded"), true)
	c.m.Functions = append(c.m.Functions, general, unguarded)

	end := &ir.Block{Label: "%run.end"}
	end.Add("%run.copy = select i1", all, ", ptr", unguarded.Name, ", ptr", general.Name)
	end.Add("%run.taken = call i32 %run.copy(ptr %run.block, ptr %run.wave, i32", e.count, ")")
	return e.finish(name, []*ir.Block{{Label: "%run.next"}, end}, true)
}
