package isa

import (
	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"
	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/syntax"
)

func controlRows() []Row {
	return []Row{
		action("mov.v2|v4?.pred|b128|"+selectable, 2, 2, (*op).move),
		action("bra.uni?", 1, 1, func(o *op) {
			name, _ := o.in.Operands[0].(syntax.Name)
			label, ok := o.function.label(syntax.Label(name.Text))
			if !ok {
				o.fail("%s is not a label of the same asm statement", name.Text)
			}
			o.end("br label", label)
		}),
		action("exit", 0, 0, func(o *op) {
			if !o.function.IsKernel {
				o.fail("a thread cannot end inside a device function. Return to the kernel, and from it")
			}
			o.end("ret void")
		}),
		action("trap", 0, 0, func(o *op) { o.Call(emit.Void, "trap") }),
		action("brkpt", 0, 0, func(o *op) { o.Call(emit.Void, "debugtrap") }),
		action("nanosleep.u32", 1, 1, func(o *op) {
			const step, longest = 64, 1_000_000
			o.Count(o.read(0, u32).Min(longest).Div(step), func(emit.Value) { o.pause() })
		}),
		// Kernels of a stream never overlap here, so there is nothing to start early or to wait for.
		action("griddepcontrol.launch_dependents|wait", 0, 0, func(*op) {}),
	}
}

// end ends the block. What follows can only be reached through a label.
func (o *op) end(terminator ...any) {
	o.Do(terminator...)
	o.Start(o.Name())
}

// pause sleeps for 64 clock cycles.
func (o *op) pause() { o.Call(emit.Void, "amdgcn.s.sleep", o.number(emit.U32, 1)) }

// move also packs the elements of a vector into a scalar, and unpacks them.
func (o *op) move() {
	t, length := o.types[0], o.vectorLength()
	part := func(count int) dataType {
		if count == 1 {
			return t
		}
		if count != 2 && count != 4 || t.bits < 8*count {
			o.fail("%d bits cannot be cut into %d elements", t.bits, count)
		}
		return integer("", emit.Unsigned, t.bits/count, 1)
	}
	if length > 1 {
		o.writeVector(0, t, o.readVector(1, length, t))
		return
	}
	to, from := part(len(o.elements(0, 0))), part(len(o.elements(1, 0)))
	o.writeVector(0, to, from.pack(o.readVector(1, 0, from)...).Split(emit.Type{Bits: to.bits}))
}
