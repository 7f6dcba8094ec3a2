package isa

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"
	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/syntax"
)

// An AMD GPU has one barrier, for the whole block. Those of PTX that count threads are words in shared memory.

// Barriers names those words. A kernel that reaches them has to start with the code of ClearBarriers.
const Barriers = "@rules_hip.ptx.barriers"

const (
	barrierCount = 16
	// A barrier has four fields of 16 bits: the threads that have arrived, how many of them said yes, how many did
	// in the last round, and the number of the round.
	votesAt, resultAt, roundAt = 16, 32, 48
)

func barrierRows() []Row {
	return []Row{
		action("bar|barrier.cta?.sync.aligned?", 1, 2, func(o *op) { o.barrier(0, len(o.in.Operands) == 2, nil) }),
		action("bar|barrier.cta?.arrive.aligned?", 2, 2, func(o *op) { o.barrier(0, true, nil) }),
		action("bar|barrier.cta?.red.popc.aligned?.u32", 3, 4, func(o *op) { o.write(0, u32, o.countVotes(false)) }),
		action("bar|barrier.cta?.red.and|or.aligned?.pred", 3, 4, func(o *op) {
			if o.has("and") {
				o.write(0, pred, o.countVotes(true).Equal(0))
			} else {
				o.write(0, pred, o.countVotes(false).Differs(0))
			}
		}),
	}
}

// Arrives reports whether an instruction arrives at a barrier and does not wait, which AMD's cannot do.
func Arrives(in syntax.Instruction) bool {
	return (in.Opcode == "bar" || in.Opcode == "barrier") && slices.Contains(in.Modifiers, "arrive")
}

// ClearBarriers writes what a kernel does before it uses Barriers.
func ClearBarriers(b *emit.Builder) {
	o := op{Builder: b}
	o.If(o.threadRank().Equal(0), func() {
		for i := range barrierCount {
			o.barrierWord(o.number(emit.U32, i)).Store(o.number(emit.U64, 0))
		}
	})
	o.syncBlock()
}

func (o *op) barrierWord(id emit.Value) emit.Value {
	return o.SharedVariable(Barriers, 8*barrierCount).Offset(id.And(barrierCount - 1).Shl(3))
}

func (o *op) syncBlock() {
	o.Fence("workgroup", "release")
	o.Call(emit.Void, "amdgcn.s.barrier")
	o.Fence("workgroup", "acquire")
}

// countVotes counts the threads whose last operand is true, or those whose is false.
func (o *op) countVotes(against bool) emit.Value {
	says := o.read(len(o.in.Operands)-1, pred)
	if against {
		says = says.Not()
	}
	return o.barrier(1, len(o.in.Operands) == 4, &says)
}

// barrier takes its number from an operand, and its count of threads from the next. It returns the sum of the votes.
// It is the hardware's if the whole block waits, as long as no thread may only arrive at the same one, and no two warps
// of one wave may come to it at different places.
func (o *op) barrier(at int, counted bool, vote *emit.Value) emit.Value {
	sum := o.Variable(emit.U32)
	everyone := o.blockSize(0).Mul(o.blockSize(1)).Mul(o.blockSize(2)).Add(31).And(-32)
	count := everyone
	if counted {
		count = o.read(at+1, u32)
	}
	inHardware := func() { sum.Set(o.hardwareBarrier(vote)) }
	inMemory := func() { sum.Set(o.memoryBarrier(o.barrierWord(o.read(at, u32)), count, vote)) }
	switch first := o.in.Operands[at] == (syntax.Integer{}); {
	case !counted && first:
		inHardware()
	case o.function.AnyArrives || o.sharesWave():
		inMemory()
	case !counted:
		inHardware()
	default:
		o.IfElse(count.Equal(everyone), inHardware, inMemory)
	}
	return sum.Get()
}

func (o *op) hardwareBarrier(vote *emit.Value) emit.Value {
	zero := o.number(emit.U32, 0)
	if vote == nil {
		o.syncBlock()
		return zero
	}
	votes, ordering := o.SharedVariable("@rules_hip.ptx.votes", 4), emit.Scope("workgroup")+" monotonic, align 4"
	o.Do("store atomic", zero, ",", votes, ordering)
	o.syncBlock()
	o.Compute(emit.U32, "atomicrmw add", votes, ",", vote.To(emit.U32), ordering)
	o.syncBlock()
	sum := votes.Load(emit.U32)
	o.syncBlock()
	return sum
}

// memoryBarrier has one lane arrive for each warp. As on NVIDIA's hardware, a warp counts 32 however many it has.
func (o *op) memoryBarrier(word, count emit.Value, vote *emit.Value) emit.Value {
	field := func(state emit.Value, at int) emit.Value { return state.Shr(at).And(0xffff) }
	var joined emit.Value
	o.together(o.number(emit.U32, -1), func() {
		arrival, leader := o.number(emit.U64, 32), o.activeLanes().TrailingZeros()
		if vote != nil {
			arrival = arrival.Or(o.ballot(*vote).Apply("ctpop").To(emit.U64).Shl(votesAt))
		}
		round := o.Hold(o.number(emit.U32, 0))
		o.Fence("workgroup", "release")
		o.syncWarp()
		o.If(o.lane().Equal(leader), func() {
			before := update(o.Builder, word, emit.U64, emit.Scope("workgroup")+" acq_rel", func(old emit.Value) emit.Value {
				state := old.Add(arrival)
				next := field(state, roundAt).Add(1).Shl(roundAt).Or(field(state, votesAt).Shl(resultAt))
				return state.Unless(field(state, 0).Order("ge", count.To(emit.U64)), next)
			})
			round.Set(field(before, roundAt).To(emit.U32))
		})
		joined = o.readLane(round.Get(), leader)
	})
	if o.has("arrive") {
		return joined
	}
	joined, state := joined.To(emit.U64), o.Variable(emit.U64)
	o.Repeat(func() emit.Value {
		o.pause()
		state.Set(o.Compute(emit.U64, "load atomic i64,", word, emit.Scope("workgroup"), "acquire, align 8"))
		return field(state.Get(), roundAt).Equal(joined)
	})
	return field(state.Get(), resultAt).To(emit.U32)
}
