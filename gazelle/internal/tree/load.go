package tree

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
)

// MaxFileSize is the size of the largest source that is read. SQLite's amalgamation has 9 MB.
const MaxFileSize = 128 << 20

// Folder is the file system under a folder. Unlike os.DirFS, it does not wait for ever to open a named pipe.
type Folder string

// Open implements fs.FS.
func (f Folder) Open(name string) (fs.File, error) {
	return os.OpenFile(string(f)+"/"+name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// InScope tells whether the file is read for its own sake, rather than only if another includes it.
func (f *File) InScope() bool {
	if f.Dir.Record != nil {
		return false
	}
	if f.Dir.Data || f.Generated {
		return f.Class != filetype.Other && len(f.Rules) > 0
	}
	return f.Class != filetype.Other && f.Dir.Settings.Sources != settings.NoSources
}

// LoadAll scans the files that are in scope, in parallel. The scanners look for what watch accepts.
func (t *Tree) LoadAll(watch func(identifier []byte) bool) {
	t.scanner, t.watch = scan.New(watch), watch
	t.LoadEach(slices.DeleteFunc(slices.Clone(t.Files), func(f *File) bool { return !f.InScope() }))
	t.findProgramFolders()
}

// LoadEach scans in parallel those of some files that are not loaded yet. Call LoadAll first.
func (t *Tree) LoadEach(files []*File) {
	files = slices.DeleteFunc(files, func(f *File) bool {
		seen := f.Outline != nil
		if !seen {
			f.Outline = &scan.Outline{}
		}
		return seen
	})
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Add(1)
		go func() {
			defer workers.Done()
			scanner := scan.New(t.watch)
			var buffer []byte
			for i := next.Add(1) - 1; i < int64(len(files)); i = next.Add(1) - 1 {
				buffer = t.load(files[i], scanner, buffer)
			}
		}()
	}
	workers.Wait()
}

// Load scans one more file, unless it is loaded already. Call LoadAll first.
func (t *Tree) Load(f *File) {
	if f.Outline == nil {
		t.load(f, t.scanner, nil)
	}
}

// load returns the buffer, for the next file.
func (t *Tree) load(f *File, scanner *scan.Scanner, buffer []byte) []byte {
	if !f.Generated {
		if buffer, f.Err = read(t.FS, f.Path, buffer); f.Err == nil {
			f.Outline, f.Err = scanner.Scan(buffer)
		}
	}
	if pathError := new(fs.PathError); errors.As(f.Err, &pathError) {
		f.Err = fmt.Errorf("the file cannot be read: %w", pathError.Err)
	}
	if f.Outline == nil {
		f.Outline = &scan.Outline{}
	}
	return buffer
}

func read(fsys fs.FS, name string, buffer []byte) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return buffer, err
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return buffer, err
	case !info.Mode().IsRegular():
		return buffer, errors.New("it is not a regular file")
	case info.Size() > MaxFileSize:
		return buffer, fmt.Errorf("the file has %d MB, and the limit is %d MB", info.Size()>>20, MaxFileSize>>20)
	}
	buffer = slices.Grow(buffer[:0], int(info.Size()))[:info.Size()]
	_, err = io.ReadFull(file, buffer)
	return buffer, err
}
