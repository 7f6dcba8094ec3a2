package main

import (
	"errors"
	"flag"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/rtc"
)

// nvrtcCommand is nvrtcCompileProgram, for toolchain/nvrtc. It reads a request from the standard input, follows the
// recipe, and answers on the standard output. A program that does not compile is an answer too.
func nvrtcCommand(flags *flag.FlagSet) func(*action) error {
	root := flags.String("root", ".", "the `folder` that the recipe's paths start from")
	return func(a *action) error {
		request, err := rtc.ReadRequest(os.Stdin)
		if err != nil {
			return err
		}
		var log strings.Builder
		var answer rtc.Answer
		job, err := request.Prepare(a.scratch)
		if err == nil {
			a.output = job.Output
			err = a.compileAtRunTime(*root, job, &answer, &log)
		}
		if err != nil && !errors.Is(err, errReported) {
			log.WriteString("nvrtc: error: " + err.Error() + "\n")
		}
		answer.Status, answer.Log = rtc.StatusOf(err), job.Tidy(log.String())
		return answer.Write(os.Stdout)
	}
}

func (a *action) compileAtRunTime(root string, job rtc.Job, answer *rtc.Answer, log io.Writer) error {
	if err := os.Chdir(root); err != nil {
		return err
	}
	r, err := readRecipe(a.arguments[0])
	if err != nil {
		return err
	}
	if err := r.follow(a, job.Arguments, log); err != nil {
		return err
	}
	if answer.Code, err = os.ReadFile(a.output); err != nil || job.NameCount == 0 {
		return err
	}
	pass := r.Passes[0].Command
	f := frontEnd{action: &action{units: a.units, scratch: a.scratch, messages: log}}
	f.arguments = slices.Concat(pass[slices.Index(pass, "--")+1:], []string{rtc.NamesFlag}, job.Arguments)
	module, result, err := f.emitIR(f.command())
	if module == nil {
		return f.report(result, err)
	}
	answer.LoweredNames, err = rtc.LoweredNames(module.String(), job.NameCount)
	return err
}
