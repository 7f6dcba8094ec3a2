package waits

import (
	"regexp"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
)

// operations tells apart the calls at which lanes depend on each other.
type operations struct {
	*program
	// The functions that can reach a waiting loop, a barrier, a cross-lane operation, and an atomic or volatile write.
	waiting, blocking, crossing, signalling ir.FunctionSet
	// halves is set if each half of a wave is a warp.
	halves bool
}

func newOperations(p *program, target pass.Target) *operations {
	o := &operations{program: p, halves: target.WaveSize == 64 && target.Compat == "warp32"}
	o.waiting = p.reaching(func(_ *ir.Function, in *ir.Instruction) bool { return isWait(in) })
	o.blocking = p.reaching(func(_ *ir.Function, in *ir.Instruction) bool { return isHardwareBarrier(in) })
	o.crossing = p.reaching(func(f *ir.Function, in *ir.Instruction) bool {
		return in.Callee() == pass.Meet || in.Callee() == pass.Part || !isService(f.Name) && o.crossesItself(in)
	})
	o.signalling = p.reaching(func(f *ir.Function, in *ir.Instruction) bool { return isSignal(in) && !isService(f.Name) })
	return o
}

func isHardwareBarrier(in *ir.Instruction) bool {
	return strings.HasPrefix(in.Callee(), "@llvm.amdgcn.s.barrier")
}

func isSignal(in *ir.Instruction) bool { return isShared(in) && in.Op() != "load" }

// isElsewhere reports whether an instruction calls a function of another unit.
func (o *operations) isElsewhere(in *ir.Instruction) bool {
	callee := o.functions[in.Callee()]
	return callee != nil && callee.IsDeclaration() && !isIntrinsic(callee.Name) && !isMark(callee.Name)
}

func (o *operations) crossesItself(in *ir.Instruction) bool {
	callee := o.functions[in.Callee()]
	if callee == nil || isHardwareBarrier(in) {
		return false
	}
	return o.isElsewhere(in) || strings.HasPrefix(callee.Name, "@__ockl_wf") ||
		isIntrinsic(callee.Name) && o.module.AttributesOf(callee).Has("convergent")
}

func (o *operations) isInlined(in *ir.Instruction) bool {
	return o.waiting.CalledBy(in) || !isForWaves(in.Callee()) && (o.blocking.CalledBy(in) || o.crossing.CalledBy(in))
}

// The rest are for the calls that are left after inlining.

func (o *operations) isBarrier(in *ir.Instruction) bool {
	return isHardwareBarrier(in) || isForWaves(in.Callee()) && o.blocking.CalledBy(in)
}

func (o *operations) crosses(in *ir.Instruction) bool {
	return o.crossesItself(in) || o.crossing.CalledBy(in) || o.blocking.CalledBy(in)
}

var warpAlgorithm = regexp.MustCompile(`^@_ZNK?6hipcub\w*?\d(Wave_)?Warp`)

// staysInWarp reports whether a call is of one of CUB's algorithms for a warp.
func staysInWarp(in *ir.Instruction) bool { return warpAlgorithm.MatchString(in.Callee()) }
