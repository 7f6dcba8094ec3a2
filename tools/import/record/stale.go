package record

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
)

// Seal fills in what Stale compares. The record's folder is dir in the workspace.
func (r *Record) Seal(workspace fs.FS, dir string) {
	r.Digest = r.digest(workspace, dir)
	r.Unbuilt, _ = r.compareSources(workspace, dir)
}

// Stale says how the project has changed since the record was written, or returns "".
func (r *Record) Stale(workspace fs.FS, dir string) string {
	if r.digest(workspace, dir) != r.Digest {
		return "the project's build files have changed"
	}
	unbuilt, gone := r.compareSources(workspace, dir)
	if len(gone) > 0 {
		return gone[0] + " is gone"
	}
	for _, name := range unbuilt {
		if _, known := slices.BinarySearch(r.Unbuilt, name); !known {
			return name + " is new"
		}
	}
	return ""
}

// digest is the same whatever line ends a checkout has. A file that cannot be read counts as empty.
func (r *Record) digest(workspace fs.FS, dir string) string {
	hash := sha256.New()
	for _, name := range r.BuildFiles {
		text, _ := fs.ReadFile(workspace, path.Join(dir, name))
		fmt.Fprintf(hash, "%x\n", sha256.Sum256(bytes.ReplaceAll(bytes.TrimPrefix(text, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))))
	}
	return fmt.Sprintf("sha256:%x", hash.Sum(nil))
}

// compareSources looks at the folders of the targets' sources, where a wildcard would pick up a new one.
func (r *Record) compareSources(workspace fs.FS, dir string) (unbuilt, gone []string) {
	built, folders := map[string]bool{}, map[string]bool{}
	for _, t := range r.Targets {
		for _, c := range t.Compiles {
			for _, name := range c.Sources {
				built[name], folders[path.Dir(name)] = true, true
			}
		}
	}
	for folder := range folders {
		// The sources of a folder that cannot be read are gone.
		entries, _ := fs.ReadDir(workspace, path.Join(dir, folder))
		for _, entry := range entries {
			name := path.Join(folder, entry.Name())
			if !built[name] && !entry.IsDir() && filetype.Of(name).IsSource() && entry.Name()[0] != '.' {
				unbuilt = append(unbuilt, name)
			}
			delete(built, name)
		}
	}
	for _, f := range r.Files {
		delete(built, f.Path)
	}
	slices.Sort(unbuilt)
	return unbuilt, slices.Sorted(maps.Keys(built))
}
