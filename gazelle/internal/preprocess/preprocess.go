// Package preprocess follows each source through its includes and conditionals, as the compiler will, and
// says what is live in it and whether it can build.
//
// A header is first followed alone, which gives what is its own. Whatever else is live in it only because of an
// includer's macros is counted as that includer's, so that one user's option burdens no other.
package preprocess

import (
	"fmt"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/macro"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
	"github.com/rules-hip/rules_hip/gazelle/internal/search"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/gazelle/report"
)

// Unit is a file in one role: as a source that is compiled, or as something included.
type Unit struct {
	// Index is its place in Result.Units.
	Index    int
	File     *tree.File
	Compiled bool
	// Rules are those of the file's that the unit stands for. A source has a unit for each program that lists it.
	Rules tree.Rules
	// Includes are its live includes, and Headers the units of those that are in the workspace.
	Includes []*search.Result
	Headers  []*Unit
	// Code has the live items that describe code, and the macros that the file itself defines.
	Code []*scan.Item
	// Traits are those of every header that it reaches.
	Traits search.Traits
	// Blocker is the first reason why a compiled unit cannot build, or nil.
	Blocker *Blocker
}

// Result is the outcome for a tree.
type Result struct {
	Units    []*Unit
	Switches []report.Switch
	// HostSwitches has every place where one of them parts host code from the GPU's.
	HostSwitches []HostSwitch
	// Warnings are faults in the sources, each with its place.
	Warnings []string
	// Notes are advice.
	Notes []string
}

// file is what is kept about a loaded file from one translation unit to the next.
type file struct {
	*tree.File
	items []item
	// once tells that a second #include does nothing.
	once bool
	// implements tells that it defines symbols for its includer, so that all of its code is the includer's.
	implements bool
	included   bool
	header     *Unit
	// entered is the latest walk that entered it.
	entered   int
	summaries []*summary
	// includes are its own as they are found on path, and listedBy is the latest batch that has it among its files.
	path     *search.Path
	includes []*search.Result
	listedBy *Batch
}

// item has what was worked out for an item of the outline.
type item struct {
	found     *search.Result
	condition *condition
	macro     *macro.Macro
	// own tells that the item is live when the header is followed alone.
	own bool
	// takenBy is the latest batch that holds it.
	takenBy *Batch
	// ignored marks a #define or an #undef that no condition can see.
	ignored bool
	// reported tells that the item has been looked at for the report.
	reported bool
}

type preprocessor struct {
	Result
	tree     *tree.Tree
	finder   *search.Finder
	files    []*file // By the index of the tree's file, and nil until that is loaded.
	macros   macroIndex
	dialects map[dialectKey]*dialect
	switches map[string]bool
	// cudaNames is made when first needed.
	cudaNames map[scan.ID]bool
	warned    map[string]bool
	// expansions scans what macros expand to.
	expansions *scan.Scanner
	slots      map[string]*slot
	conditions map[string]*condition
	// batch is the one being followed, or nil where targets are inferred.
	batch *Batch
	// latest is the latest walk, whose buffers the next one takes over.
	latest walk
}

func newPreprocessor(t *tree.Tree, finder *search.Finder) *preprocessor {
	return &preprocessor{
		tree: t, finder: finder, files: make([]*file, len(t.Files)),
		expansions: scan.New(isLacking), warned: map[string]bool{},
		switches: map[string]bool{}, slots: map[string]*slot{}, conditions: map[string]*condition{},
	}
}

// Run loads the tree and follows every file of it that is in scope.
func Run(t *tree.Tree, finder *search.Finder) Result {
	t.LoadAll(isLacking)
	p := newPreprocessor(t, finder)
	p.loadIncluded()
	p.macros = indexMacros(p.files)
	for _, compiled := range [...]bool{false, true} {
		// What has no effect on a header alone may have one on a source, so each round has its own dialects.
		p.dialects = map[dialectKey]*dialect{}
		for _, f := range p.files {
			switch {
			case f == nil:
			case compiled && f.IsSource():
				for _, rules := range f.Variants() {
					p.follow(f, p.newUnit(f, true, rules))
				}
			case !compiled && (f.included || !f.IsSource()):
				p.follow(f, p.header(f))
			}
		}
	}
	p.adviseOnHIPPath()
	return p.Result
}

