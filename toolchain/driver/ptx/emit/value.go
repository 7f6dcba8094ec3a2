package emit

import (
	"fmt"
	"math"
	"strconv"
)

// A Value is a constant or the result of an instruction. Where a method takes `any`, that is a Value of the
// receiver's type or a Go number.
type Value struct {
	Type Type
	text string
	b    *Builder
}

// Value returns what the IR spells so.
func (b *Builder) Value(t Type, text string) Value { return Value{t, text, b} }

// Constant makes a value of an int, a uint64 or a float64, which the type must hold exactly if it is a float.
func (b *Builder) Constant(t Type, number any) Value {
	switch n := number.(type) {
	case Value:
		return n
	case float64:
		return b.Value(t, fmt.Sprintf("0x%016X", math.Float64bits(n)))
	case uint64:
		return b.Constant(t, int(n))
	case int:
		if t.Kind == Float {
			return b.Constant(t, float64(n))
		}
		unused := max(64-t.Bits, 0)
		return b.Value(t, strconv.Itoa(n<<unused>>unused))
	}
	panic(fmt.Sprintf("emit: no constant is made of a %T", number))
}

func (v Value) String() string { return v.Type.String() + " " + v.text }

// Like returns a constant of v's type.
func (v Value) Like(number any) Value { return v.b.Constant(v.Type, number) }

// Binary applies the instruction that LLVM spells so.
func (v Value) Binary(operation string, other any) Value {
	return v.b.Compute(v.Type, operation, v, ",", v.Like(other).text)
}

// Add returns v + other.
func (v Value) Add(other any) Value { return v.Binary(v.Type.pick("add", "add", "fadd"), other) }

// Sub returns v - other.
func (v Value) Sub(other any) Value { return v.Binary(v.Type.pick("sub", "sub", "fsub"), other) }

// Mul returns v * other.
func (v Value) Mul(other any) Value { return v.Binary(v.Type.pick("mul", "mul", "fmul"), other) }

// Div returns v / other.
func (v Value) Div(other any) Value { return v.Binary(v.Type.pick("udiv", "sdiv", "fdiv"), other) }

// And returns v & other.
func (v Value) And(other any) Value { return v.Binary("and", other) }

// Or returns v | other.
func (v Value) Or(other any) Value { return v.Binary("or", other) }

// Xor returns v ^ other.
func (v Value) Xor(other any) Value { return v.Binary("xor", other) }

// Not inverts each bit.
func (v Value) Not() Value { return v.Xor(-1) }

// Shl returns v << by, which is poison from the type's width on.
func (v Value) Shl(by any) Value { return v.Binary("shl", by) }

// Shr returns v >> by, which is poison from the type's width on.
func (v Value) Shr(by any) Value { return v.Binary(v.Type.pick("lshr", "ashr", ""), by) }

// Neg returns -v.
func (v Value) Neg() Value {
	if v.Type.Kind == Float {
		return v.b.Compute(v.Type, "fneg", v)
	}
	return v.Like(0).Sub(v)
}

// Apply calls an intrinsic that is overloaded on v's type, and returns that type.
func (v Value) Apply(intrinsic string, others ...Value) Value {
	return v.b.Call(v.Type, intrinsic+v.Type.suffix(), append([]Value{v}, others...)...)
}

// Abs returns the magnitude. The lowest integer is its own.
func (v Value) Abs() Value {
	if v.Type.Kind == Float {
		return v.Apply("fabs")
	}
	return v.Apply("abs", v.b.Constant(Bool, 0))
}

// Min returns the lesser of two.
func (v Value) Min(other any) Value {
	return v.Apply(v.Type.pick("umin", "smin", "minnum"), v.Like(other))
}

// Max returns the greater of two.
func (v Value) Max(other any) Value {
	return v.Apply(v.Type.pick("umax", "smax", "maxnum"), v.Like(other))
}

// LeadingZeros counts them, and gives the type's width for 0.
func (v Value) LeadingZeros() Value { return v.Apply("ctlz", v.b.Constant(Bool, 0)) }

// TrailingZeros counts them, and gives the type's width for 0.
func (v Value) TrailingZeros() Value { return v.Apply("cttz", v.b.Constant(Bool, 0)) }

// Overflowing applies "uadd" or "usub", and also tells whether that wrapped.
func (v Value) Overflowing(operation string, other Value) (result, wrapped Value) {
	pair := "{" + v.Type.String() + ", i1}"
	both := v.b.Compute(Void, v.b.call(pair, "@llvm."+operation+".with.overflow"+v.Type.suffix(), v, other))
	return both.Field(pair, 0, v.Type), both.Field(pair, 1, Bool)
}

