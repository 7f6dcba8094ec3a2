package isa

import "github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"

func bitRows() []Row {
	return []Row{
		formula("and|or|xor.pred|"+untyped, "T T T", func(o *op) emit.Value { return o.a.Binary(o.in.Opcode, o.b) }),
		formula("not.pred|"+untyped, "T T", func(o *op) emit.Value { return o.a.Not() }),
		formula("cnot."+untyped, "T T", func(o *op) emit.Value { return o.a.Equal(0).To(o.a.Type) }),
		formula("lop3.b32", "T T T T imm", func(o *op) emit.Value { return o.logic(uint8(o.immediate(4))) }),
		formula("shl."+untyped, "T T u32", func(o *op) emit.Value { return shiftLeft(o.a, o.b) }),
		formula("shr."+untyped+"|"+integers, "T T u32", func(o *op) emit.Value { return shiftRight(o.a, o.b) }),
		formula("shf.l|r.clamp|wrap.b32", "T T T u32", (*op).funnel),
		formula("popc.b32|b64", "u32 T", func(o *op) emit.Value { return o.a.Apply("ctpop").To(emit.U32) }),
		formula("clz.b32|b64", "u32 T", func(o *op) emit.Value { return o.a.LeadingZeros().To(emit.U32) }),
		formula("brev.b32|b64", "T T", func(o *op) emit.Value { return o.a.Apply("bitreverse") }),
		formula("bfind.shiftamt?."+wholeWords, "u32 T", (*op).findTop),
		formula("fns.b32", "T T u32 s32", (*op).findNth),
		formula("bfe."+wholeWords, "T T u32 u32", (*op).extractField),
		formula("bfi.b32|b64", "T T T u32 u32", func(o *op) emit.Value {
			at := o.fieldOperand(o.c)
			mask := shiftLeft(lowBits(o.a, o.fieldOperand(o.d)), at)
			return shiftLeft(o.a, at).And(mask).Or(o.b.And(mask.Not()))
		}),
		formula("bmsk.clamp|wrap.b32", "T u32 u32", func(o *op) emit.Value {
			return shiftLeft(lowBits(o.a, o.wrapped(o.b)), o.wrapped(o.a))
		}),
		formula("szext.clamp|wrap.u32|s32", "T T u32", func(o *op) emit.Value { return extend(o.a, o.wrapped(o.b)) }),
		formula("prmt.b32.f4e|b4e|rc8|ecl|ecr|rc16?", "T T T T", (*op).permute),
	}
}

// PTX's shifts go on past the width of their type.
func shiftLeft(value, by emit.Value) emit.Value {
	return value.Shl(by.To(value.Type)).Unless(by.Greater(value.Type.Bits-1), 0)
}

func shiftRight(value, by emit.Value) emit.Value {
	if value.Type.Kind == emit.Signed {
		return value.Shr(by.Min(value.Type.Bits - 1).To(value.Type))
	}
	return value.Shr(by.To(value.Type)).Unless(by.Greater(value.Type.Bits-1), 0)
}

// lowBits returns a mask of the type of `like`.
func lowBits(like, count emit.Value) emit.Value { return shiftLeft(like.Like(-1), count).Not() }

// extend keeps the lowest bits, and fills the rest as the type's signedness says.
func extend(value, count emit.Value) emit.Value {
	if value.Type.Kind == emit.Unsigned {
		return value.And(lowBits(value, count))
	}
	unused := count.Like(value.Type.Bits).Sub(count.Min(value.Type.Bits)).To(value.Type)
	return value.Shl(unused).Shr(unused).Unless(count.Equal(0), 0)
}

func (o *op) wrapped(count emit.Value) emit.Value {
	if o.has("wrap") {
		return count.And(31)
	}
	return count
}

// fieldOperand returns the part of a position or a length that counts.
func (o *op) fieldOperand(operand emit.Value) emit.Value {
	if o.a.Type.Bits == 64 {
		return operand
	}
	return operand.And(255)
}

func (o *op) extractField() emit.Value {
	return extend(shiftRight(o.a, o.fieldOperand(o.b)), o.fieldOperand(o.c))
}

func (o *op) funnel() emit.Value {
	shifted, whole := o.b.Apply("fshr", o.a, o.c), o.b
	if o.has("l") {
		shifted, whole = o.b.Apply("fshl", o.a, o.c), o.a
	}
	if o.has("wrap") {
		return shifted
	}
	return shifted.Unless(o.c.Greater(31), whole)
}

func (o *op) findTop() emit.Value {
	value, last := o.a, o.a.Type.Bits-1
	if value.Type.Kind == emit.Signed {
		value = value.Xor(value.Shr(last))
	}
	result := value.LeadingZeros().To(emit.U32)
	if !o.has("shiftamt") {
		result = result.Like(last).Sub(result)
	}
	return result.Unless(value.Equal(0), -1)
}

// findNth looks for set bit number |c| of a, from bit b upwards or downwards.
func (o *op) findNth() emit.Value {
	down := o.c.Less(0)
	start := o.b.Unless(down, o.b.Like(31).Sub(o.b))
	left := o.Hold(o.a.Unless(down, o.a.Apply("bitreverse")).And(lowBits(o.a, start).Not()))
	skipped := o.c.Abs().As(emit.U32).Min(33).Max(1).Sub(1)
	o.If(skipped.Differs(0), func() {
		o.Count(skipped, func(emit.Value) { left.Set(left.Get().And(left.Get().Sub(1))) })
	})
	found := left.Get().TrailingZeros()
	missing := left.Get().Equal(0).Or(o.c.Equal(0).And(found.Differs(start)))
	return found.Unless(down, found.Like(31).Sub(found)).Unless(missing, -1)
}

// The modes of prmt, as the four selectors among which c chooses.
var permutations = map[string]uint64{
	"f4e": 0x6543_5432_4321_3210, "b4e": 0x0123_7012_6701_5670, "rc8": 0x3333_2222_1111_0000,
	"ecl": 0x3333_3222_3211_3210, "ecr": 0x3210_2210_1110_0000, "rc16": 0x3232_1010_3232_1010,
}

// permute is written so that a constant selector folds to one v_perm_b32.
func (o *op) permute() emit.Value {
	selector := o.c.And(0xffff)
	if mode := o.among("f4e|b4e|rc8|ecl|ecr|rc16"); mode != "" {
		selector = o.Constant(emit.U64, permutations[mode]).Shr(o.c.And(3).Shl(4).To(emit.U64)).To(emit.U32).And(0x7777)
	}
	selector = selector.Or(selector.Shl(8)).And(0x00ff00ff)
	selector = selector.Or(selector.Shl(4))
	bytes := o.Call(emit.U32, "amdgcn.perm", o.b, o.a, selector.And(0x07070707))
	wantsSign, signs := selector.Shr(3).And(0x01010101).Mul(255), bytes.Shr(7).And(0x01010101).Mul(255)
	return bytes.And(wantsSign.Not()).Or(signs.And(wantsSign))
}
