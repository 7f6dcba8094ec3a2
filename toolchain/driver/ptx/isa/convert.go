package isa

import (
	"math"

	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"
)

const (
	allIntegers     = "u8|s8|" + integers
	integerRounding = "rni|rzi|rmi|rpi"
)

func conversionRows() []Row {
	return []Row{
		formula("cvt.sat?."+allIntegers+"."+allIntegers, "T U", func(o *op) emit.Value {
			if o.has("sat") {
				return saturate(o.a, o.types[0].value).To(o.types[0].value)
			}
			return o.a.To(o.types[0].value)
		}),
		formula("cvt."+integerRounding+".ftz?.sat?."+allIntegers+".f32", "T U", (*op).floatToInteger),
		formula("cvt."+integerRounding+".sat?."+allIntegers+".f16|f64", "T U", (*op).floatToInteger),
		formula("cvt."+integerRounding+"."+integers+".bf16", "T U", (*op).floatToInteger),
		formula("cvt."+roundings+".ftz?.sat?.f32."+allIntegers, "T U", (*op).integerToFloat),
		formula("cvt."+roundings+".sat?.f16|f64."+allIntegers, "T U", (*op).integerToFloat),
		formula("cvt."+roundings+".bf16."+integers, "T U", (*op).integerToFloat),

		formula("cvt."+integerRounding+"?.ftz?.sat?.f32.f32", "T U", (*op).wholeNumber),
		formula("cvt."+integerRounding+"?.sat?.f64.f64", "T U", (*op).wholeNumber),
		formula("cvt."+integerRounding+"?.sat?.f16.f16", "T U", (*op).wholeNumber),
		formula("cvt."+integerRounding+"?.bf16.bf16", "T U", (*op).wholeNumber),
		formula("cvt.ftz?.sat?.f32.f16", "T U", (*op).widen),
		formula("cvt.ftz?.f32.bf16", "T U", (*op).widen),
		formula("cvt.ftz?.sat?.f64.f32", "T U", (*op).widen),
		formula("cvt.sat?.f64.f16", "T U", (*op).widen),
		formula("cvt.f64.bf16", "T U", (*op).widen),
		formula("cvt."+roundings+".ftz?.sat?.f32.f64", "T U", func(o *op) emit.Value {
			return o.underflowing(func(scale scaler) emit.Value { return o.result(scale(o.a), 0) })
		}),
		formula("cvt."+roundings+".ftz?.sat?.f16.f32", "T U", (*op).toHalf),
		formula("cvt."+roundings+".ftz?.bf16.f32", "T U", (*op).toHalf),
		formula("cvt."+roundings+".sat?.f16.f64", "T U", (*op).toHalf),
		formula("cvt."+roundings+".bf16.f64", "T U", (*op).toHalf),
		formula("cvt."+roundings+"?.bf16.f16", "T U", (*op).toHalf),
		formula("cvt."+roundings+"?.f16.bf16", "T U", (*op).toHalf),
		formula("cvt.rn|rz.relu?.satfinite?.f16|bf16.f32", "T U", (*op).toHalf),
		formula("cvt.rn|rz.relu?.satfinite?.f16x2|bf16x2.f32", "T U U", func(o *op) emit.Value {
			return o.types[0].pack(o.clamped(o.halfOf(o.b)), o.clamped(o.halfOf(o.a)))
		}),
		formula("cvt.rna.satfinite?.tf32.f32", "b32 U", (*op).toTensorFloat),
		formula("cvt.rn|rz.relu?.tf32.f32", "b32 U", (*op).toTensorFloat),

		formula("cvt.rn.satfinite.relu?.e4m3x2|e5m2x2.f32", "T U U", func(o *op) emit.Value {
			return o.types[0].pack(o.toQuarter(o.b), o.toQuarter(o.a))
		}),
		formula("cvt.rn.satfinite.relu?.e4m3x2|e5m2x2.f16x2", "T U", func(o *op) emit.Value { return o.toQuarter(o.a.To(emit.F32)) }),
		formula("cvt.rn.relu?.f16x2.e4m3x2|e5m2x2", "T U", (*op).fromQuarter),
		formula("cvt.pack.sat.u16|s16.s32", "b32 U U", (*op).packSaturated),
		formula("cvt.pack.sat.u2|s2|u4|s4|u8|s8.s32.b32", "b32 U U V", func(o *op) emit.Value {
			return o.packSaturated().Or(o.c.Shl(2 * o.types[0].bits))
		}),
	}
}

