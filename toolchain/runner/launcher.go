package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// failingFlags make a launcher that would exit with 0 whatever it finds fail the test. The user's own come later, and win.
var failingFlags = map[string][]string{
	"compute-sanitizer": {"--error-exitcode=1"},
	"valgrind":          {"--error-exitcode=1"},
}

// underLauncher returns the command that runs a program under a launcher, whose first word is a path, or a name
// in the SDK's folder of programs or on the test's PATH.
func underLauncher(launcher []string, sdkRoot string, command []string) ([]string, error) {
	for _, candidate := range []string{filepath.Join(sdkRoot, "bin", launcher[0]), launcher[0]} {
		if path, err := exec.LookPath(candidate); err == nil {
			path, err = filepath.Abs(path)
			say("running under %s", strings.Join(launcher, " "))
			return slices.Concat([]string{path}, failingFlags[filepath.Base(path)], launcher[1:], command), err
		}
	}
	return nil, fmt.Errorf("the launcher %s is neither in %s nor on the test's PATH. Give its absolute path in --@rules_hip//rules:launcher",
		launcher[0], filepath.Join(sdkRoot, "bin"))
}
