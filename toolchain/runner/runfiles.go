package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/bazelbuild/rules_go/go/runfiles"
)

// findRunfile returns the absolute path of a runfile that exists.
func findRunfile(name string) (string, error) {
	path, err := runfiles.Rlocation(name)
	if err == nil {
		_, err = os.Stat(path)
	}
	if err != nil {
		return "", fmt.Errorf("%s is not among the test's runfiles: %w", name, err)
	}
	return filepath.Abs(path)
}
