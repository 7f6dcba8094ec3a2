// Package ptx translates inline PTX, where clang has left it in the IR of a device pass as calls of assembly.
//
// By then templates are instantiated, macros are expanded and constant operands are folded. Package syntax parses a
// statement, package isa defines its instructions, and package emit writes the IR that takes the call's place.
package ptx

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"
	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/isa"
)

const wayRound = ". Write the statement in C++ under #ifdef __HIP__, or lower cuda_arch if a test of __CUDA_ARCH__ chose it"

// Translate is a pass.Pass. What it cannot translate is an error if a kernel can reach it, and else becomes a trap.
func Translate(module *ir.Module, target pass.Target) []pass.Finding {
	m := emit.NewModule(module)
	statements := map[*ir.Function][]*statement{}
	anyArrives := false
	for _, f := range m.Functions {
		for in := range f.Instructions() {
			if s := readStatement(m, in); s != nil {
				statements[f], anyArrives = append(statements[f], s), anyArrives || s.arrives()
			}
		}
	}
	if len(statements) == 0 {
		return nil
	}
	calls := m.CallGraph()
	reached := calls.From(slices.DeleteFunc(slices.Clone(m.Functions), func(f *ir.Function) bool {
		return !f.IsKernel() && !isExported(f, target)
	})...)
	var findings []pass.Finding
	for _, f := range m.Functions {
		function := isa.Function{Target: target, IsKernel: f.IsKernel(), AnyArrives: anyArrives}
		var code []*emit.Builder
		for _, s := range statements[f] {
			b, err := s.translate(m, &function)
			if err != nil {
				b = s.trap(m)
			}
			if err != nil && reached[f.Name] {
				findings = append(findings, pass.Finding{At: s.call, Message: "inline PTX: " + err.Error() + wayRound})
			}
			code = append(code, b)
		}
		if code != nil {
			emit.Splice(f, code)
		}
	}
	findings = append(findings, clearBarriers(m, calls, target)...)
	passCarry(m.Module, calls)
	return findings
}

// isExported reports whether a kernel of another unit may call a function, without that unit having its text.
func isExported(f *ir.Function, target pass.Target) bool {
	return target.Relocatable && !f.IsDeclaration() && !f.IsKernel() && !f.IsDiscardable()
}

func uses(name string) func(*ir.Instruction) bool {
	return func(in *ir.Instruction) bool { return in.Tokens.Has(name) }
}

// clearBarriers has each kernel that can reach a barrier in shared memory start by clearing those.
func clearBarriers(m *emit.Module, calls *ir.CallGraph, target pass.Target) []pass.Finding {
	var findings []pass.Finding
	waiting := calls.Reaching(uses(isa.Barriers))
	for _, f := range m.Functions {
		if !waiting[f.Name] {
			continue
		}
		instructions := slices.Collect(f.Instructions())
		cause := instructions[slices.IndexFunc(instructions, func(in *ir.Instruction) bool {
			return uses(isa.Barriers)(in) || waiting.CalledBy(in)
		})]
		switch {
		case f.IsKernel():
			b := m.Replace(cause)
			isa.ClearBarriers(b)
			emit.Prepend(f, b)
		case isExported(f, target):
			findings = append(findings, pass.Finding{At: cause, Message: "inline PTX: a barrier that counts threads has to be " +
				"prepared by its kernel, and with rdc one in another file could call this function. Make it static or inline"})
		}
	}
	return findings
}
