package isa

import (
	"math"

	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"
)

// An AMD GPU keeps its rounding mode in a register of the whole wave, which LLVM does not model. So everything here
// rounds to nearest, finds the sign of what that lost, and corrects by one step.

// toOdd rounds toward zero and sets the last bit of an inexact result. A second rounding, to a type that is narrower
// by two bits or more, then gives what a single one would.
const toOdd = "odd"

func (o *op) rounding() string {
	if mode := o.among(roundings); mode != "" {
		return mode
	}
	return "rn"
}

// correct rounds a number, given the value of type t nearest to it, and its excess over that. A NaN is no excess.
func correct(mode string, t dataType, nearest, excess emit.Value) emit.Value {
	if mode == "rn" {
		return nearest
	}
	bits, negative, above, below := t.encode(nearest), nearest.SignBit(), excess.Greater(0), excess.Less(0)
	outwards := bits.Like(1).Unless(negative, -1)
	switch mode {
	case "rp":
		return t.decode(bits.Unless(above, bits.Add(outwards)))
	case "rm":
		return t.decode(bits.Unless(below, bits.Sub(outwards)))
	}
	bits = bits.Unless(below.Unless(negative, above), bits.Sub(1))
	if mode == toOdd {
		bits = bits.Or(above.Or(below).To(bits.Type))
	}
	return t.decode(bits)
}

// narrow rounds x + rest to a type that is no wider. The rest is too small to change x.
func narrow(mode string, t dataType, x emit.Value, rest any) emit.Value {
	if t.bits == 16 && x.Type == emit.F64 {
		x, rest = narrow(toOdd, f32, x, rest), 0
	}
	var nearest emit.Value
	if t.isBrainFloat() {
		bits := x.As(emit.U32)
		nearest = bits.Add(0x7fff).Add(bits.Shr(16).And(1)).Unless(x.IsNaN(), math.MaxInt32).And(0xffff0000).As(emit.F32)
	} else {
		nearest = x.To(t.value)
	}
	return correct(mode, t, nearest, x.Sub(nearest.To(x.Type)).Add(rest))
}

// twoSum returns a + b, and exactly what rounding it lost.
func twoSum(a, b emit.Value) (sum, lost emit.Value) {
	sum = a.Add(b)
	part := sum.Sub(a)
	return sum, a.Sub(sum.Sub(part)).Add(b.Sub(part))
}

// inHardware reports whether the instruction's type has an operation that rounds as wanted.
func (o *op) inHardware() bool { return o.rounding() == "rn" && !o.types[0].isBrainFloat() }

// result rounds to the instruction's type what was computed in a wider one.
func (o *op) result(x emit.Value, rest any) emit.Value {
	return narrow(o.rounding(), o.types[0], x, rest)
}

func (o *op) corrected(nearest, excess emit.Value) emit.Value {
	return correct(o.rounding(), o.types[0], nearest, excess)
}

func wide(x emit.Value) emit.Value { return x.To(emit.F64) }

// arithmetic is add, sub and mul.
func (o *op) arithmetic(a, b emit.Value) emit.Value {
	operation := "f" + o.in.Opcode
	switch {
	case o.types[0].isBrainFloat():
		return o.result(a.Binary(operation, b), 0)
	case !o.has("rn", "rz", "rm", "rp"):
		return a.Binary(operation+" contract", b) // PTX lets these be fused.
	case o.inHardware():
		return a.Binary(operation, b)
	case o.is("mul") && a.Type == emit.F32:
		return o.result(wide(a).Mul(wide(b)), 0)
	case o.is("mul"):
		x, xPower := a.Frexp()
		y, yPower := b.Frexp()
		return o.corrected(a.Mul(b), x.Apply("fma", y, a.Mul(b).Ldexp(xPower.Add(yPower).Neg()).Neg()))
	case o.is("sub"):
		b = b.Neg()
	}
	sum := a.Add(b)
	if o.has("rm") { // An exact sum of zero is negative.
		sum = a.Neg().Sub(b).Neg()
	}
	// Unlike twoSum, this has the right sign when the sum overflows.
	return o.corrected(sum, a.Sub(sum.Sub(b)).Unless(a.Abs().Greater(b.Abs()), b.Sub(sum.Sub(a))))
}

func (o *op) fma(a, b, c emit.Value) emit.Value {
	if o.inHardware() {
		return a.Apply("fma", b, c)
	}
	// An exact sum of zero is negative when rounding down, which mirroring the sum gives.
	mirrored := func(x emit.Value) emit.Value {
		if o.has("rm") {
			return x.Neg()
		}
		return x
	}
	if a.Type == emit.F64 {
		nearest := mirrored(mirrored(a).Apply("fma", b, mirrored(c)))
		return o.corrected(nearest, fmaExcess(a, b, c, nearest))
	}
	sum, lost := twoSum(wide(mirrored(a)).Mul(wide(b)), wide(mirrored(c)))
	return o.result(mirrored(sum), mirrored(lost))
}

func isFinite(x emit.Value) emit.Value { return x.Abs().Less(math.Inf(1)) }

// fmaExcess returns a double with the sign of a * b + c - nearest. It works on fractions, which cannot underflow.
func fmaExcess(a, b, c, nearest emit.Value) emit.Value {
	x, xPower := a.Frexp()
	y, yPower := b.Frexp()
	z, zPower := c.Frexp()
	product := xPower.Add(yPower)
	scale := product.Unless(c.Differs(0), product.Max(zPower))
	const negligible = -200 // Of a term this far below the other, only the sign matters.
	factor := x.Ldexp(product.Sub(scale).Max(negligible))
	high := factor.Mul(y)
	terms := []emit.Value{factor.Apply("fma", y, high.Neg()), high, z.Ldexp(zPower.Sub(scale).Max(negligible)), nearest.Ldexp(scale.Neg()).Neg()}
	// Shewchuk's expansion: afterwards the terms do not overlap, and rise in size apart from zeros.
	for next := 2; next < len(terms); next++ {
		for i := range next {
			terms[next], terms[i] = twoSum(terms[next], terms[i])
		}
	}
	excess := terms[0]
	for _, term := range terms[1:] {
		excess = excess.Unless(term.Differs(0), term)
	}
	mayRound := a.Differs(0).And(b.Differs(0)).And(isFinite(a)).And(isFinite(b)).And(isFinite(c))
	return a.Like(0).Unless(mayRound, nearest.Neg().Unless(isFinite(nearest), excess))
}

// A double is precise enough to tell on which side of a float the quotient or the root of floats lies.
func (o *op) quotient(a, b emit.Value) emit.Value {
	switch {
	case o.inHardware():
		return a.Div(b)
	case a.Type == emit.F32:
		return o.result(wide(a).Div(wide(b)), 0)
	}
	x, xPower := a.Frexp()
	y, yPower := b.Frexp()
	nearest := a.Div(b)
	return o.corrected(nearest, nearest.Ldexp(yPower.Sub(xPower)).Neg().Apply("fma", y, x).Mul(y))
}

func (o *op) root() emit.Value {
	switch {
	case o.inHardware():
		return o.a.Apply("sqrt")
	case o.a.Type == emit.F32:
		return o.result(wide(o.a).Apply("sqrt"), 0)
	}
	_, power := o.a.Frexp()
	down, nearest := power.Shr(1).Neg(), o.a.Apply("sqrt")
	scaled := nearest.Ldexp(down)
	return o.corrected(nearest, scaled.Neg().Apply("fma", scaled, o.a.Ldexp(down.Shl(1))))
}
