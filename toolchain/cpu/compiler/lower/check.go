package lower

import (
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// warpSync is the function of the compat headers behind __syncwarp.
const warpSync = "@_ZN9rules_hip4warp4syncEv"

// markForChecking keeps what package instrument and the checker must know, and lowering would lose: where the
// program itself orders the accesses of a wave's lanes, and which values come from shuffles.
func markForChecking(f *ir.Function, warp32 bool) {
	sync := primitive.Sync
	if warp32 && f.Name == warpSync {
		sync = primitive.WarpSync
	}
	f.Rewrite(func(in *ir.Instruction) []*ir.Instruction {
		if in.Callee() == "@llvm.amdgcn.ds.bpermute" {
			result, arguments := in.Result, in.Arguments()
			in.Result = ir.Derive(result, "raw")
			return []*ir.Instruction{in, ir.Build(result, "= call i32", primitive.Shuffled, "(i32", in.Result, ",", ir.List(arguments), ")").At(in)}
		}
		if ordersLanes(in) {
			return []*ir.Instruction{primitive.NewSite(sync).At(in), in}
		}
		return nil
	})
}

func ordersLanes(in *ir.Instruction) bool {
	switch in.Op() {
	case "load", "store":
		return in.Tokens.Has("volatile")
	case "fence":
		// That is all there is to the sync() of HIP's cooperative groups.
		return !strings.HasPrefix(in.Tokens.Group("syncscope").String(), `"singlethread`)
	}
	return in.Callee() == "@llvm.amdgcn.wave.barrier" || in.Callee() == "@llvm.amdgcn.s.waitcnt"
}
