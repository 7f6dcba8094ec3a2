// Package libraries is the Go view of libraries.bzl: ROCm's components, the CUDA libraries that they stand in
// for, and the CUDA libraries that nothing stands in for.
//
// In CUDA and Unsupported, a header that ends in a slash means every header under that folder.
package libraries

import (
	_ "embed"
	"sync"

	"github.com/rules-hip/rules_hip/toolchain/catalog/bzljson"
)

// Component is a part of a ROCm SDK. Its target is @rules_hip//rocm:NAME.
type Component struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// Headers are files and folders under the SDK's include folder. The component is present if the first is.
	Headers []string `json:"headers"`
	// Library is the name given to -l. A header-only component has none.
	Library string `json:"library"`
	// Data are the folders, beside the library, that it loads from at run time.
	Data []string `json:"data"`
	// Deps are components whose headers this one includes. Every component depends on hip.
	Deps      []string `json:"deps"`
	LinuxOnly bool     `json:"linux_only"`
	// CPU tells whether the component works on the CPU device.
	CPU bool `json:"cpu"`
}

// CUDA is a CUDA library that forwards to ROCm. Its target is @rules_hip//cuda:NAME.
type CUDA struct {
	Name    string   `json:"name"`
	Title   string   `json:"title"`
	Headers []string `json:"headers"`
	// ROCm names the components behind it.
	ROCm []string `json:"rocm"`
	// Deps are other CUDA libraries whose headers this one includes. Every library depends on runtime.
	Deps []string `json:"deps"`
	// Functions is a regular expression for those of its functions that the headers of Deps declare too.
	Functions string `json:"functions"`
	// Partial tells that most of its functions are missing. A project that looks for it is told that it is not there,
	// and one that has a copy of its header gets that.
	Partial bool `json:"partial"`
}

// Unsupported is a CUDA library that cannot be ported.
type Unsupported struct {
	Title   string   `json:"title"`
	Headers []string `json:"headers"`
	Advice  string   `json:"advice"`
}

// Table is the whole of libraries.bzl.
type Table struct {
	ROCm        []Component   `json:"rocm"`
	CUDA        []CUDA        `json:"cuda"`
	Unsupported []Unsupported `json:"unsupported"`
}

//go:embed libraries.bzl
var source string

// Get returns the table. Callers must not change it.
var Get = sync.OnceValue(func() Table { return bzljson.Table[Table]("libraries.bzl", source) })