// roundToWhole works on a float at least, since a CPU rounds no half.
func (o *op) roundToWhole() emit.Value {
	x := o.a.To(o.a.Type.Sized(max(o.a.Type.Bits, 32)))
	if mode := o.among(integerRounding); mode != "" {
		return x.Apply(map[string]string{"rni": "rint", "rzi": "trunc", "rmi": "floor", "rpi": "ceil"}[mode])
	}
	return x
}

func (o *op) wholeNumber() emit.Value { return o.roundToWhole().To(o.a.Type) }

func (o *op) widen() emit.Value { return o.a.To(o.types[0].value) }

func (o *op) floatToInteger() emit.Value {
	to := o.types[0].value
	result := saturate(o.roundToWhole().To(to.Sized(max(to.Bits, 32))), to).To(to)
	if to.Bits == 64 || o.a.Type == emit.F64 {
		return result.Unless(o.a.IsNaN(), -1<<(to.Bits-1))
	}
	return result
}

func (o *op) integerToFloat() emit.Value {
	switch {
	case o.inHardware() && o.types[0].bits > 16:
		return o.a.To(o.types[0].value)
	case o.a.Type.Bits < 32:
		return o.result(o.a.To(o.types[0].value.Sized(max(o.types[0].bits, 32))), 0)
	case o.a.Type.Bits == 32:
		return o.result(wide(o.a), 0)
	}
	return o.result(twoSum(wide(o.a.Shr(32).To(o.a.Type.Sized(32))).Mul(0x1p32), wide(o.a.To(emit.U32))))
}

func (o *op) toHalf() emit.Value { return o.halfOf(o.a) }

func (o *op) halfOf(x emit.Value) emit.Value {
	x = x.To(x.Type.Sized(max(x.Type.Bits, 32)))
	if o.has("satfinite") {
		greatest := 65504.0
		if o.types[0].isBrainFloat() {
			greatest = 0x1.fep127
		}
		x = limit(x, greatest)
	}
	if o.types[0].isBrainFloat() {
		return o.result(x, 0)
	}
	return canonical(o.result(x, 0))
}

// limit bounds a magnitude, and keeps a NaN.
func limit(x emit.Value, greatest float64) emit.Value {
	return x.Unless(x.Abs().Greater(greatest), x.Like(greatest).Apply("copysign", x))
}

func (o *op) toTensorFloat() emit.Value {
	const dropped = 0x1fff
	x := o.clamped(o.a)
	bits := x.As(emit.U32)
	switch {
	case o.has("rna"):
		bits = bits.Unless(isFinite(x), bits.Add(dropped/2+1)).And(^dropped)
		if o.has("satfinite") {
			return bits.Sub(dropped+1).Unless(isFinite(bits.As(emit.F32)), bits)
		}
		return bits
	case o.has("rn"):
		bits = bits.Add(dropped / 2).Add(bits.Shr(13).And(1))
	}
	return bits.Unless(x.IsNaN(), math.MaxInt32).And(^dropped)
}

// toQuarter rounds a float to 8 bits.
func (o *op) toQuarter(x emit.Value) emit.Value {
	fraction, bias, greatest := 3, 7, 448.0
	if o.has("e5m2x2") {
		fraction, bias, greatest = 2, 15, 57344.0
	}
	x = o.clamped(x)
	magnitude := limit(x, greatest).Abs()
	exponent := magnitude.As(emit.S32).Shr(23).Sub(127).Max(1 - bias)
	steps := magnitude.Ldexp(exponent.Like(fraction).Sub(exponent)).Apply("rint").To(emit.S32)
	bits := exponent.Add(bias - 1).Shl(fraction).Add(steps).To(emit.U8)
	return bits.Unless(x.SignBit(), bits.Or(0x80)).Unless(x.IsNaN(), 0x7f)
}

func (o *op) fromQuarter() emit.Value {
	bits := o.a.To(emit.U16)
	if o.has("e5m2x2") {
		return canonical(bits.Shl(8).As(emit.F16))
	}
	x := bits.And(0x7f).Shl(7).Or(bits.And(0x80).Shl(8)).As(emit.F16).Mul(256)
	return x.Unless(bits.And(0x7f).Equal(0x7f), notANumber(x))
}

func (o *op) packSaturated() emit.Value {
	to := o.types[0].value
	part := func(x emit.Value) emit.Value { return saturate(x, to).And(1<<to.Bits - 1) }
	return part(o.a).Shl(to.Bits).Or(part(o.b))
}
