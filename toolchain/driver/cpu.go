package main

import (
	"flag"
	"os"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler"
	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
)

// cpuCommand makes a host object with the unit's code for the CPU device, or with -rdc the IR for a device link.
func cpuCommand(flags *flag.FlagSet) func(*action) error {
	target := targetFlags(flags)
	options := compiler.Flags(flags)
	return func(a *action) error {
		f := frontEnd{action: a}
		target.CPU = true
		module, _, err := f.deviceIR(*target)
		if err != nil {
			return err
		}
		if target.Relocatable {
			return os.WriteFile(a.output, []byte(module.String()), 0o666)
		}
		job := a.cpuJob(*options, *target)
		job.Warp32 = target.Compat == "warp32"
		return job.Compile(module)
	}
}

// cpuLinkCommand makes one host object of the IR of several units.
func cpuLinkCommand(flags *flag.FlagSet) func(*action) error {
	target := targetFlags(flags)
	options := compiler.Flags(flags)
	return func(a *action) error {
		job := a.cpuJob(*options, *target)
		module, err := job.Link(a.arguments...)
		if err != nil {
			return err
		}
		return job.Compile(module)
	}
}

func (a *action) cpuJob(options compiler.Options, target pass.Target) compiler.Job {
	job := compiler.Job{Options: options, Processor: target.Processor, WaveSize: target.WaveSize, Output: a.output, Messages: a.messages}
	for _, unit := range a.units {
		job.Symbols, job.Handles = append(job.Symbols, unit.CodeSymbol()), append(job.Handles, unit.HandleSymbol())
	}
	return job
}
