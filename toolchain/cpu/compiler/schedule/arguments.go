package schedule

import (
	"fmt"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// arguments is the code that reads a kernel's arguments from the launch's array of pointers.
type arguments struct {
	code      []*ir.Instruction
	values    []ir.Tokens // To pass to the kernel.
	layouts   []ir.Layout
	inMemory  map[string]bool // The pointers to those that are passed by reference.
	invariant string          // The node for !invariant.load.
}

func loadArguments(m *ir.Module, kernel *ir.Function) (*arguments, error) {
	a := &arguments{inMemory: map[string]bool{}, invariant: m.AddNode("!{}")}
	load := func(parts ...any) { a.code = append(a.code, ir.Build(parts...).Attach("!invariant.load", a.invariant)) }
	a.code = append(a.code, ir.Build("%arguments = call ptr", primitive.Pointer, "(i32", abi.PointerArguments, ")"))
	for i, parameter := range kernel.Parameters {
		name, entry := parameter.Last(), fmt.Sprintf("%%arguments.%d", i)
		a.code = append(a.code, ir.Build(entry, "= getelementptr inbounds ptr, ptr %arguments, i64", i))
		layout, err := m.LayoutOf(parameter.Type())
		if contents := parameter.Group("byref"); contents != nil {
			layout, err = m.StorageOf(contents, parameter)
			a.inMemory[name] = true
			load(name, "= load ptr, ptr", entry)
		} else {
			load(entry+".address = load ptr, ptr", entry)
			load(name, "= load", parameter.Type(), ", ptr", entry+".address, align 1")
		}
		if err != nil {
			return nil, fmt.Errorf("argument %d: %w", i+1, err)
		}
		a.values, a.layouts = append(a.values, parameter), append(a.layouts, layout)
	}
	return a, nil
}

// inline makes the kernel read its own arguments. Reads of those in memory are marked as invariant, which
// lets a region repeat them instead of keeping the values for each lane.
func (a *arguments) inline(kernel *ir.Function) {
	for in := range kernel.Instructions() {
		switch op := in.Op(); {
		case op == "getelementptr" && a.inMemory[in.Operands()[1].Last()]:
			a.inMemory[in.Result] = true
		case op == "load" && !primitive.MayPoll(in) && a.inMemory[in.Operands()[1].Last()]:
			in.Attach("!invariant.load", a.invariant)
		}
	}
	kernel.Parameters = nil
	kernel.Blocks[0].Instructions = append(a.code, kernel.Blocks[0].Instructions...)
}
