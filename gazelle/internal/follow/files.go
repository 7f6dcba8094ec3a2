package follow

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/plan"
	"github.com/rules-hip/rules_hip/gazelle/internal/preprocess"
	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/tools/import/record"
)

// configuredName returns where among the outputs of the record's package a configured file or folder is.
func (p *project) configuredName(name string) string {
	return path.Join(tree.ConfiguredFolder, strings.ReplaceAll(tree.Relative(p.Dir.Package().Path, name)+"/", "../", "above/"))
}

// maker is a configured file's rule, which is added when something first needs the file.
type maker struct {
	project *project
	file    record.File
	rule    *plan.Target
	// paths are those of the project's files that it has.
	paths []string
}

func (p *project) addConfigured() {
	for _, file := range p.Files {
		text := []byte(p.fromWorkspace(strings.Join(file.Lines, "\n")))
		if file.CopyOf != "" {
			// An original that is gone is reported by whatever needs it.
			if text, _ = fs.ReadFile(p.tree.FS, p.Path(file.CopyOf)); p.tree.File(p.Path(file.CopyOf)) == nil {
				continue
			}
		}
		if name := p.Path(file.Path); !strings.HasPrefix(name, "..") && name != "" {
			f := p.tree.AddConfigured(p.Record, file.Path, text)
			p.configured[name], p.makers[f] = f, &maker{project: p, file: file, paths: rootedPaths(file.Lines)}
		}
	}
}

func (f *follower) isConfigured(file *tree.File) bool { return f.makers[file] != nil }

// hasConfigured tells whether a folder has configured files in or below it that the build would look for there.
func (p *project) hasConfigured(dir string) bool {
	return slices.ContainsFunc(p.Files, func(file record.File) bool { return tree.Contains(dir, p.Path(file.Path)) })
}

// configuredLabel returns the label of a configured file's rule.
func (f *follower) configuredLabel(file *tree.File, from *tree.Dir) string {
	m := f.makers[file]
	if m.rule == nil {
		home := m.project.Dir.Package()
		m.rule = &plan.Target{Dir: home, Kind: tree.Configured, Purpose: "the build makes this file, and " + record.Name + " holds it"}
		m.rule.Attributes = map[string]any{"out": m.project.configuredName(file.Path)}
		if m.file.CopyOf != "" {
			original := f.tree.File(m.project.Path(m.file.CopyOf))
			m.rule.Attributes["src"] = f.fileLabel(original, home)
			f.Account(original)
		} else {
			m.rule.Attributes["lines"] = strings.Split(m.project.fromWorkspace(strings.Join(m.file.Lines, "\n")), "\n")
		}
		f.Add(m.rule, plan.Sanitize(path.Base(file.Path)))
	}
	return m.rule.Label(from)
}

// groupKey names files of one package that other targets take together.
type groupKey struct {
	// dir is their folder. A group of one has that file too.
	dir  *tree.Dir
	file *tree.File
	// textual tells that they are sources in the role of headers.
	textual bool
}

// group is the filegroup of a groupKey.
type group struct {
	*plan.Target
	has map[*tree.File]bool
}

// fileLabel returns how a package names one file.
func (f *follower) fileLabel(file *tree.File, from *tree.Dir) string {
	if f.isConfigured(file) {
		return f.configuredLabel(file, from)
	}
	return f.lend(groupKey{dir: file.Dir, file: file}, []*tree.File{file}, from, false)[0]
}

// lend returns how a package names the files of a group: by their paths if they are its own and it does not share
// them, and else by a filegroup.
func (f *follower) lend(key groupKey, files []*tree.File, from *tree.Dir, shared bool) (names []string) {
	owner := f.Owner(key.dir)
	if owner == from && !shared {
		for _, file := range files {
			names = append(names, tree.Relative(owner.Path, file.Path))
		}
		return names
	}
	g := f.groups[key]
	if g == nil {
		name, what := tree.Relative(owner.Path, key.dir.Path)+"_headers", "headers"
		if key.file != nil {
			name, what = tree.Relative(owner.Path, key.file.Path), "a file"
		} else if key.textual {
			name += "_src"
		}
		g = &group{f.Filegroup(owner, name, what), map[*tree.File]bool{}}
		f.groups[key] = g
	}
	for _, file := range files {
		if !g.has[file] {
			name := tree.Relative(owner.Path, file.Path)
			at, _ := slices.BinarySearch(g.Srcs, name)
			g.has[file], g.Srcs = true, slices.Insert(g.Srcs, at, name)
		}
	}
	return []string{g.Label(from)}
}