// Frexp splits a float into a fraction of at least a half, and a power of two.
func (v Value) Frexp() (fraction, exponent Value) {
	pair := "{" + v.Type.String() + ", i32}"
	both := v.b.Compute(Void, v.b.call(pair, "@llvm.frexp"+v.Type.suffix()+".i32", v))
	return both.Field(pair, 0, v.Type), both.Field(pair, 1, S32)
}

// Ldexp multiplies a float by a power of two.
func (v Value) Ldexp(exponent Value) Value {
	return v.b.Call(v.Type, "ldexp"+v.Type.suffix()+".i32", v, exponent)
}

// Compare applies the predicate that LLVM spells so.
func (v Value) Compare(predicate string, other any) Value {
	return v.b.Compute(Bool, v.Type.pick("icmp", "icmp", "fcmp"), predicate, v, ",", v.Like(other).text)
}

// Order compares by "lt", "le", "gt" or "ge". A NaN gives false.
func (v Value) Order(relation string, other any) Value {
	return v.Compare(v.Type.pick("u", "s", "o")+relation, other)
}

// Less returns v < other.
func (v Value) Less(other any) Value { return v.Order("lt", other) }

// Greater returns v > other.
func (v Value) Greater(other any) Value { return v.Order("gt", other) }

// Equal returns v == other.
func (v Value) Equal(other any) Value { return v.Compare(v.Type.pick("eq", "eq", "oeq"), other) }

// Differs returns v != other.
func (v Value) Differs(other any) Value { return v.Compare(v.Type.pick("ne", "ne", "une"), other) }

// IsNaN tests a float.
func (v Value) IsNaN() Value { return v.Differs(v) }

// SignBit tests the top bit.
func (v Value) SignBit() Value { return v.As(S32.Sized(v.Type.Bits)).Less(0) }

// Unless returns v, or `instead` where the condition holds.
func (v Value) Unless(condition Value, instead any) Value {
	return v.b.Compute(v.Type, "select", condition, ",", v.Like(instead), ",", v)
}

func (v Value) cast(operation string, t Type) Value { return v.b.Compute(t, operation, v, "to", t) }

// As takes the same bits for another type, or the same address for another space.
func (v Value) As(t Type) Value {
	switch from := v.Type; {
	case from.String() == t.String():
		return v.b.Value(t, v.text)
	case from.Kind == Pointer && t.Kind == Pointer:
		return v.cast("addrspacecast", t)
	case from.Kind == Pointer:
		return v.cast("ptrtoint", t)
	case t.Kind == Pointer:
		return v.cast("inttoptr", t)
	}
	return v.cast("bitcast", t)
}

// To converts a number as C does, but that a float saturates on its way to an integer, and a NaN gives 0.
func (v Value) To(t Type) Value {
	switch from := v.Type; {
	case from.Kind == Float && t.Kind != Float:
		return v.b.Call(t, t.pick("fptoui.sat", "fptosi.sat", "")+t.suffix()+from.suffix(), v)
	case from.Kind != Float && t.Kind == Float:
		return v.cast(from.pick("uitofp", "sitofp", ""), t)
	case from.Bits < t.Bits:
		return v.cast(from.pick("zext", "sext", "fpext"), t)
	case from.Bits > t.Bits:
		return v.cast(from.pick("trunc", "trunc", "fptrunc"), t)
	}
	return v.As(t)
}

// Split cuts the bits into values of a type, the lowest first.
func (v Value) Split(t Type) []Value {
	parts := make([]Value, v.Type.Width()/t.Bits)
	if len(parts) == 1 {
		return []Value{v.As(t)}
	}
	vector := v.As(t.Times(len(parts)))
	for i := range parts {
		parts[i] = v.b.Compute(t, "extractelement", vector, ", i32", i)
	}
	return parts
}

// Join makes a vector of values of one type. One value is its own vector.
func Join(parts ...Value) Value {
	if len(parts) == 1 {
		return parts[0]
	}
	b := parts[0].b
	vector := b.Value(parts[0].Type.Times(len(parts)), "poison")
	for i, part := range parts {
		vector = b.Compute(vector.Type, "insertelement", vector, ",", part, ", i32", i)
	}
	return vector
}

// Field returns a member of v, which is of the structure type that LLVM spells so.
func (v Value) Field(structure string, index int, t Type) Value {
	return v.b.Compute(t, "extractvalue", structure, v.text, ",", index)
}

// Offset adds a number of bytes to a pointer.
func (v Value) Offset(bytes any) Value {
	return v.b.Compute(v.Type, "getelementptr i8,", v, ",", v.b.Constant(S64, bytes))
}

// Alignment spells the natural alignment of a type.
func Alignment(t Type) string { return ", align " + strconv.Itoa((t.Width()+7)/8) }

// Load reads through a pointer.
func (v Value) Load(t Type) Value { return v.b.Compute(t, "load", t, ",", v, Alignment(t)) }

// Store writes through a pointer.
func (v Value) Store(value Value) { v.b.Do("store", value, ",", v, Alignment(value.Type)) }
