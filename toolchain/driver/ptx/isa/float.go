package isa

import (
	"math"

	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"
)

const roundings = "rn|rz|rm|rp"

func floatRows() []Row {
	arithmetic := func(o *op) emit.Value {
		if !o.is("mul") { // A sum that small is exact.
			return o.arithmetic(o.a, o.b)
		}
		return o.underflowing(func(scale scaler) emit.Value { return o.arithmetic(scale(o.a), o.b) })
	}
	fma := func(o *op) emit.Value {
		return o.underflowing(func(scale scaler) emit.Value { return o.fma(scale(o.a), o.b, scale(o.c)) })
	}
	divide := func(o *op) emit.Value {
		return o.underflowing(func(scale scaler) emit.Value { return o.quotient(scale(o.a), o.b) })
	}
	reciprocal := func(o *op) emit.Value {
		return o.underflowing(func(scale scaler) emit.Value { return o.quotient(scale(o.a.Like(1)), o.a) })
	}
	return []Row{
		formula("add|sub|mul."+roundings+"?.ftz?.sat?.f32", "T T T", arithmetic),
		formula("add|sub|mul."+roundings+"?.f64", "T T T", arithmetic),
		formula("add|sub|mul.rn?.ftz?.sat?."+halves, "T T T", arithmetic),
		formula("add|sub|mul.rn?."+brains, "T T T", arithmetic),
		formula("fma|mad."+roundings+".ftz?.sat?.f32", "T T T T", fma),
		formula("fma|mad."+roundings+".f64", "T T T T", fma),
		formula("fma.rn.ftz?.sat|relu?."+halves, "T T T T", fma),
		formula("fma.rn.relu?."+brains, "T T T T", fma),
		formula("div."+roundings+".ftz?.f32", "T T T", divide),
		formula("div."+roundings+".f64", "T T T", divide),
		formula("rcp."+roundings+".ftz?.f32", "T T", reciprocal),
		formula("rcp."+roundings+".f64", "T T", reciprocal),
		formula("sqrt."+roundings+".ftz?.f32", "T T", (*op).root),
		formula("sqrt."+roundings+".f64", "T T", (*op).root),
		formula("abs|neg.ftz?.f32|"+halves, "T T", (*op).changeSign),
		formula("abs|neg.f64|"+brains, "T T", (*op).changeSign),
		formula("copysign.f32|f64", "T T T", func(o *op) emit.Value { return o.b.Apply("copysign", o.a) }),
		formula("min|max.ftz?.NaN?.f32|"+halves, "T T T", (*op).floatExtreme),
		formula("min|max.ftz?.NaN?.xorsign.abs.f32|"+halves, "T T T", (*op).floatExtreme),
		formula("min|max.NaN?."+brains, "T T T", (*op).floatExtreme),
		formula("min|max.NaN?.xorsign.abs."+brains, "T T T", (*op).floatExtreme),
		formula("min|max.f64", "T T T", (*op).floatExtreme),
	}
}

func leastNormal(t emit.Type) float64 {
	return math.Ldexp(1, map[int]int{16: -14, 32: -126, 64: -1022}[t.Bits])
}

// flushes reports whether .ftz applies to the values of a type. NVIDIA's conversion to f16 ignores it.
func (o *op) flushes(t dataType) bool {
	return o.has("ftz") && t.isFloat() && (!o.is("cvt") || t == f32 && o.types[0] != f16)
}

type scaler func(emit.Value) emit.Value

// underflowing computes a result that is proportional to what `scale` is applied to. With .ftz, NVIDIA also flushes
// the least normal number if only the coarser steps of subnormal ones rounded up to it. Twice the result shows that.
func (o *op) underflowing(compute func(scale scaler) emit.Value) emit.Value {
	result := compute(func(x emit.Value) emit.Value { return x })
	if !o.has("ftz") {
		return result
	}
	twice := compute(func(x emit.Value) emit.Value { return x.Add(x) })
	return zeroWhere(twice.Abs().Less(2*leastNormal(result.Type)), result)
}

// flushed applies .ftz to a source or a result.
func (o *op) flushed(x emit.Value, t dataType) emit.Value {
	if !o.flushes(t) || x.Type.Kind != emit.Float {
		return x
	}
	return zeroWhere(x.Abs().Less(leastNormal(x.Type)), x)
}

func zeroWhere(condition, x emit.Value) emit.Value {
	return x.Unless(condition, x.Like(0).Apply("copysign", x))
}

// clamped applies .sat and .relu to a result.
func (o *op) clamped(x emit.Value) emit.Value {
	switch {
	case x.Type.Kind != emit.Float:
		return x
	case o.has("sat"):
		return x.Like(0).Unless(x.Greater(0), x.Unless(x.Greater(1), 1))
	case o.has("relu"):
		return canonical(x.Unless(x.Order("le", 0), 0))
	}
	return x
}

// canonical gives a NaN the bits that NVIDIA's has.
func canonical(x emit.Value) emit.Value { return x.Unless(x.IsNaN(), notANumber(x)) }

func notANumber(like emit.Value) emit.Value {
	return like.As(like.Type.Raw()).Like(-1).Shr(1).As(like.Type)
}

func (o *op) changeSign() emit.Value {
	if o.is("abs") {
		return o.a.Abs()
	}
	return o.a.Neg()
}

// floatExtreme takes -0 for less than +0, which LLVM's minnum and maxnum do not promise.
func (o *op) floatExtreme() emit.Value {
	a, b := o.a, o.b
	if o.has("abs") {
		a, b = a.Abs(), b.Abs()
	}
	takesB := b.Less(a).Or(b.Equal(a).And(b.SignBit()))
	if o.is("max") {
		takesB = b.Greater(a).Or(b.Equal(a).And(a.SignBit()))
	}
	result := a.Unless(takesB.Or(a.IsNaN()), b)
	if o.has("xorsign") {
		result = result.Unless(o.a.SignBit().Xor(o.b.SignBit()), result.Neg())
	}
	if o.has("NaN") {
		return result.Unless(a.Compare("uno", b), notANumber(a))
	}
	return result
}
