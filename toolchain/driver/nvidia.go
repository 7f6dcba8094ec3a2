package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/nvcc"
)

// nvidiaCommand runs nvcc on the untouched source. The arguments are GNU-style flags, and the source.
func nvidiaCommand(flags *flag.FlagSet) func(*action) error {
	program := flags.String("nvcc", "nvcc", "the compiler")
	host := flags.String("ccbin", "gcc", "the host compiler")
	var own []string
	flags.Func("own", "a `flag` that goes to nvcc as it is (repeatable)", func(flag string) error {
		own = append(own, flag)
		return nil
	})
	return func(a *action) error {
		translation := nvcc.Translate(a.arguments[:len(a.arguments)-1])
		arguments, err := translation.Arguments(a.scratch)
		if err := errors.Join(err, nvcc.CheckPath(a.source()), nvcc.CheckPath(a.output)); err != nil {
			return err
		}
		command := exec.Command(*program, slices.Concat(arguments, own, []string{"-ccbin", *host, "-o", a.output, "-x", "cu", a.source()})...)
		command.Env = append(os.Environ(), "TMPDIR="+a.scratch)
		output, err := command.CombinedOutput()
		if advice := nvcc.Advice(string(output), *host); advice != "" {
			return errors.New(advice)
		}
		if _, err := a.messages.Write(output); err != nil {
			return err
		}
		if exit := new(exec.ExitError); errors.As(err, &exit) && exit.Exited() {
			return errReported
		} else if err != nil {
			return fmt.Errorf("%s: %w", filepath.Base(*program), err)
		}
		return nil
	}
}
