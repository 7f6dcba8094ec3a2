package isa

import (
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"
	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/syntax"
)

// A source of a scalar instruction may select a part, as in a.b2 or a.h1. No other selector is translated.
func videoRows() []Row {
	const three = ".u32|s32.u32|s32.u32|s32"
	return []Row{
		action("vadd|vsub|vabsdiff|vmin|vmax"+three+".add?", 3, 4, (*op).scalarVideo),
		action("vshl|vshr.u32|s32.u32|s32.u32.clamp|wrap.add?", 3, 4, (*op).scalarVideo),
		formula("vadd2|vsub2|vavrg2|vabsdiff2|vmin2|vmax2"+three+".sat|add?", "T U V T", (*op).packedVideo),
		formula("vadd4|vsub4|vavrg4|vabsdiff4|vmin4|vmax4"+three+".sat|add?", "T U V T", (*op).packedVideo),
		formula("vset2|vset4.u32|s32.u32|s32."+signedRelations+".add?", "u32 T U u32", (*op).packedVideo),
	}
}

// video computes on signed numbers that are wide enough for any result.
func (o *op) video(a, b emit.Value) emit.Value {
	switch strings.TrimRight(o.in.Opcode, "24") {
	case "vadd":
		return a.Add(b)
	case "vsub":
		return a.Sub(b)
	case "vavrg":
		sum := a.Add(b)
		return sum.Add(1).Unless(sum.Less(0), sum).Shr(1)
	case "vabsdiff":
		return a.Sub(b).Abs()
	case "vmin":
		return a.Min(b)
	case "vmax":
		return a.Max(b)
	case "vshl":
		return a.Shl(o.wrapped(b).Min(32))
	case "vshr":
		return a.Shr(o.wrapped(b).Min(32))
	}
	return o.relation(a, b).To(a.Type)
}

func (o *op) scalarVideo() {
	result := o.video(o.selected(1, o.types[1]), o.selected(2, o.types[2])).To(emit.U32)
	if o.has("add") {
		o.wantOperands(4, 4)
		result = result.Add(o.read(3, u32))
	} else {
		o.wantOperands(3, 3)
	}
	o.write(0, u32, result)
}

func (o *op) selected(i int, t dataType) emit.Value {
	name, _ := o.in.Operands[i].(syntax.Name)
	whole, selector, _ := strings.Cut(name.Text, ".")
	bits := map[string]int{"b0": 8, "b1": 8, "b2": 8, "b3": 8, "h0": 16, "h1": 16}[selector]
	if bits == 0 {
		return o.read(i, t).To(emit.S64)
	}
	name.Text = whole
	return o.bits(name, t).Split(t.value.Sized(bits))[selector[1]-'0'].To(emit.S64)
}

func (o *op) packedVideo() emit.Value {
	bits := 32 / int(o.in.Opcode[len(o.in.Opcode)-1]-'0')
	lanes, others := o.a.Split(o.a.Type.Sized(bits)), o.b.Split(o.b.Type.Sized(bits))
	sum := o.c
	for i := range lanes {
		result := o.video(lanes[i].To(emit.S32), others[i].To(emit.S32))
		if o.has("sat") {
			result = saturate(result, o.types[0].value.Sized(bits))
		}
		sum, lanes[i] = sum.Add(result), result.To(emit.Type{Bits: bits})
	}
	if o.has("add") {
		return sum
	}
	return u32.pack(lanes...)
}
