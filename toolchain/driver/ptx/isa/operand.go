package isa

import (
	"math"
	"strconv"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"
	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/syntax"
)

const sink = "_"

// read returns the value of an operand whose type has one lane.
func (o *op) read(i int, t dataType) emit.Value { return t.decode(o.bits(o.in.Operands[i], t)) }

// write sets an operand to the lanes of a type.
func (o *op) write(i int, t dataType, lanes ...emit.Value) {
	destination := o.in.Operands[i]
	if pair, ok := destination.(syntax.Pair); ok && o.second.Type == emit.Bool {
		o.set(pair[1], pred, o.second)
		destination = pair[0]
	}
	o.set(destination, t, t.pack(lanes...))
}

// immediate returns an operand that has to be a constant.
func (o *op) immediate(i int) uint64 {
	n, ok := o.in.Operands[i].(syntax.Integer)
	if !ok {
		o.fail("operand %d is not a constant", i+1)
	}
	return n.Bits
}

// elements returns those of an operand that is a vector. A single one needs no braces.
func (o *op) elements(i, count int) syntax.Vector {
	elements := syntax.Vector{o.in.Operands[i]}
	switch operand := o.in.Operands[i].(type) {
	case syntax.Vector:
		elements = operand
	case syntax.Name:
		if d, _ := o.function.declaration(operand.Text); d.Elements > 0 {
			elements = nil
			for _, element := range elementNames[:d.Elements] {
				elements = append(elements, syntax.Name{Text: operand.Text + "." + string(element)})
			}
		}
	}
	if count > 0 && len(elements) != count {
		o.fail("operand %d has %d elements, where %d are expected", i+1, len(elements), count)
	}
	return elements
}

// readVector returns the bits of each element.
func (o *op) readVector(i, count int, t dataType) []emit.Value {
	var values []emit.Value
	for _, element := range o.elements(i, count) {
		values = append(values, o.bits(element, t))
	}
	return values
}

// writeVector sets the bits of each element.
func (o *op) writeVector(i int, t dataType, values []emit.Value) {
	for k, element := range o.elements(i, len(values)) {
		o.set(element, t, values[k])
	}
}

// vectorLength is that of the modifier .v2, .v4 or .v8.
func (o *op) vectorLength() int {
	if modifier := o.which("v2", "v4", "v8"); modifier != "" {
		return int(modifier[1] - '0')
	}
	return 1
}

// bits returns a scalar as an unsigned integer of a type's width. Of a wider register, those are the lowest.
func (o *op) bits(operand syntax.Operand, t dataType) emit.Value {
	raw := emit.Type{Bits: t.width()}
	switch operand := operand.(type) {
	case syntax.Name:
		value := o.named(operand.Text)
		if value.Type.Bits < raw.Bits || (value.Type == emit.Bool) != (t == pred) {
			o.fail("%s has %d bits, where %d are expected", operand.Text, value.Type.Bits, raw.Bits)
		}
		if operand.Negated || operand.Inverted && t != pred {
			o.fail("%s cannot be negated", operand.Text)
		}
		if operand.Inverted {
			return value.Not()
		}
		return value.To(raw)
	case syntax.Integer:
		switch {
		case t == pred:
			return o.Constant(raw, min(operand.Bits, 1))
		case t.isFloat() && t.bits > 16:
			return o.bits(syntax.Float{Bits: math.Float64bits(float64(int64(operand.Bits)))}, t)
		}
		return o.Constant(raw, operand.Bits)
	case syntax.Float:
		switch {
		case t.bits == 32 && operand.Single:
			return o.Constant(raw, operand.Bits)
		case t.bits == 32:
			return o.Constant(raw, uint64(math.Float32bits(float32(operand.Value()))))
		case t.bits == 64:
			return o.Constant(raw, math.Float64bits(operand.Value()))
		}
	}
	o.fail("an operand is not a register or a constant of %d bits", raw.Bits)
	return emit.Value{}
}

// set writes bits to a register. A wider one gets them extended as the type says.
func (o *op) set(operand syntax.Operand, t dataType, bits emit.Value) {
	name, ok := operand.(syntax.Name)
	if !ok || name.Inverted || name.Negated {
		o.fail("a destination is not a register")
	}
	if name.Text == sink {
		return
	}
	register := o.register(name.Text)
	if register.Type.Bits < bits.Type.Bits || (register.Type == emit.Bool) != (t == pred) {
		o.fail("%s has %d bits, where %d are expected", name.Text, register.Type.Bits, bits.Type.Bits)
	}
	if t.value.Kind == emit.Signed {
		bits = bits.As(emit.S32.Sized(bits.Type.Bits))
	}
	register.Set(bits.To(register.Type))
}

// named reads a register, which may be a special one.
func (o *op) named(name string) emit.Value {
	if register, ok := o.lookUp(name); ok {
		return register.Get()
	}
	if read := specialRegister(name); read != nil {
		return read(o)
	}
	return o.register(name).Get()
}

func (o *op) lookUp(name string) (emit.Variable, bool) {
	if n, err := strconv.Atoi(name[1:]); err == nil && name[0] == '%' && n < len(o.operands) {
		return o.operands[n], true
	}
	return o.function.register(o.Builder, name)
}

func (o *op) register(name string) emit.Variable {
	register, ok := o.lookUp(name)
	switch {
	case ok:
	case strings.HasPrefix(name, "%"):
		o.fail("%s is neither declared in this function, nor one of the special registers that rules_hip translates", name)
	default:
		o.fail("%s is not a register that this function declares. If it is a variable, pass its address as an operand", name)
	}
	return register
}
