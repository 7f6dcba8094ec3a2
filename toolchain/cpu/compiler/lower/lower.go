// Package lower turns the unoptimised IR of an AMD GPU device pass into x86-64 IR in which all that is special
// to a GPU is a call of a primitive.
package lower

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// Options say what the code is for.
type Options struct {
	// Processor is the GPU that the CPU device stands for.
	Processor string
	WaveSize  int
	// Inline marks for inlining whatever uses a primitive, so that a kernel can be split into loops over lanes.
	Inline bool
	// Sanitize marks the functions for AddressSanitizer.
	Sanitize bool
	// Check prepares for package instrument, and marks all of the source's functions for inlining, so that each access
	// knows the user's line. Warp32 says that __syncwarp is about 32 lanes.
	Check, Warp32 bool
}

const (
	dataLayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
	triple     = "x86_64-unknown-linux-gnu"
)

// Module lowers m, and moves the device library into it.
func Module(m, library *ir.Module, options Options) error {
	if err := retargetPreamble(m); err != nil {
		return err
	}
	shared := takeSharedVariables(m)
	widenAddresses(m)
	for _, module := range []*ir.Module{m, library} {
		stripTarget(module)
	}
	internalize(m)
	if err := shared.lower(m); err != nil {
		return err
	}
	for _, f := range m.Functions {
		f.Rewrite(func(in *ir.Instruction) []*ir.Instruction { return translateAssembly(m, in) })
		numberLanes(f)
		capAlignments(f)
		if options.Check {
			markForChecking(f, options.Warp32)
		}
	}
	link(m, library, options)
	for _, f := range m.Functions {
		markLockStep(f)
		f.Rewrite(func(in *ir.Instruction) []*ir.Instruction { return matchArithmetic(m, in) })
	}
	if options.Check {
		markInline(m, func(f *ir.Function) bool { return f.Suffix.Has("!dbg") })
	}
	if options.Inline {
		MarkForInlining(m)
	}
	if options.Sanitize {
		for _, f := range m.Functions {
			addAttribute(f, "sanitize_address")
		}
	}
	return nil
}

func retargetPreamble(m *ir.Module) error {
	var kept []ir.Tokens
	for _, line := range m.Preamble {
		switch {
		case line[0] == "source_filename":
			kept = append(kept, line)
		case line[0] == "module":
			return fmt.Errorf("the CPU device cannot run file-scope assembly: %s", line.Last())
		case line[1] == "triple" && !strings.HasPrefix(ir.Unquote(line.Last()), "amdgcn"):
			return fmt.Errorf("the IR is for %s, but the CPU device takes that of an amdgcn device pass", line.Last())
		}
	}
	m.Preamble = append(kept, ir.Join("target datalayout =", ir.Quote(dataLayout)), ir.Join("target triple =", ir.Quote(triple)))
	return nil
}

// MarkForInlining has LLVM inline every function that reaches a primitive.
func MarkForInlining(m *ir.Module) {
	needed := m.CallGraph().Reaching(func(in *ir.Instruction) bool {
		return primitive.IsFact(in) || primitive.IsSite(in) || primitive.MayPoll(in) || in.Callee() == primitive.Stop
	})
	markInline(m, func(f *ir.Function) bool { return needed[f.Name] })
}

func markInline(m *ir.Module, needed func(*ir.Function) bool) {
	for _, f := range m.Functions {
		if f.Suffix = m.AttributesOf(f); needed(f) && !primitive.IsKernel(m, f) {
			f.Suffix = f.Suffix.Without(preventsInlining)
			addAttribute(f, "alwaysinline")
		}
	}
}

var preventsInlining = ir.Set("noinline optnone")

// addAttribute relies on stripTarget, after which a suffix starts with attributes.
func addAttribute(f *ir.Function, attribute string) {
	if !f.IsDeclaration() && !f.Suffix.Has(attribute) {
		f.Suffix = slices.Insert(f.Suffix, 0, attribute)
	}
}

// unsupported returns what stands for an instruction that the CPU device cannot execute.
func unsupported(m *ir.Module, in *ir.Instruction, what string) []*ir.Instruction {
	text := m.CString("@cpu.unsupported", what)
	stop := []*ir.Instruction{ir.Build("call void", primitive.Stop, "(i32", abi.StopReasonUnsupported, ", ptr", text, ")").At(in)}
	if in.Result != "" {
		stop = append(stop, ir.Build(in.Result, "= freeze", m.ResultType(in), "poison"))
	}
	return stop
}
