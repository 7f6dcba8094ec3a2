package tree

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
)

// sharedFolders have names which say that their code is for others, though a program may be among it.
var sharedFolders = strings.Fields("common shared util utils lib libs core include inc helpers support")

// sideProgram matches the programs that a library's folder has beside the library.
var sideProgram = regexp.MustCompile(`(?i)demo|example|sample|bench|perf|tool|cli|driver`)

// findProgramFolders sets each folder's Program. A library's folder often has its tests too, so those do not count.
func (t *Tree) findProgramFolders() {
	for _, f := range t.Files {
		if f.Outline == nil || !f.IsSource() || !slices.ContainsFunc(f.Outline.Items, isMain) {
			continue
		}
		home := f.Dir
		if name := path.Base(home.Path); name == "src" || name == "source" {
			home = home.Parent
		}
		f.Dir.hasMain = true
		if f.Dir.Settings.NamesTest(f.Path) && !settings.IsTestFolder(f.Dir.Path) ||
			home == home.Vendored || slices.Contains(sharedFolders, strings.ToLower(path.Base(home.Path))) {
			continue
		}
		home.Program = home
		home.isOnlyProgram = home.isOnlyProgram || !sideProgram.MatchString(f.Stem())
	}
	for _, d := range t.Dirs {
		if d.Program == nil && d.Parent != nil {
			d.Program = d.Parent.Program
		}
	}
}

func isMain(it scan.Item) bool { return it.Kind == scan.Definition && it.Name == "main" }

// Kinship says whether a file may be meant by code that does not say where it is.
type Kinship uint8

// The degrees of kinship.
const (
	Related   Kinship = iota
	Doubtful          // The file is in a program's folder, and the code may be there to test or to extend that program.
	Unrelated         // The file and the code are in the folders of different programs.
)

// KinshipOf returns what a file is to the code in a folder.
func (d *Dir) KinshipOf(f *File) Kinship {
	owner := f.Dir.Program
	if owner == nil || Contains(owner.Path, d.Path) {
		return Related
	}
	switch byUser, used := d.Package().Uses[f.Dir.Package().Path]; {
	case byUser:
		return Related
	case used || !owner.isOnlyProgram || Contains(d.Path, owner.Path), settings.IsTestFolder(d.Path) && !settings.IsTestFolder(owner.Path):
		return Doubtful
	case d.hasMain || d.Program != nil && !Contains(d.Program.Path, owner.Path):
		return Unrelated
	}
	return Doubtful
}
