package instrument

import (
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir/flow"
)

// optionalBarriers finds the instructions that some paths reach through a barrier and others around it, as those after
// `if (i < n) __syncthreads();`, and returns that barrier for each. Only the first trip round a loop counts.
func optionalBarriers(f *ir.Function) map[*ir.Instruction]*ir.Instruction {
	type state struct {
		barrier  *ir.Instruction // The latest on any path.
		rank     int             // Its place in the order of the blocks.
		optional bool
	}
	graph := flow.New(f)
	after, found, rank := map[*ir.Block]state{}, map[*ir.Instruction]*ir.Instruction{}, 0
	for _, block := range flow.Blocks(graph.Nodes) {
		var now state
		seen := false
		for _, predecessor := range graph.Predecessors[block] {
			other, isForward := after[predecessor]
			if !isForward {
				continue
			}
			differs := seen && other.barrier != now.barrier
			if !seen || other.rank > now.rank {
				now = other
			}
			now.optional, seen = now.optional || other.optional || differs, true
		}
		for _, in := range block.Instructions {
			if primitive.IsSite(in) && primitive.KindOf(in) == primitive.Barrier {
				rank++
				now = state{barrier: in, rank: rank}
			} else if now.optional {
				found[in] = now.barrier
			}
		}
		after[block] = now
	}
	return found
}
