package isa

import (
	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"
)

// A warp has 32 lanes, so each half of a 64-lane wave is one. A mask names the lanes to wait for, which only
// matters after a loop that waits. The forms without .sync are those of CUDA 8.
func warpRows() []Row {
	return []Row{
		amongLanes("shfl.sync?.up|down|bfly|idx.b32", 4, 5, 4, (*op).shuffle),
		amongLanes("vote.sync?.ballot.b32", 2, 3, 2, func(o *op) { o.write(0, u32, o.ballot(o.read(1, pred)).And(o.mask(2))) }),
		amongLanes("vote.sync?.all|any|uni.pred", 2, 3, 2, (*op).vote),
		action("activemask.b32", 1, 1, func(o *op) {
			o.together(o.number(emit.U32, 0), func() { o.write(0, u32, o.activeLanes()) })
		}),
		amongLanes("match.any.sync.b32|b64", 3, 3, 2, (*op).matchAny),
		amongLanes("match.all.sync.b32|b64", 3, 3, 2, func(o *op) {
			value, members := o.read(1, o.types[0]), o.members(2)
			o.second = o.ballot(o.readLane(value, members.TrailingZeros()).Differs(value)).And(members).Equal(0)
			o.write(0, u32, members.Like(0).Unless(o.second, members))
		}),
		amongLanes("redux.sync.add|min|max.u32|s32", 3, 3, 2, (*op).reduce),
		amongLanes("redux.sync.and|or|xor.b32", 3, 3, 2, (*op).reduce),
		amongLanes("elect.sync", 2, 2, 1, func(o *op) {
			leader := o.members(1).TrailingZeros()
			o.second = o.lane().Equal(leader)
			o.write(0, u32, leader)
		}),
		amongLanes("bar.warp.sync", 1, 1, 0, (*op).syncWarp),
	}
}

// amongLanes is an action for the lanes that an operand names, or for the whole warp if there is no such operand.
func amongLanes(pattern string, least, most, maskAt int, define func(*op)) Row {
	return action(pattern, least, most, func(o *op) { o.together(o.mask(maskAt), func() { define(o) }) })
}

func (o *op) together(lanes emit.Value, body func()) {
	lanes = lanes.To(emit.U64)
	if o.sharesWave() {
		lanes = lanes.Shl(o.waveLane().And(32).To(emit.U64))
	}
	o.Mark(pass.Meet, lanes)
	body()
	o.Mark(pass.Part)
}

func (o *op) sharesWave() bool { return o.function.Target.WaveSize == 64 }

func (o *op) waveLane() emit.Value {
	lane := o.Call(emit.U32, "amdgcn.mbcnt.lo", o.number(emit.U32, -1), o.number(emit.U32, 0))
	if o.sharesWave() {
		return o.Call(emit.U32, "amdgcn.mbcnt.hi", lane.Like(-1), lane)
	}
	return lane
}

// lane is the caller's in its warp.
func (o *op) lane() emit.Value { return o.waveLane().And(31) }

// ballot returns the active lanes of the caller's warp for which a condition holds.
func (o *op) ballot(condition emit.Value) emit.Value {
	if !o.sharesWave() {
		return o.Call(emit.U32, "amdgcn.ballot.i32", condition)
	}
	return o.Call(emit.U64, "amdgcn.ballot.i64", condition).Shr(o.waveLane().And(32).To(emit.U64)).To(emit.U32)
}

func (o *op) activeLanes() emit.Value { return o.ballot(o.number(emit.Bool, 1)) }

// readLane returns the value, of 32 or 64 bits, that a lane of the caller's warp has.
func (o *op) readLane(value, lane emit.Value) emit.Value {
	if o.sharesWave() {
		lane = lane.Or(o.waveLane().And(32))
	}
	words := value.Split(emit.U32)
	for i, word := range words {
		words[i] = o.readWaveLane(word, lane)
	}
	return emit.Join(words...).As(value.Type)
}

// readWaveLane returns the value, of 32 bits, that a lane of the caller's wave has.
func (o *op) readWaveLane(value, lane emit.Value) emit.Value {
	return o.Call(emit.U32, "amdgcn.ds.bpermute", lane.Shl(2), value.As(emit.U32)).As(value.Type)
}

// syncWarp orders memory accesses among the lanes. They run in lock step, so none has to wait.
func (o *op) syncWarp() {
	o.Fence("wavefront", "release")
	o.Call(emit.Void, "amdgcn.wave.barrier")
	o.Fence("wavefront", "acquire")
}

func (o *op) mask(i int) emit.Value {
	if i == len(o.in.Operands) {
		return o.number(emit.U32, -1)
	}
	return o.read(i, u32)
}

// members leaves out of a mask the lanes that have exited.
func (o *op) members(i int) emit.Value { return o.activeLanes().And(o.mask(i)) }

func (o *op) shuffle() {
	self, distance, limits := o.lane().As(emit.S32), o.read(2, u32).And(31), o.read(3, u32)
	segment := limits.Shr(8).And(31)
	first := self.And(segment)
	bound := first.Or(limits.And(31).And(segment.Not()))
	var source emit.Value
	switch o.which("up", "down", "bfly") {
	case "up":
		source = self.Sub(distance)
	case "down":
		source = self.Add(distance)
	case "bfly":
		source = self.Xor(distance)
	default:
		source = first.Or(distance.And(segment.Not()))
	}
	if o.has("up") {
		o.second = source.Order("ge", bound)
	} else {
		o.second = source.Order("le", bound)
	}
	o.write(0, u32, o.readLane(o.read(1, u32), self.Unless(o.second, source)))
}

func (o *op) vote() {
	none := func(condition emit.Value) emit.Value { return o.ballot(condition).And(o.mask(2)).Equal(0) }
	switch says := o.read(1, pred); {
	case o.has("all"):
		o.write(0, pred, none(says.Not()))
	case o.has("any"):
		o.write(0, pred, none(says).Not())
	default:
		o.write(0, pred, none(says).Or(none(says.Not())))
	}
}

// matchAny settles one distinct value in each round.
func (o *op) matchAny() {
	value, members := o.read(1, o.types[0]), o.members(2)
	left, peers := o.Hold(members), o.Hold(members)
	o.Repeat(func() emit.Value {
		same := o.readLane(value, left.Get().TrailingZeros()).Equal(value)
		group := o.ballot(same).And(members)
		peers.Set(peers.Get().Unless(same, group))
		left.Set(left.Get().And(group.Not()).And(left.Get().Sub(1)))
		return left.Get().Differs(0)
	})
	o.write(0, u32, peers.Get())
}

func (o *op) reduce() {
	t := o.types[0]
	combine := func(a, b emit.Value) emit.Value {
		switch operation := o.among("add|min|max|and|or|xor"); operation {
		case "min":
			return a.Min(b)
		case "max":
			return a.Max(b)
		default:
			return a.Binary(operation, b)
		}
	}
	value, members := o.read(1, t), o.members(2)
	total := o.Hold(value)
	o.IfElse(members.Equal(-1), func() {
		for distance := 16; distance > 0; distance /= 2 {
			total.Set(combine(total.Get(), o.readLane(total.Get(), o.lane().Xor(distance))))
		}
	}, func() {
		left := o.Hold(members)
		o.Repeat(func() emit.Value {
			next := left.Get().TrailingZeros()
			total.Set(combine(total.Get(), o.readLane(value, next)).Unless(next.Equal(o.lane()), total.Get()))
			left.Set(left.Get().And(left.Get().Sub(1)))
			return left.Get().Differs(0)
		})
	})
	o.write(0, t, total.Get())
}
