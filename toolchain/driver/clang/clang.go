// Package clang runs clang's front end and back end as separate steps, and reads what they say.
package clang

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A Command is clang, its flags and one source, as the rules wrote them. It says nothing of what to make.
type Command []string

// With adds flags of clang's GNU-style driver, whichever driver the command is for.
func (c Command) With(flags ...string) Command {
	c = slices.Clone(c)
	prefix := ""
	if slices.Contains(c, "--driver-mode=cl") {
		prefix = "/clang:"
	}
	for _, flag := range flags {
		c = append(c, prefix+flag)
	}
	return c
}

// WithInternal adds flags of the compiler proper, cc1.
func (c Command) WithInternal(flags ...string) Command {
	c = slices.Clone(c)
	for _, flag := range flags {
		c = append(c, "-Xclang", flag)
	}
	return c
}

// Writing adds the flags that compile the source to a file: an object, unless other flags say otherwise.
func (c Command) Writing(path string) Command {
	// Never clang-cl's own /Fo and -o, which name only objects.
	return append(c.With("-o"+path), "-c")
}

// A Result is what one run of clang did.
type Result struct {
	Failed bool
	// Messages is all that it printed, for the user.
	Messages    string
	Diagnostics []Diagnostic
	// Shown has the functions that LLVM was asked to print after a pass. They are not among the messages.
	Shown []string
	// Job is what clang's driver made of the command. It is nil if that refused the flags.
	Job Job
}

// Run runs the command, with a folder for its temporary files. An error means that clang gave no answer at all.
func (c Command) Run(scratch string) (Result, error) {
	log := filepath.Join(scratch, "jobs")
	if err := os.WriteFile(log, nil, 0o666); err != nil {
		return Result{}, err
	}
	c = c.WithInternal("-fdiagnostics-parseable-fixits")
	process := exec.Command(c[0], c[1:]...)
	// Unlike -###, this takes no second start of clang.
	process.Env = append(os.Environ(), "CC_PRINT_OPTIONS=1", "CC_PRINT_OPTIONS_FILE="+log)
	result, err := run(process)
	if err != nil {
		return result, err
	}
	jobs, err := os.ReadFile(log)
	result.Job = parseJob(string(jobs))
	return result, err
}

func run(process *exec.Cmd) (Result, error) {
	var output bytes.Buffer
	process.Stdout, process.Stderr = &output, &output
	err := process.Run()
	messages, shown := cutShown(output.String())
	var exit *exec.ExitError
	if err != nil && (!errors.As(err, &exit) || !exit.Exited()) {
		return Result{Failed: true, Shown: shown}, fmt.Errorf("%s: %w\n%s", filepath.Base(process.Path), err, strings.TrimSpace(messages))
	}
	result := Result{Failed: err != nil, Shown: shown}
	result.Messages, result.Diagnostics = parseMessages(messages)
	return result, nil
}

// RunTool runs another of LLVM's programs.
func RunTool(program string, arguments ...string) (Result, error) {
	return run(exec.Command(program, arguments...))
}

func cutShown(output string) (rest string, functions []string) {
	parts := strings.Split(output, "*** IR Dump After ")
	for i, part := range parts[1:] {
		_, function, _ := strings.Cut(strings.ReplaceAll(part, "\r\n", "\n"), "\n")
		function, parts[i+1], _ = strings.Cut(function, "\n}\n")
		functions = append(functions, function)
	}
	return strings.Join(parts, ""), functions
}
