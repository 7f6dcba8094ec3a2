package isa

import "github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"

// A dataType is one of PTX's types.
type dataType struct {
	name string
	// value is what definitions compute with. For bfloat16 and tf32 it is a float, whose top bits those are.
	value emit.Type
	bits  int // Of one lane.
	lanes int
}

func (t dataType) width() int { return t.bits * t.lanes }

func (t dataType) isFloat() bool { return t.value.Kind == emit.Float }

func (t dataType) isBrainFloat() bool { return t.bits == 16 && t.value == emit.F32 }

func integer(name string, kind emit.Kind, bits, lanes int) dataType {
	return dataType{name, emit.Type{Kind: kind, Bits: bits}, bits, lanes}
}

var (
	pred = integer("pred", emit.Unsigned, 1, 1)
	u32  = integer("u32", emit.Unsigned, 32, 1)
	u64  = integer("u64", emit.Unsigned, 64, 1)
	f16  = dataType{"f16", emit.F16, 16, 1}
	bf16 = dataType{"bf16", emit.F32, 16, 1}
	f32  = dataType{"f32", emit.F32, 32, 1}
)

var dataTypes = byName(
	pred, u32, u64, f16, bf16, f32,
	dataType{"f64", emit.F64, 64, 1}, dataType{"tf32", emit.F32, 32, 1},
	dataType{"f16x2", emit.F16, 16, 2}, dataType{"bf16x2", emit.F32, 16, 2},
	integer("b1", emit.Unsigned, 1, 1), integer("b8", emit.Unsigned, 8, 1), integer("b16", emit.Unsigned, 16, 1),
	integer("b32", emit.Unsigned, 32, 1), integer("b64", emit.Unsigned, 64, 1), integer("b128", emit.Unsigned, 128, 1),
	integer("u2", emit.Unsigned, 2, 1), integer("u4", emit.Unsigned, 4, 1), integer("u8", emit.Unsigned, 8, 1),
	integer("u16", emit.Unsigned, 16, 1), integer("u16x2", emit.Unsigned, 16, 2),
	integer("s2", emit.Signed, 2, 1), integer("s4", emit.Signed, 4, 1), integer("s8", emit.Signed, 8, 1),
	integer("s16", emit.Signed, 16, 1), integer("s32", emit.Signed, 32, 1), integer("s64", emit.Signed, 64, 1),
	integer("s16x2", emit.Signed, 16, 2),
	integer("e4m3x2", emit.Unsigned, 8, 2), integer("e5m2x2", emit.Unsigned, 8, 2),
)

func byName(types ...dataType) map[string]dataType {
	all := map[string]dataType{}
	for _, t := range types {
		all[t.name] = t
	}
	return all
}

// decode makes a value of the bits of one lane.
func (t dataType) decode(bits emit.Value) emit.Value {
	if t.isBrainFloat() {
		bits = bits.To(emit.U32).Shl(16)
	}
	return bits.As(t.value)
}

// encode is the inverse of decode. It does not round.
func (t dataType) encode(value emit.Value) emit.Value {
	if t.isBrainFloat() && value.Type == emit.F32 {
		return value.As(emit.U32).Shr(16).To(emit.U16)
	}
	return value.As(value.Type.Raw())
}

// unpack returns the lanes of the type that some bits hold, the lowest first.
func (t dataType) unpack(bits emit.Value) []emit.Value {
	lanes := bits.Split(emit.Type{Bits: t.bits})
	for i, lane := range lanes {
		lanes[i] = t.decode(lane)
	}
	return lanes
}

// pack is the inverse of unpack.
func (t dataType) pack(lanes ...emit.Value) emit.Value {
	encoded := make([]emit.Value, len(lanes))
	for i, lane := range lanes {
		encoded[i] = t.encode(lane)
	}
	joined := emit.Join(encoded...)
	return joined.As(joined.Type.Raw())
}

// Groups of types, for patterns.
const (
	integers   = "u16|u32|u64|s16|s32|s64"
	wholeWords = "u32|u64|s32|s64"
	untyped    = "b16|b32|b64"
	halves     = "f16|f16x2"
	brains     = "bf16|bf16x2"
)
