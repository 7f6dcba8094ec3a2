package tree

import (
	"slices"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
)

// The kinds of rule that are generated.
const (
	Library    = "hip_library"
	Binary     = "hip_binary"
	Test       = "hip_test"
	Module     = "hip_module"
	Filegroup  = "filegroup"
	Configured = "hip_configured_file"
	Installed  = "hip_installed_library"
)

// IsSupport tells whether a kind compiles nothing. A rule of one is ours only if it is marked with its purpose.
func IsSupport(kind string) bool { return kind == Filegroup || kind == Configured || kind == Installed }

// Rule is a rule in a BUILD file, before this run.
type Rule struct {
	Dir  *Dir
	Name string
	// Kind is the generated kind that the rule is, or is like. It is empty if there is none.
	Kind string
	// Ours tells that the rule is to be kept up to date. Any other is left alone, and so are its files.
	Ours bool
	// Edited tells that the rule has something that Gazelle would not have written, or that the user refers to it.
	// Such a rule is never deleted.
	Edited bool
	// Disowned tells that it would be ours, but that another target has some of its files.
	Disowned bool
	// Files are those that it lists and that exist, and Missing the C, C++ and CUDA files that do not, as it spells them.
	Files   []*File
	Missing []string
	// Lenders are the filegroups through which it has files of other packages.
	Lenders Rules
	// Kept are those of Files that the user marked "# keep".
	Kept []*File
	// Purpose is what its mark says that it is for, or "". That tells which entry of a record it stands for.
	Purpose string
	// Needs are the rules that it names. They are known only where the workspace has a record.
	Needs Rules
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

// AddRule adds the next rule of the folder's BUILD file.
func (d *Dir) AddRule(r *Rule) {
	if d.byName == nil {
		d.byName = map[string]*Rule{}
	}
	d.Rules, d.byName[r.Name] = append(d.Rules, r), r
}

// Rule returns the rule of a name, or nil. The folder may be nil.
func (d *Dir) Rule(name string) *Rule {
	if d == nil {
		return nil
	}
	return d.byName[name]
}

// Claim notes that the rule lists a file. The folders between them cannot then become packages.
func (r *Rule) Claim(f *File, asHeader bool) {
	for d := f.Dir; d != r.Dir; d = d.Parent {
		if d == nil || d.HasBuild {
			return
		}
	}
	for d := f.Dir; d != r.Dir; d = d.Parent {
		d.Contained = true
	}
	r.Add(f, asHeader)
}

// Add notes that the rule has a file, wherever that is. If it has it in two roles, the first counts.
func (r *Rule) Add(f *File, asHeader bool) {
	if slices.Contains(f.Rules, r) {
		return
	}
	f.Rules, r.Files = append(f.Rules, r), append(r.Files, f)
	if asHeader && f.IsSource() {
		if r.Textual == nil {
			r.Textual = map[*File]bool{}
		}
		r.Textual[f] = true
	}
}

// IsOurs tells whether a rule is to be kept up to date.
func IsOurs(r *Rule) bool { return r.Ours }

// IsProgram tells whether a rule makes a program.
func IsProgram(r *Rule) bool { return r.Kind == Binary || r.Kind == Test }

// Rules are some rules, in the order of their BUILD files.
type Rules []*Rule

// Find returns the first rule that accept accepts, or nil.
func (rules Rules) Find(accept func(*Rule) bool) *Rule {
	if i := slices.IndexFunc(rules, accept); i >= 0 {
		return rules[i]
	}
	return nil
}

// ForeignLibrary returns a library that is not ours to change, or nil.
func (rules Rules) ForeignLibrary() *Rule {
	return rules.Find(func(r *Rule) bool { return !r.Ours && r.Kind == Library })
}

// Variants parts the rules of a source by how they compile it: each program of ours has its own macros and needs.
func (f *File) Variants() (variants []Rules) {
	var rest Rules
	for _, r := range f.Rules {
		if r.Ours && IsProgram(r) {
			variants = append(variants, Rules{r})
		} else {
			rest = append(rest, r)
		}
	}
	if variants == nil || rest.Find(func(r *Rule) bool { return !r.Textual[f] }) != nil {
		return append([]Rules{rest}, variants...)
	}
	return variants
}

// IsForeign tells whether it is for someone else to put the file in a library.
func (f *File) IsForeign() bool { return f.IsForeignIn(f.Rules) }

// IsForeignIn is IsForeign for some of the file's rules.
func (f *File) IsForeignIn(rules Rules) bool {
	switch {
	case rules.Find(IsOurs) != nil:
		return false
	case rules.ForeignLibrary() != nil:
		return true
	case f.Dir.Settings.Sources == settings.CUDASources:
		return f.Class == filetype.Header || f.Class == filetype.C || f.Class == filetype.CXX
	}
	return f.Dir.Settings.Sources == settings.NoSources
}

// IsProjects tells whether the file is the project's own, and Gazelle's to look after.
func (f *File) IsProjects() bool { return f.Dir.Vendored == nil && !f.IsForeign() }
