package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/gazelle/report"
)

// Gazelle lists a symbolic link to a folder as a file, unless it is told to follow it.

func (w *Workspace) isLink(rel string) bool {
	_, err := os.Readlink(filepath.Join(w.root, rel))
	return err == nil
}

// isBazelLink tells whether a name is one of Bazel's links to its own folders. In a workspace whose name ends in
// .c or .cpp, one of them looks like a source.
func (w *Workspace) isBazelLink(dir *tree.Dir, name string) bool {
	return strings.HasPrefix(name, "bazel-") && w.isLink(path.Join(dir.Path, name))
}

// isLinkToCode tells whether a name is a link to a folder of code that the walk would not otherwise come to. It
// reports a link that makes a loop, and notes a mirror.
func (w *Workspace) isLinkToCode(dir *tree.Dir, name string, in inheritance) bool {
	rel := path.Join(dir.Path, name)
	if filetype.Of(name) != filetype.Other || !w.isLink(rel) {
		return false
	}
	folder, _ := filepath.EvalSymlinks(filepath.Join(w.root, dir.Path))
	target, err := filepath.EvalSymlinks(filepath.Join(w.root, rel))
	holds := func(outer, inner string) bool {
		return tree.Contains(strings.TrimSuffix(filepath.ToSlash(outer), "/"), filepath.ToSlash(inner))
	}
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission):
		return false
	case err != nil || holds(target, folder) || holds(target, w.root):
		w.skip(dir, name, false, "the symbolic link makes a loop, which Bazel cannot walk; remove it, or list it in .bazelignore")
		return false
	case holds(w.root, target):
		inside, _ := filepath.Rel(w.root, target)
		w.mirrors = append(w.mirrors, mirror{dir, name, filepath.ToSlash(inside), in.unwalked})
		return false
	case w.linked[target]:
		return false
	}
	w.linked[target], in.unwalked = true, true
	return w.anyFile(rel, in, isCode)
}

// enterLink gives the targets of a linked folder to the package above, so that nothing is written outside the workspace.
func (w *Workspace) enterLink(parent *tree.Dir, name string, in inheritance) {
	rel := path.Join(parent.Path, name)
	in.unwalked = true
	switch {
	case w.anyFile(rel, in, func(file string) bool { return file == "BUILD" || file == "BUILD.bazel" }):
		w.skip(parent, name, false, "it is a link to a folder with BUILD files, outside the workspace; to let Gazelle write there, add "+
			report.Directive("follow", report.Glob(rel)))
	case w.skipsFolder(parent, name, in):
	default:
		// Headers alone are some library's, of which the project may need few.
		w.visit(parent, rel, in, w.origin(parent, rel, in) != own || !w.anyFile(rel, in, isSource))
	}
}
