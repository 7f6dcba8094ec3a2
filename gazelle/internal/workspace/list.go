package workspace

import (
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/bazelbuild/bazel-gazelle/walk"
	"github.com/bmatcuk/doublestar/v4"
)

// list returns what is in a folder. Gazelle reports a folder or a BUILD file that it cannot read, and then writes nothing.
func (w *Workspace) list(rel string, in inheritance) (walk.DirInfo, error) {
	if !in.unwalked && !w.Ignore.wasAuto[rel] {
		return walk.GetDirInfo(rel)
	}
	var info walk.DirInfo
	// What cannot be read here has no files, and whatever needs one of them says so.
	entries, _ := os.ReadDir(filepath.Join(w.root, rel))
	for _, entry := range entries {
		name := path.Join(rel, entry.Name())
		switch {
		case entry.Name() == ".git" || slices.ContainsFunc(in.excludes, func(glob string) bool { return doublestar.MatchUnvalidated(glob, name) }):
		case entry.IsDir():
			info.Subdirs = append(info.Subdirs, entry.Name())
		default:
			info.RegularFiles = append(info.RegularFiles, entry.Name())
		}
	}
	return info, nil
}

// anyFolder tells whether accept accepts a folder or one below it. CMake's own sources do not count.
func (w *Workspace) anyFolder(rel string, in inheritance, accept func(walk.DirInfo) bool) bool {
	info, _ := w.list(rel, in)
	return path.Base(rel) != "CMakeFiles" && (accept(info) ||
		slices.ContainsFunc(info.Subdirs, func(name string) bool { return w.anyFolder(path.Join(rel, name), in, accept) }))
}

// anyFile tells whether accept accepts the name of a file in or below a folder.
func (w *Workspace) anyFile(rel string, in inheritance, accept func(name string) bool) bool {
	return w.anyFolder(rel, in, func(info walk.DirInfo) bool { return slices.ContainsFunc(info.RegularFiles, accept) })
}
