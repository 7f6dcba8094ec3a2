package waits

import (
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

var isFlag = ir.Set("inbounds nuw nusw nsw")

// valueOf returns an operand without its type and attributes. A constant expression has many tokens.
func valueOf(operand ir.Tokens) ir.Tokens {
	last := len(operand) - 1
	if !strings.Contains(")]}>", operand[last]) {
		return operand[last:]
	}
	open := 0
	for operand.Closing(open) != last {
		open = operand.Closing(open) + 1
	}
	if operand[open] == "(" {
		for open--; isFlag(operand[open]); {
			open--
		}
	}
	return operand[open:]
}

// typeOf returns the first type among tokens, with its address space.
func typeOf(tokens ir.Tokens) ir.Tokens {
	if rest := tokens.Value(); len(rest) > 3 && rest[0] == "addrspace" {
		return ir.Join(tokens.Type(), rest[:4])
	}
	return tokens.Type()
}

func resultType(m *ir.Module, in *ir.Instruction) ir.Tokens {
	switch operands := in.Operands(); in.Op() {
	case "getelementptr", "select", "atomicrmw":
		return typeOf(operands[1])
	case "load", "call", "phi", "freeze":
		return typeOf(operands[0])
	}
	return m.ResultType(in)
}

// addressOf returns the pointer of a load, a store or an atomic instruction, and "" for any other.
func addressOf(in *ir.Instruction) string {
	if operand := in.Address(); operand != nil {
		return valueOf(operand).String()
	}
	return ""
}

// isShared reports whether an access is atomic or volatile, and so meant to be seen by other threads as it happens.
func isShared(in *ir.Instruction) bool {
	switch in.Op() {
	case "load", "store":
		return in.Tokens[1] == "atomic" || in.Tokens[1] == "volatile"
	}
	return in.Op() == "atomicrmw" || in.Op() == "cmpxchg"
}

// usedValues returns the local names that the function's instructions use.
func usedValues(f *ir.Function) map[string]bool {
	used := map[string]bool{}
	for in := range f.Instructions() {
		for _, token := range in.Tokens {
			if token[0] == '%' {
				used[token] = true
			}
		}
	}
	return used
}

// localPointers returns the names of a function's stack slots, and of the pointers that are plainly into them.
func localPointers(f *ir.Function) map[string]bool {
	locals := map[string]bool{}
	for in := range f.Instructions() {
		switch in.Op() {
		case "alloca":
			locals[in.Result] = true
		case "addrspacecast", "getelementptr":
			if slices.ContainsFunc(in.Tokens, func(token string) bool { return locals[token] }) {
				locals[in.Result] = true
			}
		}
	}
	return locals
}
