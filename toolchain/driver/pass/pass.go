// Package pass is what the driver and its passes over device IR know of each other.
package pass

import (
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// A Target is the GPU that a module is for. On the CPU device it is the GPU that the device stands for.
type Target struct {
	// Processor is a name such as gfx90a.
	Processor string
	WaveSize  int
	// Macros are those of the command line, as NAME or NAME=VALUE.
	Macros []string
	// Compat is the attribute of that name: warp32, native or off.
	Compat string
	// Relocatable tells that other units may call the module's functions.
	Relocatable bool
	// Module tells that a program will load the code as it runs, and look its variables up by name.
	Module bool
	// CPU tells that the CPU device will run the code. Only the rate of its clocks should depend on that.
	CPU bool
}

// Defines reports whether the command line defines a macro, with any value.
func (t Target) Defines(name string) bool {
	return slices.ContainsFunc(t.Macros, func(macro string) bool { return macro == name || strings.HasPrefix(macro, name+"=") })
}

// A Finding is something that a pass has to tell the user. The driver adds the file and the line.
type Finding struct {
	At      *ir.Instruction
	Message string
	// Warning is set if the build may go on.
	Warning bool
}

// A Pass edits the IR of one device pass. No pass of LLVM's has run on it, and it includes the functions that it
// needs of the device libraries. It may have no debug information: if there are findings, the driver then
// compiles the source again with line tables, to place them.
type Pass func(*ir.Module, Target) []Finding

// Calls of these enclose a cross-lane operation, until package waits removes them. Meet takes an i64 with the lanes of
// the wave that must have come before it runs. An operation that nothing encloses waits for the whole wave.
const (
	Meet = "@rules_hip.meet"
	Part = "@rules_hip.part"
)
