package search

import (
	"cmp"
	"path"
	"slices"

	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
)

// Path is the include path that a project's own build gives a compiler. Nothing is inferred on it.
type Path struct {
	// Quoted are searched for headers in quotes, before Dirs. Both are paths in the workspace.
	Quoted, Dirs []string
	// Installed are the entries of the installed folders that are on it.
	Installed []string
	// Configured are the files that the build makes, by path. They hide any of the workspace's.
	Configured map[string]*tree.File

	results map[query]*Result
}

// FindOn is Find on a known include path.
func (f *Finder) FindOn(p *Path, from *tree.Dir, header string, angled bool) *Result {
	q := query{from, header, angled}
	result := p.results[q]
	if result == nil {
		// A spelling that only Windows finds is for inference to explain.
		if result = f.findOn(p, q); result.Missing && f.Find(from, header, angled).Respelled != "" {
			result = f.Find(from, header, angled)
		}
		if p.results == nil {
			p.results = map[query]*Result{}
		}
		result = complete(q, result)
		p.results[q] = result
	}
	return result
}

func (f *Finder) findOn(p *Path, q query) *Result {
	in := func(dir string) *tree.File {
		name := path.Join(dir, q.header)
		return cmp.Or(p.Configured[name], f.tree.File(name))
	}
	dirs := p.Dirs
	if !q.angled {
		if file := in(q.from.Path); file != nil {
			return &Result{File: file, Beside: q.from}
		}
		dirs = slices.Concat(p.Quoted, dirs)
	}
	if result := findDeclared(q); result != nil {
		return result
	}
	for _, dir := range dirs {
		if file := in(dir); file != nil {
			result := &Result{File: file}
			if other := f.tree.File(q.header); !q.angled && other != file {
				result.Rival = other
			}
			return result
		}
	}
	// A configured file may name another by its path in the workspace.
	if file := in(""); file != nil && !q.angled && f.tree.Dir(q.from.Path) != q.from {
		return &Result{File: file}
	}
	if result := cmp.Or(f.findStandard(q), f.findCUDA(q), f.findOtherToolkit(q)); result != nil {
		return result
	}
	return f.findInstalled(q, p.Installed...)
}
