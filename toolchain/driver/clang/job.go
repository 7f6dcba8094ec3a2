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
	return j.run(append(j.flags(included...), string(emit), "-o", output, "-x", "ir", "-"), ir, scratch)
}

// Preprocess writes the text of a job's source. The header takes the place of any precompiled ones.
func (j Job) Preprocess(header, output string) (Result, error) {
	flags := j.flags()
	if slices.Contains(j, "-include-pch") {
		// It comes after clang's own, and before the user's.
		flags = slices.Insert(flags, slices.Index(flags, "__clang_hip_runtime_wrapper.h")+1, "-include", header)
	}
	return j.run(slices.Concat(flags, []string{"-E", "-w", "-o", output}, j[len(j)-3:]), "", filepath.Dir(output))
}

// Translate writes the unoptimised IR of a text that Preprocess wrote.
func (j Job) Translate(text, output string) (Result, error) {
	arguments := append(j.flags(included...), "-emit-llvm", "-disable-llvm-passes", "-w", "-o", output, "-x", "hip-cpp-output", "-")
	return j.run(arguments, text, filepath.Dir(output))
}

// included are the flags whose files are part of a preprocessed text already.
var included = []string{"-include", "-remap-file"}

// flags returns those of a job that say nothing of what it makes, less some more that have a value.
func (j Job) flags(without ...string) (kept []string) {
	without = append([]string{"-o", "-mlink-builtin-bitcode", "-mlink-bitcode-file", "-dependency-file", "-include-pch"}, without...)
	// A job ends in the source's language and name.
	for flags := j[2 : len(j)-3]; len(flags) > 0; flags = flags[1:] {
		if slices.Contains(without, flags[0]) {
			flags = flags[1:]
		} else if flags[0] != "-emit-llvm" && flags[0] != "-disable-llvm-passes" {
			kept = append(kept, flags[0])
		}
	}
	return kept
}

func (j Job) run(arguments []string, input, scratch string) (Result, error) {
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
	process.Stdin = strings.NewReader(input)
	return run(process)
}
