package regions

import (
	"fmt"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

var mayFault = ir.Set("load store atomicrmw cmpxchg call sdiv srem unreachable")

// relocate gives a region debug information of its own, since its instructions' belongs to the kernel's function.
// It is just enough to name the user's line where the region crashes.
func (c *cutter) relocate(f *ir.Function) {
	subprogram := ""
	if c.m.HasLocations() {
		unit, _, _ := strings.Cut(strings.Trim(c.m.Named["!llvm.dbg.cu"][1:], "{}"), ",")
		subprogram = c.m.AddNode(fmt.Sprintf("distinct !DISubprogram(name: %s, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: %s)",
			ir.Quote(ir.Unquote(f.Name)), unit))
		f.Suffix = ir.Join(f.Suffix, "!dbg", subprogram)
	}
	nodes := map[ir.Location]string{}
	for in := range f.Instructions() {
		locates := subprogram != "" && mayFault(in.Op())
		var location ir.Location
		if locates {
			location = c.locate(in)
		}
		// Notes on loops hold locations too.
		in.KeepMetadata(func(kind string) bool { return kind != "!dbg" && kind != "!llvm.loop" })
		if !locates {
			continue
		}
		if nodes[location] == "" {
			nodes[location] = c.m.AddNode(fmt.Sprintf(`!DILocation(line: %d, scope: !DILexicalBlockFile(scope: %s, file: !DIFile(filename: %s, directory: ""), discriminator: 0))`,
				location.Line, subprogram, ir.Quote(location.File)))
		}
		in.Attach("!dbg", nodes[location])
	}
}

func (c *cutter) locate(in *ir.Instruction) ir.Location {
	location, known := c.locations[in.Attached("!dbg")]
	if !known {
		location, _ = c.LibraryFolders.Locate(c.m, in)
		c.locations[in.Attached("!dbg")] = location
	}
	return location
}
