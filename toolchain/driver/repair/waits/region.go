package waits

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir/flow"
	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
)

// A region is the part of a function in which lanes have to take turns: what can follow a waiting loop, or run
// beside one, before the next barrier or the return.
type region struct {
	*operations
	f     *ir.Function
	graph *flow.Graph
	// order has all the function's blocks, in topological order.
	order []*ir.Block
	// after has the blocks that can follow a waiting loop, and inside those too that run beside one.
	after, inside blockSet
	// gates are the blocks that start with a cross-lane operation which a waiting lane may have yet to reach.
	gates blockSet
}

// newRegion takes a function into which all has been inlined that can be.
func newRegion(f *ir.Function, kinds *operations) *region {
	r := &region{operations: kinds, f: f, gates: blockSet{}}
	r.split(r.outermostOperations())
	r.graph = flow.New(f)
	r.order = flow.Blocks(r.graph.Nodes)

	loops := r.matching(isWait)
	r.after = r.spread(loops, r.graph.Successors)
	ends := r.matching(func(in *ir.Instruction) bool { return in.Op() == "ret" })
	for block := range r.after {
		ends = append(append(ends, block), r.graph.Successors[block]...)
	}
	// A side that leads only to some other barrier is taken by the whole block or by none of it.
	joining, before := r.spread(ends, r.graph.Predecessors), r.spread(loops, r.graph.Predecessors)
	starts := loops
	for block := range before {
		for _, next := range r.graph.Successors[block] {
			if joining[next] && !before[next] {
				starts = append(starts, next)
			}
		}
	}
	r.inside = r.spread(starts, r.graph.Successors)
	for block := range r.inside {
		if !joining[block] {
			delete(r.inside, block)
		}
	}
	for block := range r.gates {
		if !r.after[block] {
			delete(r.gates, block)
		}
	}
	return r
}

// outermostOperations returns the calls of Meet and the cross-lane operations that no call of Meet encloses.
func (r *region) outermostOperations() instructionSet {
	graph, outermost := flow.New(r.f), instructionSet{}
	depths := map[*ir.Block]int{}
	for _, block := range flow.Blocks(graph.Nodes) {
		depth := depths[block]
		for _, in := range block.Instructions {
			if depth == 0 && !r.isBarrier(in) && (in.Callee() == pass.Meet || r.crosses(in)) {
				outermost[in] = true
			}
			switch in.Callee() {
			case pass.Meet:
				depth++
			case pass.Part:
				depth--
			}
		}
		for _, next := range graph.Successors[block] {
			depths[next] = depth
		}
	}
	return outermost
}

// split gives each barrier and return a block of its own, and starts one at each operation.
func (r *region) split(operations instructionSet) {
	var blocks []*ir.Block
	for _, whole := range r.f.Blocks {
		piece := &ir.Block{Label: whole.Label}
		cut := func() {
			next := &ir.Block{Label: r.module.Temporary()}
			piece.Add("br label", next.Label)
			blocks, piece = append(blocks, piece), next
		}
		for _, in := range whole.Instructions {
			// A lane's variables live on while it waits, on paths that the marks of their lifetimes do not cover.
			if in.IsLifetimeMarker() {
				continue
			}
			if r.isBound(in) || operations[in] {
				cut()
			}
			if operations[in] {
				r.gates[piece] = true
			}
			if piece.Instructions = append(piece.Instructions, in); r.isBarrier(in) {
				cut()
			}
		}
		blocks = append(blocks, piece)
	}
	r.f.Blocks = blocks
}

func (r *region) isBound(in *ir.Instruction) bool { return in.Op() == "ret" || r.isBarrier(in) }

func (r *region) matching(match func(*ir.Instruction) bool) (blocks []*ir.Block) {
	for _, block := range r.order {
		if slices.ContainsFunc(block.Instructions, match) {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// spread returns the blocks that edges lead to from some, up to the barriers and returns and without those.
func (r *region) spread(from []*ir.Block, edges map[*ir.Block][]*ir.Block) blockSet {
	set, work := blockSet{}, slices.Clone(from)
	for _, block := range from {
		work = append(work, edges[block]...)
	}
	for len(work) > 0 {
		block := work[len(work)-1]
		work = work[:len(work)-1]
		if !set[block] && !r.isBound(block.Instructions[0]) {
			set[block] = true
			work = append(work, edges[block]...)
		}
	}
	return set
}
