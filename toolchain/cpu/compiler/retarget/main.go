// Retarget turns the LLVM IR of AMD GPU device passes into one x86-64 object for the CPU device.
//
// It links the inputs, lowers them (package lower), has LLVM inline and clean up, schedules the result
// (package schedule), adds the module's table, and has clang compile it.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
)

type config struct {
	clang, opt, link string
	library, output  string
	inputs           []string
	waveSize         int
	x86Level         int
	debug, sanitize  bool
	keepIR           string
	symbols, handles []string
	libraryFolders   []string
}

func main() {
	c, err := parseArguments(os.Args[1:], os.Stderr)
	if err == nil {
		err = retarget(c, os.Stderr)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}

func parseArguments(arguments []string, usage io.Writer) (config, error) {
	var c config
	flags := flag.NewFlagSet("retarget [flags] IR...", flag.ContinueOnError)
	flags.SetOutput(usage)
	repeated := func(list *[]string, name, help string) {
		flags.Func(name, help+" (repeatable)", func(value string) error {
			*list = append(*list, value)
			return nil
		})
	}
	flags.StringVar(&c.clang, "clang", "clang", "the clang that wrote the inputs")
	flags.StringVar(&c.opt, "opt", "opt", "the opt of the same LLVM")
	flags.StringVar(&c.link, "llvm-link", "llvm-link", "the llvm-link of the same LLVM, needed for several inputs")
	flags.StringVar(&c.library, "library", "", "the IR of toolchain/cpu/compiler/device")
	flags.StringVar(&c.output, "o", "", "the object to write")
	flags.IntVar(&c.waveSize, "wave", 0, "the wave size that the inputs were compiled for")
	flags.IntVar(&c.x86Level, "x86-level", 3, "compile for x86-64-v`N`")
	flags.BoolVar(&c.debug, "debug", false, "do not optimise, and keep debug information")
	flags.BoolVar(&c.sanitize, "asan", false, "instrument for AddressSanitizer")
	flags.StringVar(&c.keepIR, "keep-ir", "", "write each stage's IR to `prefix`.STAGE.ll")
	repeated(&c.symbols, "symbol", "a name for the module's table")
	repeated(&c.handles, "handle", "a name for the pointer that holds the runtime's handle")
	repeated(&c.libraryFolders, "library-folder", "a folder of headers that are not the user's")
	if err := flags.Parse(arguments); err != nil {
		return c, err
	}
	c.inputs = flags.Args()
	switch {
	case c.library == "" || c.output == "" || len(c.inputs) == 0:
		return c, errors.New("-library, -o and at least one input are required")
	case !slices.Contains([]int{32, 64}, c.waveSize):
		return c, fmt.Errorf("-wave is %d, but a wave has 32 or 64 lanes", c.waveSize)
	case c.x86Level < 1 || c.x86Level > 4:
		return c, fmt.Errorf("-x86-level is %d, but the levels are 1 to 4", c.x86Level)
	}
	return c, nil
}
