// Command port does the whole job for a CUDA project: it adds the Bazel files that the project lacks, asks its own
// build, runs Gazelle, builds for the GPU, runs the tests, and reports.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/bazelbuild/rules_go/go/runfiles"

	"github.com/rules-hip/rules_hip/tools/bazelcli"
	"github.com/rules-hip/rules_hip/tools/port/scaffold"
	"github.com/rules-hip/rules_hip/tools/wholefile"
)

const usage = `usage: port [DIR] [PROJECT OPTION...] [BAZEL FLAG...]

Ports the CUDA project in DIR to AMD GPUs, or with no DIR, a scratch copy of an example.
Options such as -DUSE_FOO=ON and PRECISION=64 go to its CMake or Make, which --no-import leaves unasked.
Flags such as --config=rocm_gfx1100 go to Bazel; write each as one word.

The exit status is 0 if the project is ported, 3 if it is partly ported, and 1 if something failed.`

// Runfiles paths, set by the BUILD file.
var gazellePath, importPath, modulePath string

func main() {
	log.SetFlags(0)
	log.SetPrefix("port: ")
	if slices.Contains(os.Args, "--help") || slices.Contains(os.Args, "-h") {
		fmt.Println(usage)
		return
	}
	outcome, err := run(os.Args[1:])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(outcome.brief())
	if err := wholefile.Write(filepath.Join(outcome.dir, reportFile), []byte(outcome.full())); err != nil {
		log.Fatal(err)
	}
	os.Exit(int(outcome.status()))
}

func run(args []string) (*outcome, error) {
	options, others := splitOptions(args)
	folders, flags := bazelcli.SplitArguments(others)
	if len(folders) > 1 {
		return nil, fmt.Errorf("got %q, but wanted one folder\n%s", folders, usage)
	}
	gazelle, gazelleErr := realRunfile(gazellePath)
	importer, importErr := realRunfile(importPath)
	module, moduleErr := realRunfile(modulePath)
	if err := errors.Join(gazelleErr, importErr, moduleErr); err != nil {
		return nil, fmt.Errorf("%w\nStart port with `bazel run`", err)
	}
	checkout := filepath.Dir(module)
	if slices.Contains(args, noImport) {
		importer = ""
	}

	dir, err := chooseProject(folders, checkout)
	if err != nil {
		return nil, err
	}
	result := &outcome{dir: dir, bazel: bazelcli.Program()}
	if result.added, result.kept, err = scaffold.Add(dir, checkout); err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "rules_hip_port")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	steps := steps{bazel: bazelcli.Bazel{Dir: dir, Log: os.Stderr}, flags: flags, options: options, importer: importer, gazelle: gazelle, scratch: scratch}
	return result, steps.run(result)
}

func realRunfile(path string) (string, error) {
	path, err := runfiles.Rlocation(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}
