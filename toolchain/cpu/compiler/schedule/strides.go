package schedule

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir/flow"
)

var (
	resizes = ir.Set("zext sext trunc")
	scales  = ir.Set("add mul shl zext sext trunc")
	steps   = ir.Set("add getelementptr")
)

// markGridStrides gives a site to each loop whose step is a multiple of the grid's size, for speed alone. A lane
// that ran such a loop to its end would touch one element of each page, where a wave's trip touches neighbours.
func markGridStrides(f *ir.Function) {
	multiples := values{}
	multiples.grow(f.Blocks, func(in *ir.Instruction) bool {
		return isGridSize(in) || scales(in.Op()) && multiples.usedBy(in)
	})
	if len(multiples) == 0 {
		return
	}
	for _, loop := range flow.Loops(flow.New(f).Nodes) {
		stepped := values{}
		stepped.grow(flow.Blocks(loop.Body), func(in *ir.Instruction) bool {
			return steps(in.Op()) && multiples.usedBy(in) || resizes(in.Op()) && stepped.usedBy(in)
		})
		if slices.ContainsFunc(loop.Block.Phis(), stepped.usedBy) && !slices.ContainsFunc(loop.Block.Instructions, primitive.IsLoopSite) {
			insertSite(loop.Block, primitive.NewSite(primitive.Loop).At(loop.Block.Terminator()))
		}
	}
}

func isGridSize(in *ir.Instruction) bool {
	return in.Callee() == primitive.Word && primitive.Constant(in, 0) >= abi.WordGridDim
}
