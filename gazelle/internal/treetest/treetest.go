// Package treetest makes trees for the tests of the phases that read them.
package treetest

import (
	"maps"
	"path"
	"slices"
	"testing/fstest"

	"github.com/rules-hip/rules_hip/gazelle/internal/search"
	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/toolchain/resolver/installed"
)

// Files is the content of files, by their paths.
type Files map[string]string

// Env has no module and no installed header.
var Env = search.Environment{Module: func(string) string { return "" }, Machine: func() *installed.Machine { return new(installed.Machine) }}

// New returns a tree with no directives and no rules. Its folders share one Settings, and third_party is vendored.
func New(files Files) *tree.Tree {
	fsys := fstest.MapFS{}
	t := tree.New(fsys)
	t.AddDir(&tree.Dir{Settings: settings.Default()})
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fsys[name] = &fstest.MapFile{Data: []byte(files[name])}
		t.AddFile(addDir(t, path.Dir(name)), path.Base(name))
	}
	return t
}

func addDir(t *tree.Tree, name string) *tree.Dir {
	if t.Dir(name) == nil {
		parent := addDir(t, path.Dir(name))
		dir := &tree.Dir{Path: name, Parent: parent, Settings: parent.Settings, Vendored: parent.Vendored}
		if name == "third_party" {
			dir.Vendored = dir
		}
		t.AddDir(dir)
	}
	return t.Dir(name)
}
