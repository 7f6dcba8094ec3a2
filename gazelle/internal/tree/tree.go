// Package tree is the workspace as the later phases see it: folders, files, and the rules that exist already.
package tree

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
)

// Tree is a workspace. Paths are relative to it and use slashes, and the path of its own folder is empty.
type Tree struct {
	FS fs.FS
	// Dirs has each folder before its subfolders. Files is in the same order.
	Dirs  []*Dir
	Files []*File
	// Records are the hip_build.json files, each before those below it.
	Records []*Record

	dirs    map[string]*Dir
	files   map[string]*File
	scanner *scan.Scanner
	watch   func(identifier []byte) bool
}

// Dir is a folder.
type Dir struct {
	Path     string
	Parent   *Dir
	Subdirs  []*Dir
	Files    []*File
	Settings *settings.Settings
	// Resolve returns the label that a resolve directive gives a header, or else "". It may be nil.
	Resolve func(header string) string
	// HasBuild tells that the folder has a BUILD file, and Rules are the rules in it.
	HasBuild bool
	Rules    Rules
	byName   map[string]*Rule
	// Contained tells that the folder must not become a package: its files are its parent's.
	Contained bool
	// Data tells that the folder holds the inputs of tests, or is a link to another. A file in it gets a target only if another needs it.
	Data bool
	// Record is the one that speaks for the folder, or nil. Inference then takes a file in it only if another needs it.
	Record *Record
	// HasRecord tells that the folder holds one.
	HasRecord bool
	// Vendored is the root of the other people's code that the folder is in, or nil.
	Vendored *Dir
	// Program is the nearest folder, from this one up, that exists for a program's sake, or nil. LoadAll sets it.
	Program *Dir
	// hasMain tells that a source in it has main, and isOnlyProgram that it is a Program which is no library besides.
	hasMain, isOnlyProgram bool
	// Uses has the packages that its rules depend on already, and tells for each whether the user wrote that.
	Uses map[string]bool
}

// Package returns the folder whose BUILD file is to hold the targets of d's sources.
func (d *Dir) Package() *Dir {
	for d.Contained && d.Parent != nil {
		d = d.Parent
	}
	return d
}

// Label returns the label of a target in the folder in full, as Bazel reports it.
func (d *Dir) Label(name string) string { return "//" + d.Path + ":" + name }

// File is a file of any kind.
type File struct {
	// Index is its place in Tree.Files.
	Index int
	Path  string
	Dir   *Dir
	// Class is that of its extension, except that a C or C++ source becomes HIP if it is found to be CUDA.
	Class filetype.Class
	// Generated tells that a rule makes the file, so that it cannot be read.
	Generated bool
	// Original is the header that this one is, by way of a link to its folder, or nil.
	Original *File
	// Recorded tells that a record's target compiles it, which may be from another folder.
	Recorded bool
	// Rules are the existing rules that list the file.
	Rules Rules
	// Outline is set from when the file is loaded until the plan is made. It is empty if Err says why the file could not be read.
	Outline *scan.Outline
	Err     error
}

// IsSource tells whether the file is of a kind that is compiled.
func (f *File) IsSource() bool { return f.Class.IsSource() }

// Stem returns the file's name without its extension.
func (f *File) Stem() string { return filetype.Stem(f.Path) }

// New returns a tree with no folders yet.
func New(fsys fs.FS) *Tree {
	return &Tree{FS: fsys, dirs: map[string]*Dir{}, files: map[string]*File{}}
}

// AddDir adds a folder, after its parent.
func (t *Tree) AddDir(d *Dir) {
	if d.Parent != nil {
		d.Parent.Subdirs = append(d.Parent.Subdirs, d)
	}
	t.Dirs = append(t.Dirs, d)
	t.dirs[d.Path] = d
}

// AddFile adds a file to a folder.
func (t *Tree) AddFile(d *Dir, name string) *File {
	f := &File{Index: len(t.Files), Path: path.Join(d.Path, name), Dir: d, Class: filetype.Of(name)}
	d.Files = append(d.Files, f)
	t.Files = append(t.Files, f)
	t.files[f.Path] = f
	return f
}

// File returns the file at a clean path, or nil.
func (t *Tree) File(name string) *File { return t.files[name] }

// HasSourceBeside tells whether a source in the folder of a header has its stem.
func (t *Tree) HasSourceBeside(header *File) bool {
	stem := strings.TrimSuffix(header.Path, path.Ext(header.Path))
	return slices.ContainsFunc(filetype.SourceExtensions, func(extension string) bool { return t.files[stem+extension] != nil })
}

// Dir returns the folder at a clean path, or nil.
func (t *Tree) Dir(name string) *Dir {
	if name == "." {
		name = ""
	}
	return t.dirs[name]
}

// Contains tells whether name is the folder dir or is below it.
func Contains(dir, name string) bool {
	return dir == "" || strings.HasPrefix(name, dir) && (len(name) == len(dir) || name[len(dir)] == '/')
}

// Relative returns the path from the folder dir to name.
func Relative(dir, name string) string {
	up := "."
	for !Contains(dir, name) {
		up, dir = up+"/..", dir[:max(strings.LastIndexByte(dir, '/'), 0)]
	}
	return path.Join(up, name[len(dir):])
}
