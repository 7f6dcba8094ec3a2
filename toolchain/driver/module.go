package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/bundle"
)

// A recipe makes a module, the file that cuModuleLoad reads, of one source. toolchain/module.bzl writes it.
// Each of its commands is the driver's, without the output, the unit and the inputs.
type recipe struct {
	Passes []struct {
		Target  string
		Command []string
	}
	// Join makes the module of the passes' outputs. Without it, there is one pass, which does.
	Join []string
	Env  map[string]string
}

func readRecipe(path string) (recipe, error) {
	var r recipe
	text, err := os.ReadFile(path)
	if err != nil {
		return r, err
	}
	if err := json.Unmarshal(text, &r); err != nil {
		return r, fmt.Errorf("%s: %w", path, err)
	}
	for name, value := range r.Env {
		if err := os.Setenv(name, value); err != nil {
			return r, err
		}
	}
	return r, nil
}

// follow writes the action's output. The last of the arguments is the source, and the others are for the compiler.
func (r recipe) follow(a *action, arguments []string, messages io.Writer) error {
	step := func(command []string, output string, rest []string) error {
		return run(slices.Concat(command[:1], []string{"-o", output, "-unit", string(a.units[0])}, command[1:], rest), messages)
	}
	if r.Join == nil {
		return step(r.Passes[0].Command, a.output, arguments)
	}
	var parts []string
	for i, pass := range r.Passes {
		output := filepath.Join(a.scratch, strconv.Itoa(i))
		if err := step(pass.Command, output, arguments); err != nil {
			return err
		}
		parts = append(parts, pass.Target+"="+output)
	}
	return step(r.Join, a.output, parts)
}

// moduleCommand follows a recipe.
func moduleCommand(*flag.FlagSet) func(*action) error {
	return func(a *action) error {
		r, err := readRecipe(a.arguments[0])
		if err != nil {
			return err
		}
		return r.follow(a, a.arguments[1:], a.messages)
	}
}

// amdModuleCommand joins code objects in an offload bundle.
func amdModuleCommand(*flag.FlagSet) func(*action) error {
	return func(a *action) error {
		objects, err := a.codeObjects()
		if err != nil {
			return err
		}
		return os.WriteFile(a.output, bundle.Write(objects), 0o666)
	}
}

// cpuModuleCommand makes a shared library of the CPU device's object. The runtime finds its table by kModuleSymbol.
func cpuModuleCommand(flags *flag.FlagSet) func(*action) error {
	lld := flags.String("lld", "lld", "LLVM's linker")
	builtins := flags.String("builtins", "", "clang's builtins `archive`")
	return func(a *action) error {
		_, object, _ := strings.Cut(a.arguments[0], "=")
		link := exec.Command(*lld, "-flavor", "gnu", "-shared", "--eh-frame-hdr", "-Bsymbolic", "-z", "noexecstack",
			"--defsym=rules_hip_cpu_module="+a.units[0].CodeSymbol(), "-o", a.output, object)
		if *builtins != "" {
			link.Args = append(link.Args, *builtins)
		}
		link.Stdout, link.Stderr = a.messages, a.messages
		if err := link.Run(); err != nil {
			return fmt.Errorf("linking a module for the CPU device: %w", err)
		}
		return nil
	}
}
