package workspace

import (
	"path"
	"slices"

	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
)

// A mirror is a symbolic link to another folder of the workspace, as in include/mylib -> ../src.
type mirror struct {
	parent       *tree.Dir
	name, target string
	// isHidden tells that Bazel ignores a folder above it already.
	isHidden bool
}

// addMirrors lets headers be included through the mirrors. Bazel is told to ignore those, since it would find each
// package a second time there. A mirror that the user's labels go through is left as it is.
func (w *Workspace) addMirrors(mentioned map[string]bool) {
	// No mirror shows another, so that two cannot make a loop.
	isCopy := map[*tree.Dir]bool{}
	var reflect func(parent *tree.Dir, name string, real *tree.Dir)
	reflect = func(parent *tree.Dir, name string, real *tree.Dir) {
		dir := &tree.Dir{Path: path.Join(parent.Path, name), Parent: parent, Settings: parent.Settings, Resolve: parent.Resolve, Contained: true, Data: true}
		w.Tree.AddDir(dir)
		isCopy[dir], w.Untouchable[dir.Path] = true, true
		for _, file := range real.Files {
			if !file.IsSource() && !file.Generated {
				w.Tree.AddFile(dir, path.Base(file.Path)).Original = file
			}
		}
		for _, sub := range real.Subdirs {
			if !isCopy[sub] {
				reflect(dir, path.Base(sub.Path), sub)
			}
		}
	}
	for _, m := range w.mirrors {
		rel, real := path.Join(m.parent.Path, m.name), w.Tree.Dir(m.target)
		if real == nil || mentioned[rel] || !holdsCode(real) {
			continue
		}
		if !m.isHidden && !real.Contained {
			w.Ignore.links = append(w.Ignore.links, rel)
		}
		reflect(m.parent, m.name, real)
	}
}

func holdsCode(dir *tree.Dir) bool {
	return slices.ContainsFunc(dir.Files, func(f *tree.File) bool { return isCode(f.Path) }) || slices.ContainsFunc(dir.Subdirs, holdsCode)
}
