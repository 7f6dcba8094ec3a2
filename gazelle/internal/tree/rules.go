package tree

import (
	"slices"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
)

// The kinds of rule that are generated.
const (
	Library   = "hip_library"
	Binary    = "hip_binary"
	Test      = "hip_test"
	Filegroup = "filegroup"
)

// Rule is a rule in a BUILD file, before this run.
type Rule struct {
	Dir  *Dir
	Name string
	// Kind is the generated kind that the rule is, or is like. It is empty if there is none.
	Kind string
	// Ours tells that the rule is to be kept up to date. Any other is left alone, and so are its files.
	Ours bool
	// SetAside tells that an earlier run tagged the rule manual.
	SetAside bool
	// Vouched tells that the user keeps its tags without manual, and so knows that it builds.
	Vouched bool
	// HasOwnDeps tells that the user gave the rule dependencies, which may hold headers that are not found.
	HasOwnDeps bool
	// Compile is what the user wrote in its attributes, which the preprocessor has to follow.
	Compile settings.Compile
	// Textual has the sources that it holds only to be included.
	Textual map[*File]bool
	// Spellings are the names, other than their paths, by which the rule lets its headers be included.
	Spellings map[string]*File
}

// Claim notes that the rule lists a file. The folders between them cannot then become packages.
func (r *Rule) Claim(f *File) {
	for d := f.Dir; d != r.Dir; d = d.Parent {
		if d == nil || d.HasBuild {
			return
		}
	}
	for d := f.Dir; d != r.Dir; d = d.Parent {
		d.Contained = true
	}
	f.Rules = append(f.Rules, r)
}

// FindRule returns the first rule that lists the file and that accept accepts, or nil.
func (f *File) FindRule(accept func(*Rule) bool) *Rule {
	if i := slices.IndexFunc(f.Rules, accept); i >= 0 {
		return f.Rules[i]
	}
	return nil
}

// ForeignLibrary returns the library that holds the file and is not ours to change, or nil.
func (f *File) ForeignLibrary() *Rule {
	return f.FindRule(func(r *Rule) bool { return !r.Ours && r.Kind == Library })
}

// IsForeign tells whether it is for someone else to put the file in a library.
func (f *File) IsForeign() bool {
	switch {
	case f.FindRule(func(r *Rule) bool { return r.Ours }) != nil:
		return false
	case f.ForeignLibrary() != nil:
		return true
	case f.Dir.Settings.Sources == settings.CUDASources:
		return f.Class == filetype.Header || f.Class == filetype.C || f.Class == filetype.CXX
	}
	return f.Dir.Settings.Sources == settings.NoSources
}
