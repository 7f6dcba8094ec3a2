// Package watch records what the resolver looks at, so that Bazel can run it again when any of that changes.
package watch

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Log holds absolute paths. Its zero value is ready for use.
type Log struct {
	// Paths matter by their existence and, if they are files, by their contents.
	Paths []string `json:"paths"`
	// Listings are folders that matter by the names in them.
	Listings []string `json:"listings"`
}

// FS returns the files under root, with every use of them recorded in the log.
func (l *Log) FS(root string) fs.FS {
	return recorder{root: root, files: os.DirFS(root), log: l}
}

// Resolve follows the symlinks in path. The file is recorded, since a link may come to point elsewhere.
func (l *Log) Resolve(path string) (string, error) {
	add(&l.Paths, path)
	return filepath.EvalSymlinks(path)
}

// Exists tells whether path leads to a file or folder.
func (l *Log) Exists(path string) bool {
	_, err := fs.Stat(l.FS(filepath.Dir(path)), filepath.Base(path))
	return err == nil
}

// Glob returns the absolute paths under root that match the slash-separated pattern and are not dangling
// links. Root is taken literally.
func (l *Log) Glob(root, pattern string) []string {
	// Patterns are constants of the resolver, so a bad one shows in its tests as a missing match.
	names, _ := fs.Glob(l.FS(root), pattern)
	var paths []string
	for _, name := range names {
		if path := filepath.Join(root, filepath.FromSlash(name)); l.Exists(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

func add(set *[]string, path string) {
	if index, found := slices.BinarySearch(*set, path); !found {
		*set = slices.Insert(*set, index, path)
	}
}

type recorder struct {
	root  string
	files fs.FS
	log   *Log
}

func (r recorder) path(name string) string { return filepath.Join(r.root, filepath.FromSlash(name)) }

func (r recorder) Open(name string) (fs.File, error) {
	add(&r.log.Paths, r.path(name))
	return r.files.Open(name)
}

// Stat records a file through its folder's listing. Bazel hashes the files that it watches each time it
// starts, and ROCm's libraries are gigabytes.
func (r recorder) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(r.files, name)
	if err == nil && !info.IsDir() {
		add(&r.log.Listings, filepath.Dir(r.path(name)))
	} else {
		add(&r.log.Paths, r.path(name))
	}
	return info, err
}

func (r recorder) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(r.files, name)
	if err == nil {
		add(&r.log.Listings, r.path(name))
	} else {
		add(&r.log.Paths, r.path(name))
	}
	return entries, err
}
