package isa

import "github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"

func integerRows() []Row {
	return []Row{
		formula("add."+integers+"|u16x2|s16x2", "T T T", func(o *op) emit.Value { return o.a.Add(o.b) }),
		formula("sub."+integers, "T T T", func(o *op) emit.Value { return o.a.Sub(o.b) }),
		formula("add|sub.sat.s32", "T T T", func(o *op) emit.Value { return o.a.Apply("s"+o.in.Opcode+".sat", o.b) }),
		formula("mul.lo|hi."+integers, "T T T", (*op).product),
		formula("mul.wide.u16|u32|s16|s32", "W T T", (*op).product),
		formula("mad.lo|hi."+integers, "T T T T", func(o *op) emit.Value { return o.product().Add(o.c) }),
		formula("mad.wide.u16|u32|s16|s32", "W T T W", func(o *op) emit.Value { return o.product().Add(o.c) }),
		formula("mad.hi.sat.s32", "T T T T", func(o *op) emit.Value { return o.product().Apply("sadd.sat", o.c) }),
		formula("mul24.lo|hi.u32|s32", "T T T", (*op).product24),
		formula("mad24.lo|hi.u32|s32", "T T T T", func(o *op) emit.Value { return o.product24().Add(o.c) }),
		formula("mad24.hi.sat.s32", "T T T T", func(o *op) emit.Value { return o.product24().Apply("sadd.sat", o.c) }),
		formula("sad."+integers, "T T T T", func(o *op) emit.Value { return o.a.Max(o.b).Sub(o.a.Min(o.b)).Add(o.c) }),
		formula("div|rem."+integers, "T T T", (*op).divide),
		formula("abs.s16|s32|s64", "T T", func(o *op) emit.Value { return o.a.Abs() }),
		formula("neg.s16|s32|s64", "T T", func(o *op) emit.Value { return o.a.Neg() }),
		formula("min|max."+integers+"|u16x2|s16x2", "T T T", (*op).extreme),
		formula("min|max.relu.s32|s16x2", "T T T", func(o *op) emit.Value { return o.extreme().Max(0) }),
		formula("dp4a.u32|s32.u32|s32", "T T U T", func(o *op) emit.Value { return o.dotOfBytes(o.a, o.b, o.c) }),
		formula("dp2a.lo|hi.u32|s32.u32|s32", "T T U T", func(o *op) emit.Value {
			bytes := o.b.Split(o.b.Type.Sized(8))
			if o.has("hi") {
				bytes = bytes[2:]
			}
			return dot(o.a.Split(o.a.Type.Sized(16)), bytes, o.c)
		}),
	}
}

// product returns the part of a * b that .lo, .hi or .wide names.
func (o *op) product() emit.Value {
	if o.has("lo") {
		return o.a.Mul(o.b)
	}
	t := o.a.Type
	whole := o.a.To(t.Sized(2 * t.Bits)).Mul(o.b.To(t.Sized(2 * t.Bits)))
	if o.has("wide") {
		return whole
	}
	return whole.Shr(t.Bits).To(t)
}

func (o *op) product24() emit.Value {
	t := o.a.Type
	whole := o.a.Shl(8).Shr(8).To(t.Sized(64)).Mul(o.b.Shl(8).Shr(8).To(t.Sized(64)))
	if o.has("hi") {
		whole = whole.Shr(16)
	}
	return whole.To(t)
}

// divide gives NVIDIA's answers where LLVM has none: all ones for a divisor of zero, and a quotient that wraps.
func (o *op) divide() emit.Value {
	byZero, byMinusOne := o.b.Equal(0), o.number(emit.Bool, 0)
	if o.a.Type.Kind == emit.Signed {
		byMinusOne = o.b.Equal(-1)
	}
	result := o.a.Div(o.b.Unless(byZero.Or(byMinusOne), 1)).Unless(byMinusOne, o.a.Neg())
	if o.is("rem") {
		result = o.a.Sub(result.Mul(o.b))
	}
	return result.Unless(byZero, -1)
}

func (o *op) extreme() emit.Value {
	if o.is("min") {
		return o.a.Min(o.b)
	}
	return o.a.Max(o.b)
}

// dot adds the products of integers to a sum.
func dot(a, b []emit.Value, sum emit.Value) emit.Value {
	for i := range a {
		sum = sum.Add(a[i].To(sum.Type).Mul(b[i].To(sum.Type)))
	}
	return sum
}

// dotOfBytes is dot for the bytes of two words, whose signedness they have. LLVM does not find the instruction itself.
func (o *op) dotOfBytes(a, b, sum emit.Value) emit.Value {
	isSigned := func(x emit.Value) emit.Value { return o.number(emit.Bool, int(x.Type.Kind-emit.Unsigned)) }
	noClamp := o.number(emit.Bool, 0)
	switch {
	case o.processorIs("gfx11", "gfx12"):
		return o.Call(sum.Type, "amdgcn.sudot4", isSigned(a), a, isSigned(b), b, sum, noClamp)
	case a.Type != b.Type || !o.isMI300() && !o.processorIs("gfx906", "gfx908", "gfx90a", "gfx103", "gfx10-3"):
		return dot(a.Split(a.Type.Sized(8)), b.Split(b.Type.Sized(8)), sum)
	case a.Type == emit.S32:
		return o.Call(sum.Type, "amdgcn.sdot4", a, b, sum, noClamp)
	}
	return o.Call(sum.Type, "amdgcn.udot4", a, b, sum, noClamp)
}

// saturate clamps an integer to the range of a type, and leaves it its own type.
func saturate(value emit.Value, to emit.Type) emit.Value {
	from := value.Type
	magnitude := func(t emit.Type) int {
		if t.Kind == emit.Signed {
			return t.Bits - 1
		}
		return t.Bits
	}
	if magnitude(to) < magnitude(from) {
		value = value.Min(uint64(1)<<magnitude(to) - 1)
	}
	switch {
	case from.Kind == emit.Signed && to.Kind == emit.Unsigned:
		return value.Max(0)
	case from.Kind == emit.Signed && to.Bits < from.Bits:
		return value.Max(-1 << magnitude(to))
	}
	return value
}
