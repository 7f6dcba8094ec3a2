// Package bazelcli lets a tool that `bazel run` started run Bazel again, in any workspace.
package bazelcli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Bazel runs commands in one workspace.
type Bazel struct {
	// Dir is the workspace's root.
	Dir string
	// Log gets Bazel's messages as they come. If it is nil, they are kept for the error.
	Log io.Writer
}

// Program is the bazelw that started this tool, or else the user's own Bazel.
func Program() string { return cmp.Or(os.Getenv("RULES_HIP_BAZELW"), "bazel") }

// CallerWorkspace returns the root of the workspace in which the user typed `bazel run`.
func CallerWorkspace() (string, error) {
	if dir := os.Getenv("BUILD_WORKSPACE_DIRECTORY"); dir != "" {
		return dir, nil
	}
	return "", errors.New("this tool was not started by Bazel. Start it with `bazel run`")
}

// CallerPath resolves a path as the user's shell would have, since `bazel run` changes folder.
func CallerPath(path string) (string, error) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(os.Getenv("BUILD_WORKING_DIRECTORY"), path)
	}
	return filepath.Abs(path)
}

// SplitArguments parts a tool's own arguments from the flags that it passes on to Bazel.
func SplitArguments(args []string) (own, flags []string) {
	for _, arg := range args {
		if strings.HasPrefix(arg, "-") {
			flags = append(flags, arg)
		} else {
			own = append(own, arg)
		}
	}
	return own, flags
}

// Run returns the command's standard output. If Bazel ran and failed, the error wraps an *exec.ExitError.
func (b Bazel) Run(args ...string) (string, error) {
	command := exec.Command(Program(), args...)
	command.Dir = b.Dir
	// These would make the programs of the inner Bazel look for their files among this tool's.
	command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "RUNFILES_") || strings.HasPrefix(variable, "JAVA_RUNFILES=")
	})
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, b.Log
	if b.Log == nil {
		command.Stderr = &stderr
	}
	if err := command.Run(); err != nil {
		return stdout.String(), fmt.Errorf("bazel %s: %w\n%s", strings.Join(args, " "), err, &stderr)
	}
	return stdout.String(), nil
}
