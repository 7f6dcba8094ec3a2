// Package manifest writes the structures of toolchain/cpu/abi, through which a device object describes itself.
package manifest

import (
	"reflect"
	"strconv"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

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
	IgnoresWaves           bool
}

// A SharedVariable is a range of a block's shared memory.
type SharedVariable struct {
	Name         string // The global that holds it.
	Offset, Size int
}

// A Variable is a global of the device code.
type Variable struct {
	Global string
	// Current is the pointer through which kernels reach it, or empty for a constant.
	Current        string
	Size           int
	HoldsAddresses bool
}

// A Site is a place where lanes wait. Resume is the name of a function, or empty.
type Site struct {
	Resume    string
	Place     string
	Kind      primitive.SiteKind
	Next      uint32
	InLibrary bool
}

// Write adds the tables to m.
func (t Module) Write(m *ir.Module) {
	w := writer{m}
	sites := array(w, "@cpu.sites", t.Sites, func(_ string, site Site) any {
		return abi.Site{
			Resume: abi.Address(site.Resume), Place: w.text(site.Place), Kind: uint32(site.Kind), Next: site.Next,
			InLibrary: uint32(bit(site.InLibrary)),
		}
	})
	m.Define("@cpu.module", "internal constant", Record(abi.Module{
		Magic:         abi.ModuleMagic,
		WaveSize:      uint32(t.WaveSize),
		X86Level:      uint32(t.X86Level),
		KernelCount:   uint32(len(t.Kernels)),
		VariableCount: uint32(len(t.Variables)),
		Kernels:       array(w, "@cpu.kernels", t.Kernels, func(name string, k Kernel) any { return w.kernel(name, k, sites) }),
		Variables: array(w, "@cpu.variables", t.Variables, func(_ string, v Variable) any {
			return abi.Variable{
				Name: w.text(ir.Unquote(v.Global)), Initial: abi.Address(v.Global), Current: abi.Address(v.Current),
				Size: uint64(v.Size), HoldsAddresses: uint32(bit(v.HoldsAddresses)),
			}
		}),
	}))
	for _, symbol := range t.Symbols {
		m.Define("@"+ir.Quote(symbol), "hidden alias i8, ptr @cpu.module")
	}
	m.Define("@cpu.handle", "internal global ptr null")
	for _, handle := range t.Handles {
		m.Define("@"+ir.Quote(handle), "hidden alias ptr, ptr @cpu.handle")
	}
}

type writer struct{ m *ir.Module }

func (w writer) kernel(name string, k Kernel, sites abi.Address) abi.Kernel {
	code := abi.KernelCode{
		Sites: sites,
		Shared: array(w, name+".shared", k.Shared, func(_ string, v SharedVariable) any {
			return abi.SharedVariable{Name: abi.Address(v.Name), Offset: uint32(v.Offset), Size: uint32(v.Size)}
		}),
		Entry:        uint32(k.Entry),
		SharedCount:  uint32(len(k.Shared)),
		SharedExtent: uint32(k.SharedExtent),
		SlotBytes:    uint32(k.SlotBytes),
		LocalBytes:   uint32(k.LocalBytes),
		Threaded:     bit(k.Threaded),
		Waits:        bit(k.Waits),
		Spins:        bit(k.Spins),
		IgnoresWaves: bit(k.IgnoresWaves),
	}
	return abi.Kernel{
		Name: w.text(k.Name),
		Arguments: array(w, name+".arguments", k.Arguments, func(_ string, a ir.Layout) any {
			return abi.Argument{Size: uint32(a.Size), Alignment: uint32(a.Alignment)}
		}),
		ArgumentCount:     uint32(len(k.Arguments)),
		StaticSharedBytes: uint32(k.StaticSharedBytes),
		MaxThreads:        uint32(k.MaxThreads),
		Code:              abi.Address(w.m.Define(name+".code", "private constant", Record(code))),
	}
}

func (w writer) text(text string) abi.Address { return abi.Address(w.m.CString("@cpu.text", text)) }

// array defines a constant array and returns its address. `encode` gets a name that is the item's own.
func array[T any](w writer, name string, items []T, encode func(name string, item T) any) abi.Address {
	if len(items) == 0 {
		return ""
	}
	records := make([]ir.Tokens, len(items))
	for i, item := range items {
		records[i] = Record(encode(name+"."+strconv.Itoa(i), item))
	}
	return abi.Address(w.m.Define(name, "private constant [", len(items), "x", records[0].Type(), "] [", ir.List(records), "]"))
}

// Record returns the type and the value of a constant that holds a struct of package abi.
func Record(table any) ir.Tokens {
	value := reflect.ValueOf(table)
	var types, fields []ir.Tokens
	for i := range value.NumField() {
		typ, content := "ptr", "null"
		if field := value.Field(i); field.CanUint() {
			typ, content = "i"+strconv.Itoa(field.Type().Bits()), strconv.FormatUint(field.Uint(), 10)
		} else if !field.IsZero() {
			content = field.String()
		}
		types, fields = append(types, ir.Tokens{typ}), append(fields, ir.Tokens{typ, content})
	}
	return ir.Join("{", ir.List(types), "} {", ir.List(fields), "}")
}

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}
