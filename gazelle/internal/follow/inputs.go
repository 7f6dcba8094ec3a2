package follow

import (
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/plan"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/toolchain/lists"
	"github.com/rules-hip/rules_hip/tools/import/record"
)

// inputs are what a program or a script may open as it runs.
type inputs struct {
	files   []*tree.File
	folders []*tree.Dir
	// built are the files of other targets: device code, plug-ins and programs.
	built []*target
	// isRelative tells that some are named from the test's folder, and isFromWorkspace that the program has the paths
	// of some compiled in.
	isRelative, isFromWorkspace bool
}

// reach tells whether any of them is in or below a folder.
func (in inputs) reach(dir string) bool {
	return slices.ContainsFunc(in.files, func(f *tree.File) bool { return tree.Contains(dir, f.Path) }) ||
		slices.ContainsFunc(in.folders, func(d *tree.Dir) bool { return tree.Contains(dir, d.Path) })
}

var (
	pathWord = regexp.MustCompile(`(\$\{ROOT\})?[\w./+-]+|\$\{ROOT\}`)
	// noInput matches the names of what a project has for its readers and its build, and of what builds leave.
	noInput = regexp.MustCompile(`(?i)^(\..*|docs?|cmake|licen[cs]e.*|copying.*|readme.*|makefile.*|cmakelists\.txt|build(\.bazel)?|module\.bazel.*|` +
		`hip_build\.json|hip_port_report\.txt|compile_commands\.json|.*\.(md|pdf|o|a|d|so|bzl|cmake|mk|in))$`)
)

// take adds the file or the folder at a path, and tells whether there is one.
func (p *project) take(in *inputs, name string) bool {
	if t := p.byFile[name]; t != nil {
		in.built = lists.AppendNew(in.built, t)
		return true
	}
	if f := p.tree.File(name); f != nil {
		if !f.Generated && !strings.HasPrefix(path.Base(name), "BUILD") {
			in.files = lists.AppendNew(in.files, f)
		}
		return true
	}
	dir := p.tree.Dir(name)
	if dir != nil && (dir.HasBuild || hasCode(dir) || dir == p.Dir) {
		p.takeLoose(in, dir, true)
	} else if dir != nil {
		in.folders = lists.AppendNew(in.folders, dir)
	}
	return dir != nil
}

// takeLoose adds what a folder of code has besides: its subfolders of data, and if asked, its other files.
func (p *project) takeLoose(in *inputs, dir *tree.Dir, files bool) {
	for _, f := range dir.Files {
		if files && f.Class == filetype.Other && !noInput.MatchString(path.Base(f.Path)) && p.byFile[f.Path] == nil {
			p.take(in, f.Path)
		}
	}
	for _, sub := range dir.Subdirs {
		if !sub.HasBuild && !hasCode(sub) && hasFiles(sub) && sub.Vendored == dir.Vendored && !noInput.MatchString(path.Base(sub.Path)) {
			in.folders = lists.AppendNew(in.folders, sub)
		}
	}
}

func hasCode(dir *tree.Dir) bool {
	return !dir.Data && (slices.ContainsFunc(dir.Files, func(f *tree.File) bool { return f.Class != filetype.Other }) || slices.ContainsFunc(dir.Subdirs, hasCode))
}

func hasFiles(dir *tree.Dir) bool {
	return len(dir.Files) > 0 || slices.ContainsFunc(dir.Subdirs, hasFiles)
}

// linked returns a target and all that it links.
func (p *project) linked(t *target) []*target {
	all := []*target{t}
	for i := 0; i < len(all); i++ {
		for _, id := range all[i].Links {
			if next := p.byID[id]; next != nil {
				all = lists.AppendNew(all, next)
			}
		}
	}
	return all
}

// namedBy returns the strings in a program's code that look like the names of files.
func (p *project) namedBy(program *target) (names []string) {
	for _, t := range p.linked(program) {
		for _, b := range t.batches() {
			for _, it := range b.Code {
				if it.Kind == scan.Path && !path.IsAbs(it.Name) {
					names = append(names, it.Name)
				}
			}
		}
	}
	return names
}

