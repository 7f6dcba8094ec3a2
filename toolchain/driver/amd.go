package main

import (
	"debug/elf"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/bundle"
	"github.com/rules-hip/rules_hip/toolchain/driver/clang"
)

// amdCommand makes a code object, or with -rdc the bitcode for a device link.
func amdCommand(flags *flag.FlagSet) func(*action) error {
	target := targetFlags(flags)
	lld := flags.String("lld", "lld", "the linker of the same LLVM")
	return func(a *action) error {
		f := frontEnd{action: a}
		module, job, err := f.deviceIR(*target)
		if err != nil {
			return err
		}
		emit, output := clang.Object, filepath.Join(a.scratch, "device.o")
		if target.Relocatable {
			emit, output = clang.Bitcode, a.output
		}
		result, err := job.Finish(module.String(), emit, output, a.scratch)
		if result.Failed {
			result = f.withPlaces(result)
		}
		if err := a.report(result, err); err != nil || target.Relocatable {
			return err
		}
		link := exec.Command(*lld, "-flavor", "gnu", "-m", "elf64_amdgpu", "--no-undefined", "-shared", "-o", a.output, output)
		link.Stdout, link.Stderr = a.messages, a.messages
		if err := link.Run(); err != nil {
			return fmt.Errorf("%s: linking its device code for %s: %w", a.source(), target.Processor, err)
		}
		return nil
	}
}

// withPlaces words the back end's errors again. Run apart from the front end it knows no lines, so where
// a compilation in one step fails in the same way, that one's messages are the better.
func (f *frontEnd) withPlaces(failure clang.Result) clang.Result {
	whole, err := f.compile(f.command().Writing(filepath.Join(f.scratch, "whole")).With("--no-gpu-bundle-output"))
	if err != nil || !whole.Failed || firstError(whole) == "" || firstError(whole) != firstError(failure) {
		failure.Messages += fmt.Sprintf("%s: error: its device code could not be generated\n", f.source())
		return failure
	}
	return whole
}

func firstError(result clang.Result) string {
	for _, diagnostic := range result.Diagnostics {
		if diagnostic.IsError() {
			return diagnostic.Message
		}
	}
	return ""
}

var machines = map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64}

// bundleCommand makes the host object that holds the units' code objects.
func bundleCommand(flags *flag.FlagSet) func(*action) error {
	coff := flags.Bool("coff", false, "write an object for Windows, and not for this machine")
	return func(a *action) error {
		var objects []bundle.CodeObject
		for _, argument := range a.arguments {
			id, path, _ := strings.Cut(argument, "=")
			code, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			objects = append(objects, bundle.CodeObject{TargetID: id, Code: code})
		}
		if *coff {
			return os.WriteFile(a.output, bundle.COFFObject(bundle.Write(objects), a.units), 0o666)
		}
		return os.WriteFile(a.output, bundle.ELFObject(machines[runtime.GOARCH], bundle.Write(objects), a.units), 0o666)
	}
}
