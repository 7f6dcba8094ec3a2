package clang

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A Job is a command line of the compiler proper: clang, -cc1, and flags that are the same for either driver.
type Job []string

var (
	quotedWord = regexp.MustCompile(`"((?s:[^"\\]|\\.)*)"`)
	unescape   = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\$`, `$`)
	escape     = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
)

// parseJob reads clang's log of the one job that it ran.
func parseJob(log string) Job {
	var job Job
	for _, word := range quotedWord.FindAllStringSubmatch(log, -1) {
		job = append(job, unescape.Replace(word[1]))
	}
	return job
}

// Values returns the value of each use of the flags, in order.
func (j Job) Values(flags ...string) []string {
	var values []string
	for i := 1; i < len(j); i++ {
		if slices.Contains(flags, j[i-1]) {
			values = append(values, j[i])
		}
	}
	return values
}

// With adds flags. A job ends in the source's language and name, so they go before those.
func (j Job) With(flags ...string) Job { return slices.Insert(slices.Clone(j), len(j)-3, flags...) }

// SearchPath returns the folders in which `#include "..."` looks after the includer's, and those for `#include <...>`.
func (j Job) SearchPath() (quoted, angled []string) {
	angled = j.Values("-I")
	for _, flag := range j {
		for _, prefix := range []string{"-I", "-isystem"} {
			if folder, ok := strings.CutPrefix(flag, prefix); ok && folder != "" {
				angled = append(angled, folder)
			}
		}
	}
	angled = append(angled, j.Values("-isystem", "-cxx-isystem", "-internal-isystem", "-internal-externc-isystem", "-idirafter")...)
	return append(j.Values("-iquote"), angled...), angled
}

// An Emission is what the back end makes of IR.
type Emission string

// What the back end can make. Both are optimised as the command's flags say.
const (
	Object  Emission = "-emit-obj"
	Bitcode Emission = "-emit-llvm-bc"
)

// longestCommandLine leaves room below Windows's limit of 32,767 characters.
const longestCommandLine = 24000

// Finish runs the rest of a job that wrote unoptimised IR, on that IR as it is now. Every flag of the user's
// therefore means what it would in a single step, as under -save-temps.
func (j Job) Finish(ir string, emit Emission, output, scratch string) (Result, error) {
	var arguments []string
	// A job ends in the source's language and name.
	for flags := j[2 : len(j)-3]; len(flags) > 0; flags = flags[1:] {
		switch flags[0] {
		case "-emit-llvm", "-disable-llvm-passes":
		case "-o", "-mlink-builtin-bitcode", "-mlink-bitcode-file", "-dependency-file", "-include-pch", "-remap-file":
			flags = flags[1:]
		default:
			arguments = append(arguments, flags[0])
		}
	}
	arguments = append(arguments, string(emit), "-o", output, "-x", "ir", "-")
	if len(strings.Join(arguments, " ")) > longestCommandLine {
		for i, argument := range arguments {
			arguments[i] = `"` + escape.Replace(argument) + `"`
		}
		file := filepath.Join(scratch, "arguments")
		if err := os.WriteFile(file, []byte(strings.Join(arguments, "\n")), 0o666); err != nil {
			return Result{}, err
		}
		arguments = []string{"@" + file}
	}
	process := exec.Command(j[0], append([]string{"-cc1"}, arguments...)...)
	process.Stdin = strings.NewReader(ir)
	return run(process)
}
