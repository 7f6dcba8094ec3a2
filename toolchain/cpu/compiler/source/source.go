// Package source finds the line of the user's code to which a report should point.
package source

import (
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// LibraryFolders hold the headers that a report looks past to find the user's own line.
type LibraryFolders []string

// Locate returns the innermost line of the user's own from which an instruction comes, or else the innermost.
// Without debug information it has no file.
func (folders LibraryFolders) Locate(m *ir.Module, in *ir.Instruction) (location ir.Location, inLibrary bool) {
	locations := m.Locations(in)
	for _, location := range locations {
		within := func(folder string) bool { return strings.Contains(location.File, folder+"/") }
		if !slices.ContainsFunc(folders, within) && !strings.HasPrefix(location.File, "/usr/") {
			return location, false
		}
	}
	if len(locations) == 0 {
		return ir.Location{}, true
	}
	return locations[0], true
}

// Place is Locate in the words of a report.
func (folders LibraryFolders) Place(m *ir.Module, in *ir.Instruction) (place string, inLibrary bool) {
	location, inLibrary := folders.Locate(m, in)
	if location.File == "" {
		return "an unknown line", true
	}
	return strings.TrimPrefix(location.String(), "./"), inLibrary
}
