// The driver runs one pass over a CUDA or HIP source, or joins what passes have made. The rules run it:
//
//	driver host|amd|cpu FLAG... -- CLANG FLAG... SOURCE
//	driver openings|precompile FLAG... -- CLANG FLAG...
//	driver nvidia FLAG... -- GNU-STYLE FLAG... SOURCE
//	driver bundle FLAG... TARGET_ID=CODE_OBJECT...
//	driver amd-link FLAG... BITCODE...
//	driver cpu-link FLAG... IR...
//	driver module FLAG... RECIPE SOURCE
//	driver amd-module|cpu-module FLAG... TARGET_ID=OBJECT...
//	driver nvrtc FLAG... RECIPE
//
// A repository rule builds it, so it uses only Go's standard library.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/bundle"
)

// An action is one run of the driver.
type action struct {
	output    string
	units     []bundle.Unit
	arguments []string
	// scratch is a folder that lasts as long as the action.
	scratch  string
	messages io.Writer
}

// A command adds its own flags, and returns what to do once they are parsed.
type command func(*flag.FlagSet) func(*action) error

// allCommands is a function, since some of them run others.
func allCommands() map[string]command {
	return map[string]command{
		"host":       hostCommand,
		"amd":        amdCommand,
		"cpu":        cpuCommand,
		"nvidia":     nvidiaCommand,
		"bundle":     bundleCommand,
		"amd-link":   amdLinkCommand,
		"cpu-link":   cpuLinkCommand,
		"module":     moduleCommand,
		"amd-module": amdModuleCommand,
		"cpu-module": cpuModuleCommand,
		"openings":   openingsCommand,
		"precompile": precompileCommand,
		"nvrtc":      nvrtcCommand,
	}
}

// errReported is a failure whose messages the user has seen.
var errReported = errors.New("compilation failed")

func main() {
	// Nearly all that is allocated lives until the module is written, so collecting often frees little.
	debug.SetGCPercent(400)
	if err := run(os.Args[1:], os.Stderr); err != nil {
		if !errors.Is(err, errReported) {
			fmt.Fprintln(os.Stderr, "error:", err)
		}
		os.Exit(1)
	}
}

func run(arguments []string, messages io.Writer) (err error) {
	commands := allCommands()
	if len(arguments) == 0 || commands[arguments[0]] == nil {
		return fmt.Errorf("the first argument must be one of %s", strings.Join(slices.Sorted(maps.Keys(commands)), ", "))
	}
	a := &action{messages: messages}
	flags := flag.NewFlagSet("driver "+arguments[0], flag.ContinueOnError)
	flags.SetOutput(messages)
	flags.StringVar(&a.output, "o", "", "the `file` to write")
	flags.Func("unit", "the `name` of the unit; for a device link, of each", func(name string) error {
		a.units = append(a.units, bundle.Unit(name))
		return nil
	})
	flags.Func("units", "a `file` with the name of a unit on each line", func(path string) error {
		names, err := os.ReadFile(path)
		for name := range strings.Lines(string(names)) {
			a.units = append(a.units, bundle.Unit(strings.TrimRight(name, "\r\n")))
		}
		return err
	})
	precompiled := flags.String("precompiled", "", "for a pass, the `folder` that the command precompile filled")
	do := commands[arguments[0]](flags)
	if err := flags.Parse(arguments[1:]); err != nil {
		return errReported
	}
	if a.arguments = flags.Args(); a.output == "" || len(a.units) == 0 || len(a.arguments) == 0 {
		return errors.New("-o, -unit and the arguments after the flags are required")
	}
	if a.scratch, err = os.MkdirTemp("", "rules_hip"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(a.scratch)) }()
	a.usePrecompiled(*precompiled)
	return do(a)
}
