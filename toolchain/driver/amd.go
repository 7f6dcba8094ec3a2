package main

import (
	"debug/elf"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/bundle"
	"github.com/rules-hip/rules_hip/toolchain/driver/clang"
	"github.com/rules-hip/rules_hip/toolchain/driver/repair/backend"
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
		text := module.String()
		if target.Relocatable {
			return a.report(job.Finish(text, clang.Bitcode, a.output, a.scratch))
		}
		object := filepath.Join(a.scratch, "device.o")
		result, _, err := a.backEnd(job, target.Processor, func(output string, options ...string) (clang.Result, error) {
			return job.With(forLLVM(options)...).Finish(text, clang.Object, output, a.scratch)
		}).Run(object)
		if result.Failed {
			result = f.withPlaces(result)
		}
		if err := a.report(result, err); err != nil {
			return err
		}
		return a.linkObject(*lld, object)
	}
}

// amdLinkCommand makes one code object of the bitcode of several units.
func amdLinkCommand(flags *flag.FlagSet) func(*action) error {
	lld := flags.String("lld", "lld", "the linker")
	compiler := flags.String("clang", "clang", "the compiler of the same LLVM")
	processor := flags.String("processor", "", "the GPU, such as gfx90a")
	features := flags.String("features", "", "those of the target ID, as in +sramecc,-xnack")
	level := flags.String("O", "3", "the `level` of optimisation")
	return func(a *action) error {
		job := clang.Job{*compiler, "-cc1", "-triple", "amdgcn-amd-amdhsa", "-target-cpu", *processor, "-O" + *level, "-x", "ir", "-"}
		for feature := range strings.FieldsFuncSeq(*features, func(r rune) bool { return r == ',' }) {
			job = job.With("-target-feature", feature)
		}
		link := slices.Concat(linkFlags, a.arguments, []string{
			"-plugin-opt=-amdgpu-internalize-symbols", "-plugin-opt=mcpu=" + *processor, "-plugin-opt=O" + *level, "-plugin-opt=-mattr=" + *features,
		})
		file := filepath.Join(a.scratch, "linked")
		result, isObject, err := a.backEnd(job, *processor, func(output string, options ...string) (clang.Result, error) {
			arguments := slices.Concat(link, forLLVM(options), []string{"-o", output})
			if !slices.Contains(options, backend.Stop) {
				return clang.RunTool(*lld, arguments...)
			}
			result, err := clang.RunTool(*lld, append(arguments, "--lto-emit-asm")...)
			// Later versions of lld add to the name.
			if _, missing := os.Stat(output + ".lto.s"); missing == nil {
				err = os.Rename(output+".lto.s", output)
			}
			return result, err
		}).Run(file)
		if err := a.report(result, err); err != nil {
			return err
		}
		if isObject {
			return a.linkObject(*lld, file)
		}
		code, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		return os.WriteFile(a.output, code, 0o666)
	}
}

func (a *action) backEnd(job clang.Job, processor string, whole func(string, ...string) (clang.Result, error)) backend.BackEnd {
	return backend.BackEnd{Processor: processor, Whole: whole, Rest: func(text, output string, options ...string) (clang.Result, error) {
		return job.With(forLLVM(options)...).With("-disable-llvm-optzns").Finish(text, clang.Object, output, a.scratch)
	}}
}

func forLLVM(options []string) (flags []string) {
	for _, option := range options {
		flags = append(flags, "-mllvm", option)
	}
	return flags
}

var linkFlags = []string{"-flavor", "gnu", "-m", "elf64_amdgpu", "--no-undefined", "-shared"}

func (a *action) linkObject(lld, object string) error {
	result, err := clang.RunTool(lld, slices.Concat(linkFlags, []string{"-o", a.output, object})...)
	if result.Failed {
		result.Messages += fmt.Sprintf("%s: error: its device code could not be linked\n", a.units[0])
	}
	return a.report(result, err)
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
		objects, err := a.codeObjects()
		if err != nil {
			return err
		}
		if *coff {
			return os.WriteFile(a.output, bundle.COFFObject(bundle.Write(objects), a.units), 0o666)
		}
		return os.WriteFile(a.output, bundle.ELFObject(machines[runtime.GOARCH], bundle.Write(objects), a.units), 0o666)
	}
}

// codeObjects reads arguments of the form TARGET_ID=PATH.
func (a *action) codeObjects() ([]bundle.CodeObject, error) {
	var objects []bundle.CodeObject
	for _, argument := range a.arguments {
		id, path, _ := strings.Cut(argument, "=")
		code, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		objects = append(objects, bundle.CodeObject{TargetID: id, Code: code})
	}
	return objects, nil
}
