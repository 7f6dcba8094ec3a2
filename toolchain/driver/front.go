package main

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/catalog/nvcc"
	"github.com/rules-hip/rules_hip/toolchain/driver/bundle"
	"github.com/rules-hip/rules_hip/toolchain/driver/clang"
	"github.com/rules-hip/rules_hip/toolchain/driver/dialect"
	"github.com/rules-hip/rules_hip/toolchain/driver/dialect/fragments"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
)

// A frontEnd is clang on the action's source, with whatever that has had to be respelled.
type frontEnd struct {
	*action
	respelled dialect.Source
}

func (f *frontEnd) command() clang.Command {
	// Clang 19 drops its own driver's -cuid from a host pass.
	return clang.Command(f.arguments).WithInternal("-cuid=" + f.units[0].ID())
}

func (f *frontEnd) compile(command clang.Command) (clang.Result, error) {
	result, err := f.respelled.Compile(command, f.scratch)
	if result.Failed && strings.Contains(result.Messages, "-Wsource-uses-openmp") {
		result.Messages += f.source() + noOpenMP
	}
	return result, err
}

const noOpenMP = ": error: OpenMP in a CUDA file needs LLVM's runtime, and the ROCm SDK has no libomp.so beside its clang. " +
	"Install AMD's package openmp-extras-runtime, or Debian's libomp-N-dev for clang N\n"

// report shows the user what a run of clang said.
func (a *action) report(result clang.Result, err error) error {
	if err != nil {
		return err
	}
	if _, err := fmt.Fprint(a.messages, result.Messages); err != nil {
		return err
	}
	if result.Failed {
		return errReported
	}
	return nil
}

func hostCommand(*flag.FlagSet) func(*action) error {
	return func(a *action) error {
		f := frontEnd{action: a}
		if !f.respelled.ShowsVariables(f.command()) {
			result, err := f.compile(f.command().Writing(a.output))
			if err != nil || result.Failed || !f.isUnfinished(result.Job) {
				return a.report(result, err)
			}
		}
		text, result, err := f.emitText(f.command())
		if err := a.report(result, err); err != nil {
			return err
		}
		if text, err = f.respelled.FillTables(text, result.Job, a.scratch); err != nil {
			return err
		}
		if text, err = a.units[0].RegisterEntries(text); err != nil {
			return err
		}
		return a.report(result.Job.Finish(text, clang.Object, a.output, a.scratch))
	}
}

// isUnfinished reports whether the object that a host pass has written may lack values, or only lists its kernels.
func (f *frontEnd) isUnfinished(job clang.Job) bool {
	object, err := os.ReadFile(f.output)
	mayList := slices.Contains(job, "-fgpu-rdc") || slices.Contains(job, "--offload-new-driver")
	return err == nil && (f.respelled.HasVariables(object) || mayList && bytes.Contains(object, []byte(bundle.EntriesSection)))
}

// targetFlags adds the flags that every device pass has.
func targetFlags(flags *flag.FlagSet) *pass.Target {
	target := &pass.Target{}
	flags.StringVar(&target.Processor, "processor", "", "the GPU, such as gfx90a")
	flags.IntVar(&target.WaveSize, "wave", 0, "the `lanes` in its waves")
	flags.StringVar(&target.Compat, "compat", nvcc.Default().Compat, "the target's attribute")
	flags.BoolVar(&target.Relocatable, "rdc", false, "write what a device link reads")
	flags.BoolVar(&target.Module, "module", false, "write what a program loads as it runs")
	return target
}

// deviceIR returns the source's device code after every IR pass, and the job that can finish it.
func (f *frontEnd) deviceIR(target pass.Target) (*ir.Module, clang.Job, error) {
	command := f.command()
	module, result, err := f.emitIR(command)
	if err := f.report(result, err); err != nil {
		return nil, nil, err
	}
	target.Macros = result.Job.Values("-D")
	if fragments.MayMove(module, target) {
		faster := command.With("-D" + fragments.AnyLayout)
		moved, _, err := f.emitIR(faster)
		if err != nil {
			return nil, nil, err
		}
		// A source that asserts the size of a fragment does not compile so.
		if moved != nil {
			command, module = faster, moved
		}
	}
	located, findings := module, runPasses(module, target)
	if len(findings) > 0 && !module.HasLocations() {
		var again clang.Result
		if located, again, err = f.emitIR(command.With("-gline-tables-only")); located == nil {
			return nil, nil, f.report(again, err)
		}
		findings = runPasses(located, target)
	}
	return module, result.Job, f.report(f.describe(located, findings), nil)
}

// emitText returns unoptimised IR, unless clang fails.
func (f *frontEnd) emitText(command clang.Command) (string, clang.Result, error) {
	path := filepath.Join(f.scratch, "source.ll")
	command = command.Writing(path).With("--no-gpu-bundle-output", "-S", "-emit-llvm", "-Qunused-arguments")
	result, err := f.compile(command.WithInternal("-disable-llvm-passes"))
	if err != nil || result.Failed {
		return "", result, err
	}
	text, err := os.ReadFile(path)
	return string(text), result, err
}

// emitIR returns no module if clang fails.
func (f *frontEnd) emitIR(command clang.Command) (*ir.Module, clang.Result, error) {
	text, result, err := f.emitText(command)
	if err != nil || result.Failed {
		return nil, result, err
	}
	module, err := ir.Parse(text)
	if err != nil {
		return nil, result, fmt.Errorf("%s: %w", f.source(), err)
	}
	return module, result, nil
}

func (a *action) source() string { return a.arguments[len(a.arguments)-1] }

// describe words findings as clang would, each once however many instances a template has.
func (a *action) describe(module *ir.Module, findings []pass.Finding) clang.Result {
	var result clang.Result
	var text strings.Builder
	said := map[string]bool{}
	for _, finding := range findings {
		place, severity := a.source(), "warning"
		if locations := module.Locations(finding.At); len(locations) > 0 {
			place = locations[0].String()
		}
		if !finding.Warning {
			severity, result.Failed = "error", true
		}
		if line := fmt.Sprintf("%s: %s: %s\n", place, severity, finding.Message); !said[line] {
			said[line] = true
			text.WriteString(line)
		}
	}
	result.Messages = text.String()
	return result
}
