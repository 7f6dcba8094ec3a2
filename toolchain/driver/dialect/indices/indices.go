// Package indices gives threadIdx, blockIdx, blockDim and gridDim their values. The compat headers declare them as
// variables, so that they have CUDA's types, and define for each a function that reads the hardware's.
package indices

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
)

func readerOf(variable string) string { return "@__rules_hip_read_" + variable[1:] }

// Read gives each function that names one of the variables a copy of its own, which the optimiser keeps in registers.
func Read(m *ir.Module, _ pass.Target) (findings []pass.Finding) {
	variables := map[string]bool{}
	for _, name := range []string{"@threadIdx", "@blockIdx", "@blockDim", "@gridDim"} {
		// Without the reader, the variable is HIP's.
		if i := slices.IndexFunc(m.Functions, func(f *ir.Function) bool { return f.Name == readerOf(name) }); i >= 0 {
			m.Functions[i].Prefix = ir.Join("internal void")
			variables[name] = true
		}
	}
	if len(variables) == 0 {
		return nil
	}
	for _, f := range m.Functions {
		findings = append(findings, (&localizer{module: m, variables: variables}).localize(f)...)
	}
	for _, g := range m.Globals {
		// With relocatable code, clang lists the variables that two-sided functions use.
		if variables[g.Name] {
			g.Tokens = ir.Join("internal addrspace", "(", g.Tokens.Group("addrspace"), ") constant [3 x i32] zeroinitializer")
		}
	}
	return findings
}

// A localizer works on one function.
type localizer struct {
	module    *ir.Module
	variables map[string]bool
	// locals has the value that stands for each constant expression over a variable, and entry what computes those.
	locals map[string]string
	entry  []*ir.Instruction
}

func (l *localizer) localize(f *ir.Function) (findings []pass.Finding) {
	stackSlots := map[string]bool{}
	for in := range f.Instructions() {
		if in.Op() == "alloca" || in.Op() == "addrspacecast" && stackSlots[in.Tokens[len(in.Tokens)-3]] {
			stackSlots[in.Result] = true
		}
		if in.IsDebugRecord() || !slices.ContainsFunc(in.Tokens, l.isVariable) {
			continue
		}
		operands := in.Operands()
		if in.Op() == "ret" || in.Op() == "store" && !stackSlots[operands[1].Last()] {
			findings = append(findings, pass.Finding{At: in, Message: "a reference to a built-in variable such as threadIdx " +
				"cannot outlive the function that takes it. Return or keep its value."})
		}
		in.Tokens = l.hoist(in.Tokens)
	}
	if l.entry != nil {
		f.Blocks[0].Instructions = append(l.entry, f.Blocks[0].Instructions...)
	}
	return findings
}

func (l *localizer) isVariable(token string) bool { return l.variables[token] }

// hoist returns tokens with a local value in place of each constant expression over a variable.
func (l *localizer) hoist(tokens ir.Tokens) ir.Tokens {
	var result ir.Tokens
	for i := 0; i < len(tokens); i++ {
		open := i + 1
		for open < len(tokens) && isFlag(tokens[open]) {
			open++
		}
		isExpression := tokens[i] == "getelementptr" || ir.IsCast(tokens[i])
		if !isExpression || open == len(tokens) || tokens[open] != "(" {
			result = append(result, tokens[i])
			continue
		}
		end := tokens.Closing(open)
		if inner := tokens[open+1 : end]; slices.ContainsFunc(inner, l.isVariable) {
			result = append(result, l.local(tokens[i:open], inner))
		} else {
			result = append(result, tokens[i:end+1]...)
		}
		i = end
	}
	return result
}

var isFlag = ir.Set("inbounds nuw nusw")

func (l *localizer) local(opcode, operands ir.Tokens) string {
	key := opcode.String() + operands.String()
	if l.locals[key] != "" {
		return l.locals[key]
	}
	name := l.module.Temporary()
	// Clang reaches a variable only through a cast to the flat address space.
	if variable := operands[max(0, len(operands)-3)]; opcode[0] == "addrspacecast" && l.variables[variable] {
		slot := l.module.Temporary()
		l.entry = append(l.entry,
			ir.Build(slot, "= alloca [3 x i32], align 4, addrspace(5)"),
			ir.Build(name, "= addrspacecast ptr addrspace(5)", slot, "to ptr"),
			ir.Build("call void", readerOf(variable), "(ptr", name, ")"))
	} else {
		expression := ir.Build(name, "=", opcode, l.hoist(operands))
		l.entry = append(l.entry, expression)
	}
	if l.locals == nil {
		l.locals = map[string]string{}
	}
	l.locals[key] = name
	return name
}
