// Package emit writes LLVM IR in place of an instruction, through values that know their type and signedness.
package emit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// A Module hands out names that are new to a module of IR, and declares what the new code uses.
type Module struct {
	*ir.Module
	names    int
	declared map[string]bool
}

// NewModule prepares to add code to m.
func NewModule(m *ir.Module) *Module { return &Module{Module: m, declared: map[string]bool{}} }

// Name returns a new name for a value or a block.
func (m *Module) Name() string {
	m.names++
	return "%ptx." + strconv.Itoa(m.names)
}

func (m *Module) isNew(name string) bool {
	known := m.declared[name]
	m.declared[name] = true
	return !known
}

// A Builder collects the code that takes the place of one instruction, and has its source location.
type Builder struct {
	*Module
	at      *ir.Instruction
	allocas []*ir.Instruction
	blocks  []*ir.Block // The first continues the instruction's own, and has no label.
}

// Replace starts the code for an instruction.
func (m *Module) Replace(in *ir.Instruction) *Builder {
	return &Builder{Module: m, at: in, blocks: []*ir.Block{{}}}
}

// Splice puts the code of each builder in place of its instruction.
func Splice(f *ir.Function, builders []*Builder) {
	code := map[*ir.Instruction]*Builder{}
	var allocas []*ir.Instruction
	for _, b := range builders {
		code[b.at], allocas = b, append(allocas, b.allocas...)
	}
	var blocks []*ir.Block
	ends := map[string]string{}
	for _, whole := range f.Blocks {
		last := &ir.Block{Label: whole.Label}
		blocks = append(blocks, last)
		for _, in := range whole.Instructions {
			if b := code[in]; b == nil {
				last.Instructions = append(last.Instructions, in)
			} else {
				last.Instructions = append(last.Instructions, b.blocks[0].Instructions...)
				blocks = append(blocks, b.blocks[1:]...)
				last = blocks[len(blocks)-1]
			}
		}
		ends[whole.Label] = last.Label
	}
	f.Blocks = blocks
	f.Blocks[0].Instructions = append(allocas, f.Blocks[0].Instructions...)
	for _, block := range f.Blocks {
		for _, phi := range block.Phis() {
			for _, incoming := range phi.Incoming() {
				if end, ok := ends[incoming.From]; ok {
					phi.Replace(incoming.From, end)
				}
			}
		}
	}
}

// Prepend puts the code of a builder at the start of a function, and leaves its instruction in place.
func Prepend(f *ir.Function, b *Builder) {
	// An alloca has a fixed place on the stack only while it is in the first block.
	entry, after := f.Blocks[0], 0
	for i, in := range entry.Instructions {
		if in.Op() == "alloca" {
			after = i + 1
		}
	}
	b.at = entry.Instructions[after]
	b.Add(b.at)
	Splice(f, []*Builder{b})
}

// Add appends an instruction as it is.
func (b *Builder) Add(in *ir.Instruction) {
	last := b.blocks[len(b.blocks)-1]
	last.Instructions = append(last.Instructions, in)
}

// Do appends an instruction made of what ir.Join takes. A Value is written with its type.
func (b *Builder) Do(parts ...any) { b.Add(ir.Build(parts...).At(b.at)) }

// Compute appends an instruction that has a result.
func (b *Builder) Compute(t Type, parts ...any) Value {
	name := b.Name()
	b.Do(slices.Concat([]any{name, "="}, parts)...)
	return b.Value(t, name)
}

// Call calls an intrinsic, which is named without its `llvm.`.
func (b *Builder) Call(result Type, intrinsic string, arguments ...Value) Value {
	call := b.call(result.String(), "@llvm."+intrinsic, arguments...)
	if result == Void {
		b.Do(call)
		return Value{}
	}
	return b.Compute(result, call)
}

// Mark calls a function that only a later pass reads.
func (b *Builder) Mark(name string, arguments ...Value) { b.Do(b.call("void", name, arguments...)) }

func (b *Builder) call(result, name string, arguments ...Value) ir.Tokens {
	var types, values []string
	for _, argument := range arguments {
		types, values = append(types, argument.Type.String()), append(values, argument.String())
	}
	if b.isNew(name) {
		b.Declare(result, name, "(", strings.Join(types, ","), ")")
	}
	return ir.Join("call", result, name, "(", strings.Join(values, ","), ")")
}

// SharedVariable returns the address of a variable in shared memory. Files that are linked have one between them.
func (b *Builder) SharedVariable(name string, bytes int) Value {
	if b.isNew(name) {
		b.Define(name, "linkonce_odr hidden addrspace(3) global [", bytes, "x i8] undef, align 8")
	}
	return b.Value(Shared, name)
}

// Start begins a block. The one before must have ended.
func (b *Builder) Start(label string) { b.blocks = append(b.blocks, &ir.Block{Label: label}) }

// Reach ends the block with a jump to the next, which has the label.
func (b *Builder) Reach(label string) {
	b.Do("br label", label)
	b.Start(label)
}

// If runs `then` where the condition holds.
func (b *Builder) If(condition Value, then func()) { b.IfElse(condition, then, func() {}) }

// IfElse runs one of two pieces of code.
func (b *Builder) IfElse(condition Value, then, otherwise func()) {
	yes, no, end := b.Name(), b.Name(), b.Name()
	b.Do("br", condition, ", label", yes, ", label", no)
	b.Start(yes)
	then()
	b.Do("br label", end)
	b.Start(no)
	otherwise()
	b.Reach(end)
}

// Repeat runs the body, and runs it again for as long as it returns true.
func (b *Builder) Repeat(body func() Value) {
	start, end := b.Name(), b.Name()
	b.Reach(start)
	b.Do("br", body(), ", label", start, ", label", end)
	b.Start(end)
}

// Count runs the body with each number below the limit, and at least with 0.
func (b *Builder) Count(limit any, body func(Value)) {
	index := b.Hold(b.Constant(U32, 0))
	b.Repeat(func() Value {
		body(index.Get())
		index.Set(index.Get().Add(1))
		return index.Get().Less(limit)
	})
}

// A Variable is a place on the stack, which LLVM makes a register of. Later builders of the function may use it.
type Variable struct {
	Type    Type
	address Value
}

// Variable makes a variable that holds zero when the function starts.
func (b *Builder) Variable(t Type) Variable {
	address := b.Value(Private, b.Name())
	b.allocas = append(b.allocas,
		ir.Build(address.text, "= alloca", t, ", addrspace(5)"),
		ir.Build("store", t, "zeroinitializer,", address))
	return Variable{t, address}
}

// Hold makes a variable and sets it.
func (b *Builder) Hold(value Value) Variable {
	v := b.Variable(value.Type)
	v.Set(value)
	return v
}

// In returns the variable for use in another builder.
func (v Variable) In(b *Builder) Variable { return Variable{v.Type, b.Value(Private, v.address.text)} }

// Get reads the variable.
func (v Variable) Get() Value { return v.address.Load(v.Type) }

// Set writes the variable.
func (v Variable) Set(value Value) { v.address.Store(value) }

// Fence orders memory accesses. The scope is one of AMD's, or "" for the system.
func (b *Builder) Fence(scope, order string) { b.Do("fence", Scope(scope), order) }

// Scope spells the scope of an atomic operation.
func Scope(scope string) string { return fmt.Sprintf("syncscope(%q)", scope) }
