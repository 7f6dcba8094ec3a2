package installed

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rules-hip/rules_hip/toolchain/lists"
)

// Memory is what a project's build knew about this machine. The project's record is shared and cannot hold it, so it
// is kept in the user's cache, under the project's path.
type Memory struct {
	// Arguments are those of the project's options that name folders of this machine.
	Arguments   []string `json:"arguments,omitempty"`
	IncludeDirs []string `json:"include_dirs,omitempty"`
	LibraryDirs []string `json:"library_dirs,omitempty"`
}

const memoryName = "found.json"

// MemoryFile returns where the memory of the project in a folder is kept.
func MemoryFile(dir string) string {
	if real, err := filepath.EvalSymlinks(dir); err == nil {
		dir = real
	}
	cache := cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(os.Getenv("HOME"), ".cache"))
	return filepath.Join(cmp.Or(os.Getenv("RULES_HIP_CACHE"), filepath.Join(cache, "rules_hip")), "projects", dir[len(filepath.VolumeName(dir)):], memoryName)
}

// Recall returns the memory of the project in a folder, with the folders that the projects below it found.
func Recall(dir string) (all Memory, err error) {
	own := MemoryFile(dir)
	err = filepath.WalkDir(filepath.Dir(own), func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() != memoryName || entry.IsDir() {
			return err
		}
		var m Memory
		text, err := os.ReadFile(name)
		if err = cmp.Or(err, json.Unmarshal(text, &m)); err != nil {
			return fmt.Errorf("%s: %w. Delete it, and import the project again", name, err)
		}
		if name == own {
			all.Arguments = m.Arguments
		}
		all.IncludeDirs, all.LibraryDirs = lists.AppendNew(all.IncludeDirs, m.IncludeDirs...), lists.AppendNew(all.LibraryDirs, m.LibraryDirs...)
		return nil
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return all, err
}
