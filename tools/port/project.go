package main

import (
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/tools/bazelcli"
)

const bundledExample = "examples/first_kernel"

// chooseProject returns the folder to port: the one given, or a copy of the example.
func chooseProject(folders []string, checkout string) (string, error) {
	if len(folders) == 0 {
		return copyExample(checkout)
	}
	dir, err := bazelcli.CallerPath(folders[0])
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(dir); err != nil {
		return "", fmt.Errorf("%w. Give the folder of a CUDA project", err)
	} else if !info.IsDir() {
		return "", fmt.Errorf("%s is a file. Give the project's folder", dir)
	}
	if !hasSources(os.DirFS(dir)) {
		return "", fmt.Errorf("%s has no CUDA, HIP, C or C++ source. Give the folder of a CUDA project", dir)
	}
	return dir, nil
}

func copyExample(checkout string) (string, error) {
	dir, err := os.MkdirTemp("", "rules_hip_example")
	if err != nil {
		return "", err
	}
	log.Printf("no folder was given, so this ports a copy of %s in %s", bundledExample, dir)
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(checkout, bundledExample))); err != nil {
		return "", err
	}
	return dir, os.Remove(filepath.Join(dir, "BUILD.bazel"))
}

func hasSources(project fs.FS) (found bool) {
	// Gazelle reports what cannot be read.
	_ = fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		class := filetype.Of(name)
		if found = err == nil && !entry.IsDir() && (class.IsSource() || class.HasDeviceCode()); found {
			return fs.SkipAll
		}
		return nil
	})
	return found
}
