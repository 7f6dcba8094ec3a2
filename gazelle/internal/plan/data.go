package plan

import (
	"path"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/toolchain/lists"
)

// dataFolders are the folders beside a test that hold its inputs.
var dataFolders = []string{"data", "testdata", "test_data"}

const dataPurpose = "the inputs of tests"

// addData gives a target the files that it opens as it runs.
func (p *planner) addData(t *Target) {
	var files []*tree.File
	for _, n := range t.members {
		files = append(files, n.loads...)
	}
	var folders []*tree.Dir
	if t.Kind == tree.Test {
		home := t.anchor.File.Dir
		for _, name := range dataFolders {
			if dir := p.tree.Dir(path.Join(home.Path, name)); dir != nil && hasInputs(dir) && isWritable(p.owner(dir)) {
				folders = append(folders, dir)
			}
		}
		named, fromWorkspace := p.namedFiles(t, home)
		files = append(files, named...)
		if len(files)+len(folders) > 0 && !fromWorkspace && home.Path != "" {
			t.WorkingDirectory = tree.Relative(t.Dir.Path, home.Path)
		}
	}
	p.listData(t, files, folders)
}

func (p *planner) listData(t *Target, files []*tree.File, folders []*tree.Dir) {
	for _, dir := range folders {
		owner := p.owner(dir)
		glob := path.Join(tree.Relative(owner.Path, dir.Path), "**")
		t.Data = lists.AppendNew(t.Data, p.dataGroup(owner, Sanitize(path.Base(dir.Path))+"_files", glob, "").Label(t.Dir))
	}
	for _, f := range files {
		owner := p.owner(f.Dir)
		name := tree.Relative(owner.Path, f.Path)
		switch {
		case slices.ContainsFunc(folders, func(dir *tree.Dir) bool { return tree.Contains(dir.Path, f.Path) && p.owner(dir) == owner }):
		case owner == t.Dir:
			t.Data = lists.AppendNew(t.Data, name)
		case isWritable(owner):
			t.Data = lists.AppendNew(t.Data, p.dataGroup(owner, Sanitize(name), "", name).Label(t.Dir))
		}
	}
	slices.Sort(t.Data)
}

func isWritable(dir *tree.Dir) bool { return dir.Settings.Sources != settings.NoSources }

// namedFiles returns the files that a test names in strings, and whether it names one from the workspace's root
// rather than from its own folder.
func (p *planner) namedFiles(t *Target, home *tree.Dir) (files []*tree.File, fromWorkspace bool) {
	for _, n := range t.members {
		for _, it := range n.Code {
			if it.Kind != scan.Path || path.IsAbs(it.Name) {
				continue
			}
			for _, base := range [...]string{home.Path, ""} {
				if f := p.tree.File(path.Join(base, it.Name)); f != nil && f.Class == filetype.Other && !strings.HasPrefix(path.Base(f.Path), "BUILD") {
					files = append(files, f)
					fromWorkspace = fromWorkspace || base != home.Path
					break
				}
			}
		}
	}
	return files, fromWorkspace
}

// hasInputs tells whether a folder holds files and no code. A project's "data" is as often a module of its own.
func hasInputs(dir *tree.Dir) bool {
	isModule := !dir.Data && slices.ContainsFunc(dir.Files, func(f *tree.File) bool { return f.Class != filetype.Other })
	return !isModule && (len(dir.Files) > 0 || slices.ContainsFunc(dir.Subdirs, hasInputs))
}

// owner returns the package that a folder will be part of. That of a recorded build is one as soon as anything needs it.
func (p *planner) owner(dir *tree.Dir) *tree.Dir {
	for dir.Parent != nil && !dir.HasBuild && len(p.Targets[dir]) == 0 && (!dir.HasRecord && dir.Record == dir.Parent.Record || dir.Contained) {
		dir = dir.Parent
	}
	return dir
}

// dataGroup returns the filegroup of a glob or of one file, which tests share.
func (p *planner) dataGroup(dir *tree.Dir, name, glob, file string) *Target {
	for _, t := range p.Targets[dir] {
		if t.Purpose == dataPurpose && t.Glob == glob && (glob != "" || t.Srcs[0] == file) {
			return t
		}
	}
	group := p.addFilegroup(dir, name, dataPurpose)
	if group.Glob = glob; glob == "" {
		group.Srcs = []string{file}
	}
	return group
}
