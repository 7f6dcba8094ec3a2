package isa

import (
	"math"

	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"
)

// PTX bounds the error of these and does not fix their bits. AMD's own approximations are within the bounds.
func approximateRows() []Row {
	inFloat := func(define func(emit.Value) emit.Value) func(*op) emit.Value {
		return func(o *op) emit.Value { return o.result(define(o.a.To(emit.F32)), 0) }
	}
	intrinsic := func(name string) func(*op) emit.Value {
		return inFloat(func(x emit.Value) emit.Value { return x.Apply(name) })
	}
	// AMD's instructions take no subnormal number, and LLVM's intrinsics add the scaling for those.
	direct := func(amd string, careful func(*op) emit.Value) func(*op) emit.Value {
		return func(o *op) emit.Value {
			if o.has("ftz") {
				return o.a.Apply("amdgcn." + amd)
			}
			return careful(o)
		}
	}
	reciprocal := func(o *op) emit.Value { return o.a.Like(1).Div(o.a) }
	reciprocalRoot := func(o *op) emit.Value { return o.a.Like(1).Div(o.a.Apply("sqrt")) }
	return []Row{
		formula("rcp.approx.ftz?.f32", "T T", direct("rcp", reciprocal)),
		formula("sqrt.approx.ftz?.f32", "T T", direct("sqrt", intrinsic("sqrt"))),
		formula("rsqrt.approx.ftz?.f32", "T T", direct("rsq", reciprocalRoot)),
		formula("lg2.approx.ftz?.f32", "T T", direct("log", intrinsic("log2"))),
		formula("ex2.approx.ftz?.f32", "T T", direct("exp2", intrinsic("exp2"))),
		formula("ex2.approx."+halves, "T T", intrinsic("exp2")),
		formula("ex2.approx.ftz."+brains, "T T", intrinsic("exp2")),
		formula("sin.approx.ftz?.f32", "T T", intrinsic("sin")),
		formula("cos.approx.ftz?.f32", "T T", intrinsic("cos")),
		formula("tanh.approx.f32|"+halves+"|"+brains, "T T", inFloat(tanh)),
		formula("div.full.ftz?.f32", "T T T", func(o *op) emit.Value { return o.a.Div(o.b) }),
		formula("div.approx.ftz?.f32", "T T T", func(o *op) emit.Value {
			return o.a.Div(o.b).Unless(o.b.Abs().Greater(0x1p126), o.a.Mul(o.b.Like(0).Apply("copysign", o.b)))
		}),
		formula("rsqrt.approx.f64", "T T", reciprocalRoot),
		formula("rsqrt.approx.ftz.f64", "T T", inUpperHalf(reciprocalRoot)),
		formula("rcp.approx.ftz.f64", "T T", inUpperHalf(reciprocal)),
	}
}

// inUpperHalf ignores the lower 32 bits of a double, and leaves the result's zero.
func inUpperHalf(define func(*op) emit.Value) func(*op) emit.Value {
	upper := func(x emit.Value) emit.Value { return x.As(emit.U64).And(-1 << 32).As(emit.F64) }
	return func(o *op) emit.Value {
		o.a = upper(o.a)
		return upper(define(o))
	}
}

// tanh takes a series near zero, where 1 - 2 / (e^2x + 1) cancels.
func tanh(x emit.Value) emit.Value {
	single := func(number float64) float64 { return float64(float32(number)) }
	power := x.Abs().Mul(single(2 * math.Log2E)).Apply("amdgcn.exp2")
	far := x.Like(1).Sub(power.Add(1).Apply("amdgcn.rcp").Mul(2)).Apply("copysign", x)
	near := x.Mul(x).Mul(single(-1.0 / 3)).Add(1).Mul(x)
	return far.Unless(x.Abs().Less(0x1p-4), near)
}
