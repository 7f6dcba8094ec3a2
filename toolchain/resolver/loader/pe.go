package loader

import (
	"debug/pe"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/resolver/watch"
)

// dllName matches the name in Microsoft's import libraries and in MinGW's, whose members differ in format.
var dllName = regexp.MustCompile(`(?i)([\w.+-]+\.dll)\x00`)

// DLLFolder is a folder of DLLs. Windows finds them whatever the case of their names.
type DLLFolder struct {
	dir string
	// names are keyed by their lower case.
	names map[string]string
}

// ReadDLLFolder lists a folder.
func ReadDLLFolder(dir string, log *watch.Log) (DLLFolder, error) {
	entries, err := fs.ReadDir(log.FS(dir), ".")
	folder := DLLFolder{dir: dir, names: map[string]string{}}
	for _, entry := range entries {
		folder.names[strings.ToLower(entry.Name())] = entry.Name()
	}
	return folder, err
}

// Match returns the files that match a pattern, which is in lower case.
func (f DLLFolder) Match(pattern string) []string {
	var files []string
	for lower, name := range f.names {
		if matched, _ := path.Match(pattern, lower); matched {
			files = append(files, filepath.Join(f.dir, name))
		}
	}
	slices.Sort(files)
	return files
}

// ImportedBy returns the DLL that an import library stands for. Its name need not be the library's:
// amdhip64.lib imports amdhip64_7.dll.
func (f DLLFolder) ImportedBy(importLibrary string) (string, error) {
	data, err := os.ReadFile(importLibrary)
	if err != nil {
		return "", err
	}
	for _, match := range dllName.FindAllSubmatch(data, -1) {
		if name, ok := f.names[strings.ToLower(string(match[1]))]; ok {
			return filepath.Join(f.dir, name), nil
		}
	}
	return "", fmt.Errorf("%s imports no DLL that is in %s", importLibrary, f.dir)
}

// Closure returns the files, followed by the folder's DLLs that they import, directly or not.
func (f DLLFolder) Closure(files []string) ([]string, error) {
	found := slices.Clone(files)
	for i := 0; i < len(found); i++ {
		imports, err := Imports(found[i])
		if err != nil {
			return nil, err
		}
		for _, imported := range imports {
			name, ok := f.names[strings.ToLower(imported)]
			if file := filepath.Join(f.dir, name); ok && !slices.Contains(found, file) {
				found = append(found, file)
			}
		}
	}
	return found, nil
}

// Imports returns the names of the DLLs from which a PE file imports functions by name, sorted.
func Imports(file string) ([]string, error) {
	image, err := pe.Open(file)
	if err != nil {
		return nil, fmt.Errorf("%s is not a readable PE file: %w", file, err)
	}
	defer image.Close()
	// The package's ImportedLibraries returns nothing.
	symbols, err := image.ImportedSymbols()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	var names []string
	for _, symbol := range symbols {
		names = append(names, symbol[strings.LastIndex(symbol, ":")+1:])
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}
