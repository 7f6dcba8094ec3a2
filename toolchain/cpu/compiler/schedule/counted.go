package schedule

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir/flow"
)

var isArithmetic = ir.Set("add sub mul shl lshr ashr sdiv udiv and or xor icmp getelementptr trunc zext sext")

// isCounted reports whether only its own counters decide when a loop ends. Whatever it reads, it waits for nothing.
func isCounted(graph *flow.Graph, loop flow.Node) bool {
	blocks := flow.Blocks(loop.Body)
	isInside := func(block *ir.Block) bool { return slices.Contains(blocks, block) }
	latches := slices.DeleteFunc(slices.Clone(graph.Predecessors[loop.Block]), func(b *ir.Block) bool { return !isInside(b) })
	definitions := map[string]*ir.Instruction{}
	var work []string
	for _, block := range blocks {
		for _, in := range block.Instructions {
			definitions[in.Result] = in
		}
		if !slices.ContainsFunc(graph.Successors[block], func(b *ir.Block) bool { return !isInside(b) }) {
			continue
		}
		// A test that only some trips make may hang on what they read.
		if len(latches) != 1 || block != loop.Block && block != latches[0] {
			return false
		}
		work = append(work, block.Terminator().Tokens...)
	}
	counts := false
	for ; len(work) > 0; work = work[1:] {
		in := definitions[work[0]]
		if in == nil {
			continue
		}
		isCounter := slices.Contains(loop.Block.Phis(), in)
		if !isCounter && !isArithmetic(in.Op()) {
			return false
		}
		delete(definitions, work[0])
		counts, work = counts || isCounter, append(work, in.Tokens...)
	}
	return counts
}
