// Package search finds what an #include means: a file of the workspace, with the include root that it takes,
// or a header of the toolkit, of the system or of a third party.
package search

import (
	"cmp"
	"path"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/toolchain/resolver/installed"
)

// Result is the meaning of one #include. With no Problem and no other field set, it is a standard header.
type Result struct {
	// Header is as the directive spells it.
	Header string
	File   *tree.File
	// Root is the folder that has to be on the include path for File to be found, or nil.
	Root *tree.Dir
	// Beside is the includer's folder, if File was found from there on a Path.
	Beside *tree.Dir
	// Rival is a file that Bazel would take in place of File if both were inputs, since it looks in the workspace first.
	Rival *tree.File
	// Installed is what the header needs of the machine.
	Installed Installed
	// Deps are labels. With a File, they take the place of its target.
	Deps            []string
	Copts, Linkopts []string
	Traits          Traits
	// Problem says why code that includes the header cannot build.
	Problem string
	// Fix is a directive that may remove the problem, or "".
	Fix string
	// Doubt says why File may not be the one that is meant.
	Doubt string
	// Respelled is the right spelling of a header that has backslashes or the wrong letter case, or "".
	Respelled string
	// Missing tells that the problem is only that the header was not found.
	Missing bool
	// Unexplained tells that the header is on this machine, but that no table says what to link for it.
	Unexplained bool
}

// Traits are what including a header tells about a translation unit.
type Traits uint16

// The traits of a header.
const (
	CUDA          Traits = 1 << iota // One of the CUDA toolkit's.
	ROCm                             // One of ROCm's.
	ThirdParty                       // Not in the workspace, and free to define any macro.
	TestFramework                    // Of a framework whose tests need no main.
	TestMain                         // It brings the framework's main.
	GoogleTest
	OpenMP
	DeclaresMore // It also declares the functions of a CUDA library that it does not need.
	// InlineOnly is for C that has a function which is inline and not static, and so may be defined nowhere.
	InlineOnly
	// Qualified is for C or C++ that says __global__ or __device__.
	Qualified
	Unportable // Of a library of NVIDIA's that nothing stands in for.
	Partial    // Of a library of NVIDIA's that has most of its functions missing.
	Python     // Of Python, or of a library that binds to it.
	PyTorch
)

// Environment is what lies outside the workspace.
type Environment struct {
	// Machine returns what is installed. It is asked only if a header is nowhere else.
	Machine func() *installed.Machine
	// Module returns the name under which the workspace sees a Bazel module, or "" if it does not depend on it.
	Module func(name string) string
}

// Finder looks for headers, and remembers the answers.
type Finder struct {
	tree *tree.Tree
	env  Environment
	// byName has the files that a root may be inferred for, by base name.
	byName map[string][]*tree.File
	// byFoldedName is the same in lower case, for all files. It is made when a header is first not found.
	byFoldedName map[string][]*tree.File
	// endings has the answers of candidates.
	endings map[string][]candidate
	// spelled has the headers that existing rules make includable, by that spelling.
	spelled map[string][]*tree.File
	// inferred are the roots that some #include can only have meant.
	inferred map[*tree.Dir]bool
	results  map[query]*Result
	toolkit  toolkit
}

type query struct {
	from   *tree.Dir
	header string
	angled bool
}

// NewFinder returns a Finder for a tree.
func NewFinder(t *tree.Tree, env Environment) *Finder {
	f := &Finder{
		tree: t, env: env, toolkit: newToolkit(env),
		byName: map[string][]*tree.File{}, spelled: map[string][]*tree.File{},
		endings: map[string][]candidate{}, inferred: map[*tree.Dir]bool{}, results: make(map[query]*Result, 4*len(t.Files)),
	}
	for _, file := range t.Files {
		if (!file.Dir.Data || file.Original != nil) && (file.Dir.Settings.Sources != settings.NoSources || len(file.Rules) > 0) {
			name := path.Base(file.Path)
			f.byName[name] = append(f.byName[name], file)
		}
	}
	for _, dir := range t.Dirs {
		for _, rule := range dir.Rules {
			for spelling, file := range rule.Spellings {
				if !slices.Contains(f.spelled[spelling], file) {
					f.spelled[spelling] = append(f.spelled[spelling], file)
				}
			}
		}
	}
	return f
}

// Settle forgets the answers that were ambiguous. Call it once every #include has been looked up: a header that
// two roots hold is then taken from the root that other headers are known to come from.
func (f *Finder) Settle() {
	for q, result := range f.results {
		if result.Root != nil && result.Doubt == "" && len(f.candidates(q.header)) == 1 {
			f.inferred[result.Root] = true
		} else if result.Problem != "" && !result.Missing {
			delete(f.results, q)
		}
	}
}

// Find returns the meaning of an #include in a file of the folder from.
func (f *Finder) Find(from *tree.Dir, header string, angled bool) *Result {
	q := query{from, header, angled}
	result := f.results[q]
	if result == nil {
		if result = f.find(q); result.Missing {
			result = cmp.Or(f.findAsWindowsDoes(q), result)
		}
		result = complete(q, result)
		f.results[q] = result
	}
	return result
}

// complete adds to a result what does not hang on where the header was found.
func complete(q query, result *Result) *Result {
	result.Header = q.header
	result.Traits |= frameworkTraits(q.header)
	if dep := override(q.from, result); dep != "" {
		return &Result{Header: q.header, File: result.File, Deps: []string{dep}, Traits: result.Traits | ThirdParty}
	}
	return result
}

// findDeclared answers for a header that hip_third_party names.
func findDeclared(q query) *Result {
	for _, library := range q.from.Settings.ThirdParty {
		if doublestar.MatchUnvalidated(library.Header, q.header) {
			return &Result{Deps: library.Deps, Copts: library.Copts, Linkopts: library.Linkopts, Traits: ThirdParty}
		}
	}
	return nil
}

func override(from *tree.Dir, result *Result) string {
	if from.Resolve == nil {
		return ""
	}
	dep := from.Resolve(result.Header)
	if dep == "" && result.File != nil {
		dep = from.Resolve(result.File.Path)
	}
	return dep
}

// find asks the places that are certain before those that are inferred.
func (f *Finder) find(q query) *Result {
	if !q.angled {
		// Bazel puts the workspace on the path for quoted headers.
		for _, dir := range [...]string{q.from.Path, ""} {
			switch file := f.tree.File(path.Join(dir, q.header)); {
			case file == nil:
			case file.Generated && dir != "":
				// It is not beside its includer, but in Bazel's output folder.
				return &Result{File: file, Root: q.from}
			default:
				return &Result{File: file}
			}
		}
	}
	if result := findDeclared(q); result != nil {
		return result
	}
	for _, root := range q.from.Settings.Roots {
		if file := f.tree.File(path.Join(root, q.header)); file != nil {
			return &Result{File: file, Root: f.tree.Dir(root)}
		}
	}
	for _, place := range [...]func(query) *Result{f.findStandard, f.findCUDA, f.findPrebuilt, f.findInWorkspace, f.findOtherToolkit} {
		if result := place(q); result != nil {
			return result
		}
	}
	return f.findInstalled(q)
}