// loadIncluded loads what any branch of any file includes, whatever its extension.
func (p *preprocessor) loadIncluded() {
	var queue []*file
	for _, f := range p.tree.Files {
		if f.Outline != nil {
			queue = append(queue, p.file(f))
		}
	}
	for i := 0; i < len(queue); i++ {
		f := queue[i]
		for j := range f.Outline.Items {
			if it := &f.Outline.Items[j]; it.Kind == scan.Include && it.Flags&scan.Next == 0 {
				found := p.finder.Find(f.Dir, it.Name, it.Flags&scan.Angled != 0)
				if found.Problem == "" {
					f.items[j].found = found
				}
				if found.File == nil {
					continue
				}
				if p.files[found.File.Index] == nil {
					queue = append(queue, p.file(found.File))
				}
				p.file(found.File).included = true
			}
		}
	}
	p.finder.Settle()
}

func (p *preprocessor) file(f *tree.File) *file {
	if known := p.files[f.Index]; known != nil {
		return known
	}
	p.tree.Load(f)
	loaded := &file{File: f, items: make([]item, len(f.Outline.Items)), once: f.Outline.Once, implements: f.IsSource()}
	for i := range f.Outline.Items {
		it := &f.Outline.Items[i]
		loaded.implements = loaded.implements || it.Kind == scan.Definition && it.Flags&(scan.Local|scan.Weak) == 0
	}
	for _, problem := range f.Outline.Problems {
		p.warn(loaded, problem.Line, problem.Message)
	}
	if f.Err != nil && !f.IsSource() {
		p.warn(loaded, 1, f.Err.Error())
	}
	p.files[f.Index] = loaded
	return loaded
}

func (p *preprocessor) newUnit(f *file, compiled bool, rules tree.Rules) *Unit {
	u := &Unit{Index: len(p.Units), File: f.File, Compiled: compiled, Rules: rules}
	p.Units = append(p.Units, u)
	return u
}

func (p *preprocessor) header(f *file) *Unit {
	if f.header == nil {
		f.header = p.newUnit(f, false, f.Rules)
	}
	return f.header
}

// follow fills in a unit, with a walk for each pass of the compiler that could differ.
func (p *preprocessor) follow(f *file, u *Unit) {
	host := p.dialect(u, false)
	p.walk(f, u, host)
	if p.latest.isWrittenInCUDA() && !f.IsForeign() {
		f.Class = filetype.HIP
		*u = Unit{Index: u.Index, File: u.File, Compiled: true, Rules: u.Rules}
		p.follow(f, u)
	} else if host.hip && p.macros.testsPass {
		p.walk(f, u, p.dialect(u, true))
	}
}

func (p *preprocessor) warn(f *file, line int32, message string) {
	if warning := fmt.Sprintf("%s:%d: warning: %s", f.Path, line, message); f.IsProjects() && !p.warned[warning] {
		p.warned[warning] = true
		p.Warnings = append(p.Warnings, warning)
	}
}

// adviseOnHIPPath points out a project that includes HIP's runtime itself, which the CUDA names can collide with.
func (p *preprocessor) adviseOnHIPPath() {
	for _, f := range p.files {
		if f == nil || !f.IsProjects() || compileOf(f.File, f.Rules).Compat != "" {
			continue
		}
		for _, it := range f.Outline.Items {
			if it.Kind == scan.Include && strings.HasPrefix(it.Name, "hip/hip_runtime") {
				p.Notes = append(p.Notes, fmt.Sprintf(`%s:%d: note: the project has a HIP path of its own; to build that, `+
					`add "# gazelle:hip_compat off" and the defines that select it`, f.Path, it.Line))
				return
			}
		}
	}
}
