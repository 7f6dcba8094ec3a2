package waits

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
)

// releases returns a test for the instructions that may end another thread's wait: an atomic or volatile write
// that is no attempt to take a lock, since nothing looks at its result, or a store of a constant.
func (r *region) releases() func(*ir.Instruction) bool {
	used, locals := usedValues(r.f), localPointers(r.f)
	return func(in *ir.Instruction) bool {
		if in.Op() == "store" {
			return !locals[addressOf(in)] && (isShared(in) || ir.IsNumber(in.Operands()[0].Last()))
		}
		return !used[in.Result] && (isSignal(in) || r.signalling.CalledBy(in))
	}
}

// firstUnreleased returns the first instruction that matches on some way from a waiting loop with no release.
func (r *region) firstUnreleased(from *ir.Block, match func(*ir.Instruction) bool) (*ir.Instruction, *ir.Block) {
	releases, seen := r.releases(), blockSet{}
	for work := []*ir.Block{from}; len(work) > 0; work = work[1:] {
		block := work[0]
		if seen[block] {
			continue
		}
		seen[block] = true
		switch in := find(work[:1], func(in *ir.Instruction) bool { return match(in) || releases(in) || r.isBarrier(in) }); {
		case in == nil:
			work = append(work, r.graph.Successors[block]...)
		case match(in):
			return in, block
		}
	}
	return nil, nil
}

// waitPastReturn returns the mark of a loop that nothing in the function can release.
func (r *region) waitPastReturn() *ir.Instruction {
	if len(r.within(r.inside, r.releases())) > 0 {
		return nil
	}
	for _, loop := range r.matching(isWait) {
		if ret, _ := r.firstUnreleased(loop, func(in *ir.Instruction) bool { return in.Op() == "ret" }); ret != nil {
			return find([]*ir.Block{loop}, isWait)
		}
	}
	return nil
}

// waveCallUnderLock returns a call that needs the whole wave, and that stands between a wait and a release.
func (r *region) waveCallUnderLock() *ir.Instruction {
	gated := instructionSet{}
	for gate := range r.gates {
		call := gate.Instructions[0]
		gated[call] = call.Callee() != pass.Meet && !isForWaves(call.Callee())
	}
	for _, loop := range r.matching(isWait) {
		call, gate := r.firstUnreleased(loop, func(in *ir.Instruction) bool { return gated[in] })
		if call != nil && len(r.within(r.spread([]*ir.Block{gate}, r.graph.Successors), r.releases())) > 0 {
			return call
		}
	}
	return nil
}

func (r *region) within(blocks blockSet, match func(*ir.Instruction) bool) []*ir.Block {
	return slices.DeleteFunc(r.matching(match), func(block *ir.Block) bool { return !blocks[block] })
}
