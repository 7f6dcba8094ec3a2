package scratch

import (
	"os"
	"path/filepath"
	"strings"
)

// Read returns nothing for a file that cannot be read, which the build's own tools will name if it matters.
func Read(name string) string {
	text, _ := os.ReadFile(name)
	return string(text)
}

// Exists tells whether a name leads to a file or a folder.
func Exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

// Contains tells whether name is the folder dir or is below it.
func Contains(dir, name string) bool {
	return name == dir || strings.HasPrefix(name, strings.TrimSuffix(dir, "/")+"/")
}

// Resolve returns the clean path that a name has for a program in the folder dir.
func Resolve(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

// Relative returns the path from one absolute path to another.
func Relative(dir, name string) string {
	// Between absolute paths there always is one.
	relative, _ := filepath.Rel(dir, name)
	return relative
}
