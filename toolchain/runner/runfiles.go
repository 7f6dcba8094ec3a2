package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// findRunfile returns the absolute path of a runfile. It prefers the runfiles tree, since a program there
// finds its libraries beside it, to the manifest, which is all that Windows has by default.
func findRunfile(name string, getenv func(string) string) (string, error) {
	if tree := cmp.Or(getenv("RUNFILES_DIR"), getenv("TEST_SRCDIR")); tree != "" {
		path := filepath.Join(tree, filepath.FromSlash(name))
		if _, err := os.Stat(path); err == nil {
			return filepath.Abs(path)
		}
	}
	if manifest := getenv("RUNFILES_MANIFEST_FILE"); manifest != "" {
		text, err := os.ReadFile(manifest)
		if err != nil {
			return "", err
		}
		if path, ok := lookUp(string(text), name); ok {
			return filepath.FromSlash(path), nil
		}
	}
	return "", fmt.Errorf("%s is not among the test's runfiles", name)
}

var unescape = strings.NewReplacer(`\s`, " ", `\n`, "\n", `\b`, `\`)

// lookUp reads a manifest's lines of "NAME PATH". A line that starts with a space has escapes.
func lookUp(manifest, name string) (string, bool) {
	for line := range strings.Lines(manifest) {
		line, escaped := strings.CutPrefix(strings.TrimRight(line, "\r\n"), " ")
		key, path, _ := strings.Cut(line, " ")
		if escaped {
			key, path = unescape.Replace(key), unescape.Replace(path)
		}
		if key == name {
			return path, true
		}
	}
	return "", false
}
