package emit

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// A Kind says what the bits of a value mean.
type Kind int

// The kinds.
const (
	Unsigned Kind = iota
	Signed
	Float
	Pointer
)

// A Type is one of LLVM's, and for an integer its signedness.
type Type struct {
	Kind  Kind
	Bits  int // Of one element.
	Count int // 0 unless it is a vector.
	Space int // AMD's number for a pointer's address space.
}

// The types that have a name.
var (
	Void = Type{}
	Bool = Type{Bits: 1}
	U8   = Type{Bits: 8}
	U16  = Type{Bits: 16}
	U32  = Type{Bits: 32}
	U64  = Type{Bits: 64}
	S32  = Type{Kind: Signed, Bits: 32}
	S64  = Type{Kind: Signed, Bits: 64}
	F16  = Type{Kind: Float, Bits: 16}
	F32  = Type{Kind: Float, Bits: 32}
	F64  = Type{Kind: Float, Bits: 64}

	Generic  = Type{Kind: Pointer, Bits: 64}
	Global   = Type{Kind: Pointer, Bits: 64, Space: 1}
	Shared   = Type{Kind: Pointer, Bits: 32, Space: 3}
	ReadOnly = Type{Kind: Pointer, Bits: 64, Space: 4}
	Private  = Type{Kind: Pointer, Bits: 32, Space: 5}
)

// Width returns the number of bits in all elements.
func (t Type) Width() int { return t.Bits * max(t.Count, 1) }

// Raw returns the unsigned integer of the same width.
func (t Type) Raw() Type { return Type{Bits: t.Width()} }

// Sized returns the type of the same kind with other bits.
func (t Type) Sized(bits int) Type { return Type{Kind: t.Kind, Bits: bits} }

// Times returns the vector of count elements, or the type itself for 1.
func (t Type) Times(count int) Type {
	if count > 1 {
		t.Count = count
	}
	return t
}

var floatNames = map[int]string{16: "half", 32: "float", 64: "double"}

func (t Type) String() string {
	switch {
	case t == Void:
		return "void"
	case t.Count > 0:
		return fmt.Sprintf("<%d x %s>", t.Count, t.Sized(t.Bits))
	case t.Kind == Pointer && t.Space == 0:
		return "ptr"
	case t.Kind == Pointer:
		return fmt.Sprintf("ptr addrspace(%d)", t.Space)
	case t.Kind == Float:
		return floatNames[t.Bits]
	}
	return "i" + strconv.Itoa(t.Bits)
}

// ParseType reads a number, a vector of numbers or a pointer.
func ParseType(tokens ir.Tokens) (Type, bool) {
	for _, t := range []Type{Bool, U8, U16, U32, U64, {Bits: 128}, F16, F32, F64, Generic, Global, Shared, ReadOnly, Private} {
		if tokens[0] == "<" && t.Kind != Pointer {
			t.Count, _ = strconv.Atoi(tokens[1])
		}
		if slices.Equal(tokens, ir.Join(t)) {
			return t, true
		}
	}
	return Void, false
}

// suffix is what an overloaded intrinsic has in its name.
func (t Type) suffix() string { return t.pick(".i", ".i", ".f") + strconv.Itoa(t.Bits) }

func (t Type) pick(unsigned, signed, float string) string {
	return [...]string{Unsigned: unsigned, Signed: signed, Float: float, Pointer: unsigned}[t.Kind]
}
