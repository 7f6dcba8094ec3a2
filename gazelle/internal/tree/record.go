package tree

import (
	"path"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
	"github.com/rules-hip/rules_hip/tools/import/record"
)

// Record is a hip_build.json.
type Record struct {
	*record.Record
	Dir *Dir
}

// Path returns the path in the workspace of one in the record.
func (r *Record) Path(name string) string {
	if name = path.Join(r.Dir.Path, name); name == "." {
		return ""
	}
	return name
}

// ConfiguredFolder holds a package's configured files among Bazel's outputs. It is on no include path but those that
// the build has them on, so they hide no other header.
const ConfiguredFolder = "hip_configured"

// AddConfigured adds a file whose text a record holds. It is in no folder's listing, and File does not find it.
func (t *Tree) AddConfigured(r *Record, name string, text []byte) *File {
	dir := &Dir{Path: r.Path(path.Dir(name)), Parent: r.Dir, Settings: r.Dir.Settings, Resolve: r.Dir.Resolve, Contained: true}
	f := &File{Index: len(t.Files), Path: r.Path(name), Dir: dir, Class: filetype.Of(name), Generated: true}
	if f.Outline, f.Err = t.scanner.Scan(text); f.Outline == nil {
		f.Outline = &scan.Outline{}
	}
	t.Files = append(t.Files, f)
	return f
}
