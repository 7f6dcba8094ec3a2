package workspace

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bazelbuild/bazel-gazelle/walk"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/gazelle/report"
)

func isSource(name string) bool { return filetype.Of(strings.ToLower(name)).IsSource() }

func isCode(name string) bool { return filetype.Of(strings.ToLower(name)) != filetype.Other }

// skip reports a file or a folder in dir, if that is the project's to build.
func (w *Workspace) skip(dir *tree.Dir, name string, deliberate bool, reason string) {
	if dir.Settings.Sources != settings.NoSources && dir.Vendored == nil {
		w.Skipped = append(w.Skipped, report.Skipped{Path: path.Join(dir.Path, name), Reason: reason, Deliberate: deliberate || dir.Data})
	}
}

var outputFolder = regexp.MustCompile(`(?i)build|^(out|bin|release|debug)`)

// skipsFolder tells whether a folder is left out. It reports one that has sources.
func (w *Workspace) skipsFolder(parent *tree.Dir, name string, in inheritance) bool {
	rel := path.Join(parent.Path, name)
	if !isNameable(name) {
		w.skipUnnameable(parent, name, in)
		return true
	}
	info, _ := w.list(rel, in)
	has := func(file string) bool { return slices.Contains(info.RegularFiles, file) }
	reason, deliberate, matters := "", true, isSource
	switch {
	case strings.HasPrefix(name, "."):
		reason = "it is hidden, so its sources get no targets"
	case rel == "external":
		reason, matters = "Bazel keeps this name for other repositories, so the folder is skipped; rename it", isCode
	case info.File != nil:
		return false
	case name == "CMakeFiles":
		return true
	case has("pyvenv.cfg") || slices.Contains(info.Subdirs, "conda-meta"):
		reason = "it is a Python environment, so its sources get no targets"
	case isBuildTree(name, info):
		reason = "it is taken for a CMake build tree, so its sources get no targets; if it is none, delete its CMakeCache.txt"
		deliberate = outputFolder.MatchString(name)
	default:
		return false
	}
	if w.anyFile(rel, in, matters) {
		w.skip(parent, name, deliberate, reason)
	}
	return true
}

// isBuildTree is false for a folder of sources in which someone once ran CMake.
func isBuildTree(name string, info walk.DirInfo) bool {
	return slices.Contains(info.RegularFiles, "CMakeCache.txt") && !slices.Contains(info.RegularFiles, "CMakeLists.txt") &&
		(outputFolder.MatchString(name) || slices.Contains(info.Subdirs, "CMakeFiles") && !slices.ContainsFunc(info.RegularFiles, isSource))
}

// isNameable tells whether a label can name a file or a folder.
func isNameable(name string) bool {
	return name[0] != '@' && !strings.ContainsAny(name, `:\`) && !strings.ContainsFunc(name, unicode.IsControl) && utf8.ValidString(name)
}

func (w *Workspace) skipUnnameable(dir *tree.Dir, name string, in inheritance) {
	in.unwalked = true
	w.skip(dir, name, !isSource(name) && !w.anyFile(path.Join(dir.Path, name), in, isSource), "no label can name it, so it is skipped; rename it")
}
