package isa

import (
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"
)

func atomicRows() []Row {
	const where = "." + scopes + "?.global|" + sharedSpace + "?."
	rows := []Row{
		action("atom.relaxed|acquire|release|acq_rel?"+where+"exch."+hint+"?.b32|b64", 3, 4, (*op).atomic),
		action("atom.relaxed|acquire|release|acq_rel?"+where+"cas."+untyped, 4, 4, func(o *op) {
			t := o.types[0]
			old, _ := compareAndSwap(o.Builder, o.address(1, o.space()), o.read(2, t), o.read(3, t), o.ordering())
			o.write(0, t, old)
		}),
	}
	for _, operation := range []string{
		"and|or|xor." + hint + "?.b32|b64",
		"inc|dec." + hint + "?.u32",
		"add|min|max." + hint + "?." + wholeWords,
		"add." + hint + "?.v2|v4?.f32|f64",
		"add.noftz." + hint + "?.v2|v4|v8?." + halves + "|" + brains,
	} {
		rows = append(rows,
			action("atom.relaxed|acquire|release|acq_rel?"+where+operation, 3, 4, (*op).atomic),
			action("red.relaxed|release?"+where+operation, 2, 3, (*op).atomic))
	}
	return append(rows,
		action("fence.sc|acq_rel|acquire|release?."+scopes, 0, 0, func(o *op) {
			if o.has("sc", "acquire", "release") {
				o.Fence(o.scope(), o.order())
			} else {
				o.Fence(o.scope(), "acq_rel")
			}
		}),
		action("membar.cta|gl|sys", 0, 0, func(o *op) { o.Fence(o.scope(), "seq_cst") }),
	)
}

func (o *op) scope() string {
	switch {
	case o.has("cta"):
		return "workgroup"
	case o.has("sys"):
		return ""
	}
	return "agent"
}

func (o *op) order() string {
	switch order := o.which("sc", "acquire", "release", "acq_rel"); order {
	case "":
		return "monotonic"
	case "sc":
		return "seq_cst"
	default:
		return order
	}
}

// ordering spells the scope and the order of an atomic access.
func (o *op) ordering() string { return emit.Scope(o.scope()) + " " + o.order() }

// atomic is atom and red. Each element of a vector is atomic on its own.
func (o *op) atomic() {
	t, at := o.types[0], 0
	if o.is("atom") {
		at = 1
	}
	address, values := o.address(at, o.space()), o.readVector(at+1, o.vectorLength(), t)
	for i, value := range values {
		values[i] = o.readModifyWrite(address.Offset(i*t.width()/8), value)
	}
	if o.is("atom") {
		o.writeVector(0, t, values)
	}
}

func (o *op) readModifyWrite(address, value emit.Value) emit.Value {
	t, operation := o.types[0], o.among("and|or|xor|add|min|max|inc|dec|exch")
	switch {
	case t.bits == 64 && t.isFloat(), t == f32 && address.Type == emit.Shared:
		operation, value = "fadd", value.As(t.value)
	case t.isFloat():
		return update(o.Builder, address, value.Type, o.ordering(), func(old emit.Value) emit.Value { return o.atomicSum(address, old, value) })
	case operation == "exch":
		operation = "xchg"
	case operation == "inc" || operation == "dec":
		operation = "u" + operation + "_wrap"
	case t.value.Kind == emit.Unsigned && o.has("min", "max"):
		operation = "u" + operation
	}
	return o.Compute(value.Type, "atomicrmw", operation, address, ",", value, o.ordering(), emit.Alignment(value.Type)).As(value.Type.Raw())
}

// atomicSum adds the bits of floats. NVIDIA flushes subnormal f32 values in global memory, and not in shared memory.
func (o *op) atomicSum(address, old, value emit.Value) emit.Value {
	t := o.types[0]
	flushed := func(x emit.Value) emit.Value {
		if t != f32 {
			return x
		}
		tiny := x.Abs().Less(leastNormal(x.Type))
		if address.Type == emit.Generic {
			tiny = tiny.And(o.isIn("shared", address).Not())
		}
		return zeroWhere(tiny, x)
	}
	sums, addends := t.unpack(old), t.unpack(value)
	for i := range sums {
		sums[i] = flushed(narrow("rn", t, flushed(sums[i]).Add(flushed(addends[i])), 0))
	}
	return t.pack(sums...)
}

func compareAndSwap(b *emit.Builder, address, expected, desired emit.Value, ordering string) (old, swapped emit.Value) {
	failure := "monotonic"
	if strings.Contains(ordering, " acq") {
		failure = "acquire"
	}
	pair := "{" + expected.Type.String() + ", i1}"
	both := b.Compute(emit.Void, "cmpxchg", address, ",", expected, ",", desired, ordering, failure, emit.Alignment(expected.Type))
	return both.Field(pair, 0, expected.Type), both.Field(pair, 1, emit.Bool)
}

// update atomically replaces an integer by a function of it, and returns what it was.
func update(b *emit.Builder, address emit.Value, t emit.Type, ordering string, change func(emit.Value) emit.Value) emit.Value {
	seen := b.Hold(b.Compute(t, "load atomic", t, ",", address, emit.Scope("agent"), "monotonic", emit.Alignment(t)))
	b.Repeat(func() emit.Value {
		old, swapped := compareAndSwap(b, address, seen.Get(), change(seen.Get()), ordering)
		seen.Set(old)
		return swapped.Not()
	})
	return seen.Get()
}
