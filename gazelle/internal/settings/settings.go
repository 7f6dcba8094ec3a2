// Package settings holds what the hip_ directives say about a folder.
package settings

import (
	"cmp"
	"slices"
	"strings"
)

// The values of hip_sources.
const (
	AllSources  = "all"
	CUDASources = "cuda"
	NoSources   = "none"
)

// CompatOff is the value of hip_compat for plain HIP.
const CompatOff = "off"

// Settings are inherited by subfolders. Apply returns a changed copy, so folders can share one value.
type Settings struct {
	Compile Compile
	// Sources tells which files get targets.
	Sources string
	// GroupFolder asks for one library per folder rather than one per unit.
	GroupFolder bool
	// Roots are include roots, relative to the workspace.
	Roots []string
	// Tests are the patterns of hip_test_patterns, or nil for the default ones.
	Tests      []Pattern
	ThirdParty []ThirdParty
	SetAside   []SetAside
	// Vendored has the folders that the user has said to be, or not to be, other people's code.
	Vendored map[string]bool
}

// Compile is what the directives add to a target that has sources. An empty string is the rules' default.
type Compile struct {
	// Defines are each NAME or NAME=VALUE.
	Defines, Copts                []string
	Compat, CUDAArch, CUDAVersion string
}

// With returns the settings with those that the user wrote in a rule, which have the last word.
func (c Compile) With(own Compile) Compile {
	return Compile{
		Defines: slices.Concat(c.Defines, own.Defines), Copts: slices.Concat(c.Copts, own.Copts), Compat: cmp.Or(own.Compat, c.Compat),
		CUDAArch: cmp.Or(own.CUDAArch, c.CUDAArch), CUDAVersion: cmp.Or(own.CUDAVersion, c.CUDAVersion),
	}
}

// ThirdParty says what code that includes a header from outside the workspace needs.
type ThirdParty struct {
	// Header is a glob over the header as #include spells it.
	Header          string
	Deps            []string
	Copts, Linkopts []string
}

// SetAside names sources that the user knows cannot build.
type SetAside struct {
	Files  Pattern
	Reason string
}

// Default returns the settings of a workspace with no directives.
func Default() *Settings { return &Settings{Sources: AllSources} }

// SplitDefine returns the name of a define as -D takes it, and what would follow that name in a #define.
func SplitDefine(define string) (name, definition string) {
	head, value, assigned := strings.Cut(define, "=")
	if !assigned {
		value = "1"
	}
	name, _, _ = strings.Cut(head, "(")
	return name, head[len(name):] + " " + value
}