func (p *project) listSources(r *part) {
	for _, b := range r.all() {
		p.Account(b.Sources...)
		for _, f := range b.Sources {
			if p.isTheirs(f) {
				r.Blocker = cmp.Or(r.Blocker, p.blocker("the build compiles %s, which is in a package that Gazelle leaves alone; write a rule for it", f.Path))
				continue
			}
			r.Srcs = append(r.Srcs, p.fileLabel(f, r.Dir))
			if b.kind == hipKind && filetype.Of(f.Path) != filetype.HIP {
				r.AsHIP = append(r.AsHIP, p.fileLabel(f, r.Dir))
			}
		}
	}
}

// isTheirs tells whether a file is in a package that no rule may be added to.
func (f *follower) isTheirs(file *tree.File) bool {
	return !f.isConfigured(file) && f.Owner(file.Dir).Settings.Sources == settings.NoSources
}

// headersOf returns the files that a rule's sources include, by group.
func (p *project) headersOf(r *part) map[groupKey][]*tree.File {
	groups, seen := map[groupKey][]*tree.File{}, map[*tree.File]bool{}
	for _, b := range r.all() {
		for _, f := range b.Files {
			key := groupKey{dir: f.Dir, textual: f.IsSource()}
			if p.rivals[f] || p.isConfigured(f) || p.isTheirs(f) {
				key.file = f
			}
			if !seen[f] {
				seen[f], groups[key] = true, append(groups[key], f)
			}
		}
	}
	return groups
}

func (p *project) countHeaders() {
	for _, t := range p.targets {
		for _, b := range t.batches() {
			for _, found := range b.Includes {
				p.rivals[found.Rival] = true
			}
		}
	}
	for _, t := range p.targets {
		for _, r := range t.parts {
			r.headers = p.headersOf(r)
			for key := range r.headers {
				p.users[key]++
			}
		}
	}
}

// listHeaders gives a rule the headers that it includes. Those of a folder that several targets use are listed once.
func (p *project) listHeaders(r *part) {
	groups := r.headers
	for _, key := range slices.SortedFunc(maps.Keys(groups), func(a, b groupKey) int { return cmp.Compare(groups[a][0].Index, groups[b][0].Index) }) {
		files := groups[key]
		p.Account(files...)
		list := &r.Srcs
		if key.textual {
			list = &r.TextualHdrs
		} else if r.Kind == tree.Library {
			list = &r.Hdrs
		}
		switch first := files[0]; {
		case p.isConfigured(first):
			*list = append(*list, p.configuredLabel(first, r.Dir))
		case p.isTheirs(first):
			if library := first.Rules.ForeignLibrary(); library != nil {
				r.Deps = append(r.Deps, (&plan.Target{Dir: library.Dir, Name: library.Name}).Label(r.Dir))
			} else {
				r.Foreign = append(r.Foreign, first)
			}
		default:
			*list = append(*list, p.lend(key, files, r.Dir, p.users[key] > 1 && key.file == nil)...)
		}
	}
	for _, b := range r.all() {
		for _, found := range b.Includes {
			if rival := found.Rival; rival != nil && groups[groupKey{rival.Dir, rival, rival.IsSource()}] != nil {
				r.Blocker = cmp.Or(r.Blocker, &preprocess.Blocker{File: rival.Path, Line: 1, Reason: "the target needs both this and " + found.File.Path +
					", and Bazel would take this one for both; move the project into a subfolder of the workspace"})
			}
		}
	}
}
