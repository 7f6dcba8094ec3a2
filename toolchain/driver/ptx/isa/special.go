package isa

import (
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"
)

// A Special is a pattern of special registers, without the %.
type Special struct {
	Pattern string
	read    func(o *op, name string) emit.Value
}

// Specials returns the special registers that are translated.
func Specials() []Special {
	axis := func(name string) int { return int(name[len(name)-1] - 'x') }
	return []Special{
		{"tid.x|y|z", func(o *op, name string) emit.Value { return o.threadIndex(axis(name)) }},
		{"ntid.x|y|z", func(o *op, name string) emit.Value { return o.blockSize(axis(name)) }},
		{"ctaid.x|y|z", func(o *op, name string) emit.Value {
			return o.ofGrid(axis(name), func(axis int) emit.Value { return o.Call(emit.U32, "amdgcn.workgroup.id."+"xyz"[axis:axis+1]) })
		}},
		{"nctaid.x|y|z", func(o *op, name string) emit.Value { return o.ofGrid(axis(name), o.dispatchedBlocks) }},
		{"laneid", func(o *op, _ string) emit.Value { return o.lane() }},
		{"lanemask_eq", func(o *op, _ string) emit.Value { return o.number(emit.U32, 1).Shl(o.lane()) }},
		{"lanemask_lt", func(o *op, _ string) emit.Value { return o.number(emit.U32, -1).Shl(o.lane()).Not() }},
		{"lanemask_le", func(o *op, _ string) emit.Value { return o.number(emit.U32, -2).Shl(o.lane()).Not() }},
		{"lanemask_ge", func(o *op, _ string) emit.Value { return o.number(emit.U32, -1).Shl(o.lane()) }},
		{"lanemask_gt", func(o *op, _ string) emit.Value { return o.number(emit.U32, -2).Shl(o.lane()) }},
		{"warpid", func(o *op, _ string) emit.Value { return o.threadRank().Shr(5) }},
		{"nwarpid", func(o *op, _ string) emit.Value { return o.number(emit.U32, 64) }},
		{"smid", func(o *op, _ string) emit.Value {
			id := o.number(emit.U32, 0)
			for _, f := range o.computeUnitFields() {
				id = id.Shl(f.bits).Or(o.Call(emit.U32, "amdgcn.s.getreg", id.Like(f.register|f.offset<<6|(f.bits-1)<<11)))
			}
			return id
		}},
		{"nsmid", func(o *op, _ string) emit.Value {
			count := 1
			for _, f := range o.computeUnitFields() {
				count <<= f.bits
			}
			return o.number(emit.U32, count)
		}},
		{"dynamic_smem_size", func(o *op, _ string) emit.Value {
			return o.dispatched(sharedBytesOffset, emit.U32).Sub(o.Call(emit.U32, "amdgcn.groupstaticsize"))
		}},
		{"clock|clock_hi|clock64", func(o *op, name string) emit.Value { return half(o.cycles(), name) }},
		{"globaltimer|globaltimer_lo|globaltimer_hi", func(o *op, name string) emit.Value {
			return half(o.nanoseconds(), name)
		}},
	}
}

func specialRegister(name string) func(*op) emit.Value {
	name, ok := strings.CutPrefix(name, "%")
	for _, special := range Specials() {
		if ok && slices.Contains(Forms(special.Pattern), name) {
			return func(o *op) emit.Value { return special.read(o, name) }
		}
	}
	return nil
}

func half(time emit.Value, name string) emit.Value {
	switch {
	case strings.HasSuffix(name, "_hi"):
		return time.Shr(32).To(emit.U32)
	case strings.HasSuffix(name, "_lo") || name == "clock":
		return time.To(emit.U32)
	}
	return time
}

// Offsets in hsa_kernel_dispatch_packet_t.
const (
	blockSizeOffset   = 4
	gridThreadsOffset = 12
	sharedBytesOffset = 28
)

func (o *op) dispatched(offset int, t emit.Type) emit.Value {
	return o.Call(emit.ReadOnly, "amdgcn.dispatch.ptr").Offset(offset).Load(t)
}

func (o *op) threadIndex(axis int) emit.Value {
	return o.Call(emit.U32, "amdgcn.workitem.id."+"xyz"[axis:axis+1])
}

func (o *op) blockSize(axis int) emit.Value {
	return o.dispatched(blockSizeOffset+2*axis, emit.U16).To(emit.U32)
}

func (o *op) dispatchedBlocks(axis int) emit.Value {
	return o.dispatched(gridThreadsOffset+4*axis, emit.U32).Div(o.blockSize(axis))
}

// ofGrid undoes the swap of x and z with which the compat headers launch a very long grid. See their api/grids.h.
func (o *op) ofGrid(axis int, read func(axis int) emit.Value) emit.Value {
	const swappedDepth = 1 << 22
	if axis == 1 || o.function.Target.Compat == "off" || !o.processorIs("gfx9", "gfx10", "gfx11") {
		return read(axis)
	}
	return read(axis).Unless(o.dispatchedBlocks(2).Order("ge", swappedDepth), read(2-axis))
}

func (o *op) threadRank() emit.Value {
	return o.threadIndex(2).Mul(o.blockSize(1)).Add(o.threadIndex(1)).Mul(o.blockSize(0)).Add(o.threadIndex(0))
}

func (o *op) processorIs(starts ...string) bool {
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(o.function.Target.Processor, start) })
}

// isMI300 covers gfx940 to gfx950.
func (o *op) isMI300() bool { return o.processorIs("gfx94", "gfx95", "gfx9-4") }

type hardwareField struct{ register, offset, bits int }

// computeUnitFields are those of which HIP's __smid makes its number, the highest first.
func (o *op) computeUnitFields() []hardwareField {
	const hardwareID, chipletID, hardwareID1 = 4, 20, 23
	switch {
	case o.processorIs("gfx125"):
		o.fail("the number of a compute unit cannot be read on %s", o.function.Target.Processor)
	case o.processorIs("gfx10"):
		return []hardwareField{{hardwareID1, 18, 2}, {hardwareID1, 16, 1}, {hardwareID1, 10, 4}}
	case o.processorIs("gfx1"):
		return []hardwareField{{hardwareID1, 18, 3}, {hardwareID1, 16, 1}, {hardwareID1, 10, 4}}
	case o.isMI300():
		return []hardwareField{{chipletID, 0, 4}, {hardwareID, 13, 2}, {hardwareID, 8, 4}}
	case o.processorIs("gfx908", "gfx90a"):
		return []hardwareField{{hardwareID, 13, 3}, {hardwareID, 8, 4}}
	}
	return []hardwareField{{hardwareID, 13, 2}, {hardwareID, 8, 4}}
}

func (o *op) cycles() emit.Value {
	// The cycle counter of RDNA 2 and 3 has 20 bits, so it would wrap within a millisecond.
	if o.processorIs("gfx103", "gfx10-3", "gfx11") {
		return o.nanoseconds()
	}
	return o.Call(emit.U64, "readcyclecounter")
}

func (o *op) nanoseconds() emit.Value {
	ticks := o.Call(emit.U64, "readsteadycounter")
	switch {
	case o.function.Target.CPU:
		return ticks
	case o.processorIs("gfx1") || o.isMI300():
		return ticks.Mul(10)
	}
	return ticks.Mul(40)
}