// compiledIn returns the files whose paths the build gives a program, in a macro or in a configured header, and the
// device code that it may load.
func (p *project) compiledIn(program *target) (in inputs) {
	for _, t := range p.linked(program) {
		for _, b := range t.batches() {
			names := rootedPaths(b.record.Defines)
			for _, f := range b.Files {
				if m := p.makers[f]; m != nil {
					names = append(names, m.paths...)
				}
			}
			for _, name := range names {
				in.isFromWorkspace = p.take(&in, p.Path(name)) || in.isFromWorkspace
			}
		}
	}
	for _, t := range p.targets {
		if t.Kind == record.DeviceCode && t.Dir == program.Dir {
			in.built = lists.AppendNew(in.built, t)
		}
	}
	return in
}

// rootedPaths returns the paths that start with the project's own folder in some lines, other than those of headers.
func rootedPaths(lines []string) (names []string) {
	for _, line := range lines {
		if !strings.Contains(line, record.Root) || strings.Contains(line, "#include") {
			continue
		}
		for _, word := range pathWord.FindAllString(line, -1) {
			if name, isRooted := strings.CutPrefix(word, record.Root); isRooted {
				names = append(names, "."+name)
			}
		}
	}
	return names
}

// addRunTimeFiles gives a program what it opens wherever it is started.
func (p *project) addRunTimeFiles(t *target) {
	in := p.compiledIn(t)
	for _, name := range p.namedBy(t) {
		// Such a source is compiled as the program runs.
		if filetype.Of(name).HasDeviceCode() {
			p.take(&in, path.Join(p.Path(t.Dir), name))
		}
	}
	p.addInputs(t.rule().Target, in)
	for _, code := range in.built {
		if code.Kind == record.DeviceCode {
			t.rule().Data = lists.AppendNew(t.rule().Data, code.label(t.rule().Dir))
		}
	}
}

func (p *project) addInputs(r *plan.Target, in inputs) {
	p.Account(in.files...)
	p.AddData(r, in.files, in.folders)
}

// findInputs finds what a test may open: what its words, its scripts and its programs' strings name, and the folders of
// data where it starts.
func (p *project) findInputs(t *test) {
	in, start := &t.inputs, p.Path(t.WorkingDir)
	t.isStaged = t.Program == "" || len(t.Files) > 0
	var names []string
	for _, used := range t.uses {
		compiled := p.compiledIn(used)
		in.isFromWorkspace, in.built = in.isFromWorkspace || compiled.isFromWorkspace, lists.AppendNew(in.built, compiled.built...)
		names = append(names, p.namedBy(used)...)
	}
	words := slices.Concat(t.Args, slices.Sorted(maps.Values(t.Env)))
	for _, word := range slices.Concat(words, pathWord.FindAllString(strings.Join(slices.Concat(words, t.Script), " "), -1)) {
		if name, isRooted := strings.CutPrefix(word, record.Root); !isRooted {
			names = append(names, word)
		} else if !p.take(in, p.Path("."+name)) {
			// It is a place to write, or one of the build's own.
			t.isStaged = true
		}
	}
	p.takeNamed(in, start, names)
	if dir := p.tree.Dir(start); dir != nil {
		p.takeLoose(in, dir, t.Program == "")
	}
	// The scripts that it runs name more files, from where they start or from beside themselves.
	for i := 0; t.Program == "" && i < len(in.files); i++ {
		if f := in.files[i]; slices.Contains([]string{".sh", ".bash", ".py", ".cmake", ".pl"}, path.Ext(f.Path)) {
			// One that cannot be read fails the test by name.
			text, _ := fs.ReadFile(p.tree.FS, f.Path)
			words := slices.Compact(slices.Sorted(slices.Values(pathWord.FindAllString(string(text), -1))))
			p.takeNamed(in, start, words)
			p.takeNamed(in, f.Dir.Path, words)
			p.takeLoose(in, f.Dir, true)
		}
	}
	in.built = slices.DeleteFunc(in.built, func(built *target) bool { return slices.Contains(t.uses, built) })
	t.isStaged = t.isStaged || len(in.built) > 0 || in.isRelative && !in.reach(start)
}

// takeNamed adds the files that some words name from a folder. A word may follow a variable that has the folder.
func (p *project) takeNamed(in *inputs, dir string, words []string) {
	for _, word := range words {
		if name := path.Join(dir, word); strings.Trim(word, "./") != "" && p.take(in, name) {
			in.isRelative = true
		} else if _, rest, found := strings.Cut(word, "/"); found && strings.Trim(rest, "./") != "" && p.tree.File(path.Join(dir, rest)) != nil {
			p.take(in, path.Join(dir, rest))
		}
	}
}
