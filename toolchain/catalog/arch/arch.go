// Package arch is the Go view of archs.bzl, the AMD GPU architectures.
package arch

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/rules-hip/rules_hip/toolchain/catalog/bzljson"
)

// Arch is a processor, or a generic target that stands for several.
type Arch struct {
	Name string `json:"-"`
	// Wave is the number of lanes in a wave, as HIP uses the processor.
	Wave int `json:"wave"`
	// SharedKiB is the most shared memory that a block can have.
	SharedKiB int `json:"shared_kib"`
	// Features may be set in a target ID. They are in canonical order.
	Features []string `json:"features"`
	// ELF is the low byte of a code object's e_flags.
	ELF uint8 `json:"elf"`
	// Generic names the generic target whose code also runs here, if there is one.
	Generic string `json:"generic"`
	// Products are names that users may write in place of the processor's.
	Products []string `json:"products"`
	// IsDefault marks the one that is built for when the host has no GPU.
	IsDefault bool `json:"default"`
}

//go:embed archs.bzl
var source string

var table = sync.OnceValue(func() map[string]Arch {
	archs := bzljson.Table[map[string]Arch]("archs.bzl", source)
	for name, arch := range archs {
		arch.Name = name
		archs[name] = arch
	}
	return archs
})

// All returns every architecture, sorted by name.
func All() []Arch {
	return slices.SortedFunc(maps.Values(table()), func(a, b Arch) int { return strings.Compare(a.Name, b.Name) })
}

// Default names the architecture that is built for when the host has no GPU.
func Default() string {
	all := All()
	return all[slices.IndexFunc(all, func(a Arch) bool { return a.IsDefault })].Name
}

// Lookup finds the architecture of a processor name or a target ID.
func Lookup(targetID string) (Arch, bool) {
	arch, ok := table()[Processor(targetID)]
	return arch, ok
}

// FromELF finds the architecture that a code object with these e_flags was built for.
func FromELF(flags uint32) (Arch, bool) {
	for _, arch := range table() {
		if arch.ELF == uint8(flags) {
			return arch, true
		}
	}
	return Arch{}, false
}

// Processor strips the features from a target ID: "gfx90a:xnack+" gives "gfx90a".
func Processor(targetID string) string {
	processor, _, _ := strings.Cut(targetID, ":")
	return processor
}

// RunsOn tells whether code built for a target ID runs on a GPU of the named architecture. Features are
// not compared, since they are modes of the driver and the process that the HIP runtime checks.
func RunsOn(targetID, gpu string) bool {
	if IsNVIDIA(targetID) {
		return runsOnNVIDIA(targetID, gpu)
	}
	processor := Processor(targetID)
	return processor != "" && (processor == gpu || processor == table()[gpu].Generic)
}
