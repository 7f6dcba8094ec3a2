// Package manifest writes the structures of toolchain/cpu/abi, through which a device object describes itself.
package manifest

import (
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

const magic = 0x3155504350494801

// A Module is what a device object holds.
type Module struct {
	WaveSize int
	X86Level int
	// Symbols are the names by which host objects refer to the module.
	Symbols []string
	// Handles are their names for a pointer, null at first, in which they keep the runtime's handle.
	Handles   []string
	Kernels   []Kernel
	Variables []Variable
	Sites     []Site
}

// A Kernel holds the fields of both Kernel and KernelCode.
type Kernel struct {
	Name                   string
	Arguments              []ir.Layout
	MaxThreads             int
	StaticSharedBytes      int
	Shared                 []SharedVariable
	SharedExtent           int
	Entry                  int
	SlotBytes, LocalBytes  int
	Threaded, Waits, Spins bool
}

// A SharedVariable is a range of a block's shared memory.
type SharedVariable struct{ Offset, Size int }

// A Variable is a global that the host can name.
type Variable struct {
	Global string
	Size   int
}

// A Site is a place where lanes wait. Resume is the name of a function, or empty.
type Site struct {
	Resume    string
	Place     string
	Kind      primitive.SiteKind
	InLibrary bool
}

// Write adds the tables to m.
func (t Module) Write(m *ir.Module) {
	w := writer{m}
	sites := array(w, "@cpu.sites", t.Sites, func(_ string, site Site) ir.Tokens {
		resume := site.Resume
		if resume == "" {
			resume = "null"
		}
		return record(ptr(resume), w.text(site.Place), i32(int(site.Kind)), i32(bit(site.InLibrary)))
	})
	kernels := array(w, "@cpu.kernels", t.Kernels, func(name string, k Kernel) ir.Tokens { return w.kernel(name, k, sites) })
	variables := array(w, "@cpu.variables", t.Variables, func(_ string, v Variable) ir.Tokens {
		return record(w.text(ir.Unquote(v.Global)), ptr(v.Global), ir.Join("i64", v.Size))
	})
	module := record(ir.Join("i64", magic), i32(t.WaveSize), i32(t.X86Level),
		i32(len(t.Kernels)), i32(len(t.Variables)), kernels, variables)
	m.Define("@cpu.module", "internal constant", module)
	for _, symbol := range t.Symbols {
		m.Define("@"+ir.Quote(symbol), "hidden alias i8, ptr @cpu.module")
	}
	m.Define("@cpu.handle", "internal global ptr null")
	for _, handle := range t.Handles {
		m.Define("@"+ir.Quote(handle), "hidden alias ptr, ptr @cpu.handle")
	}
}

type writer struct{ m *ir.Module }

func (w writer) kernel(name string, k Kernel, sites ir.Tokens) ir.Tokens {
	arguments := array(w, name+".arguments", k.Arguments, func(_ string, a ir.Layout) ir.Tokens {
		return record(i32(a.Size), i32(a.Alignment))
	})
	shared := array(w, name+".shared", k.Shared, func(_ string, v SharedVariable) ir.Tokens {
		return record(i32(v.Offset), i32(v.Size))
	})
	code := w.m.Define(name+".code", "private constant", record(sites, shared, i32(k.Entry), i32(len(k.Shared)),
		i32(k.SharedExtent), i32(k.SlotBytes), i32(k.LocalBytes),
		ir.Join("i8", bit(k.Threaded)), ir.Join("i8", bit(k.Waits)), ir.Join("i8", bit(k.Spins))))
	return record(w.text(k.Name), arguments, i32(len(k.Arguments)), i32(k.StaticSharedBytes), i32(k.MaxThreads), ptr(code))
}

func (w writer) text(text string) ir.Tokens { return ptr(w.m.CString("@cpu.text", text)) }

// array defines a constant array and returns a pointer to it. `encode` gets a name that is the item's own.
func array[T any](w writer, name string, items []T, encode func(name string, item T) ir.Tokens) ir.Tokens {
	if len(items) == 0 {
		return ptr("null")
	}
	records := make([]ir.Tokens, len(items))
	for i, item := range items {
		records[i] = encode(strings.Join(ir.Join(name, i), "."), item)
	}
	return ptr(w.m.Define(name, "private constant [", len(items), "x", records[0].Type(), "] [", ir.List(records), "]"))
}

func record(fields ...ir.Tokens) ir.Tokens {
	types := make([]ir.Tokens, len(fields))
	for i, field := range fields {
		types[i] = field.Type()
	}
	return ir.Join("{", ir.List(types), "} {", ir.List(fields), "}")
}

func ptr(name string) ir.Tokens { return ir.Tokens{"ptr", name} }
func i32(n int) ir.Tokens       { return ir.Join("i32", n) }

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
