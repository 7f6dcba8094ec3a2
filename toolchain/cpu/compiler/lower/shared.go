package lower

import (
	"fmt"
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// sharedVariables are the __shared__ variables. Each block has its own, so their addresses are not constants.
type sharedVariables []*ir.Global

func takeSharedVariables(m *ir.Module) sharedVariables {
	var shared sharedVariables
	m.Globals = slices.DeleteFunc(m.Globals, func(g *ir.Global) bool {
		kind := slices.IndexFunc(g.Tokens, isStorageKind)
		if kind < 0 || !g.Tokens[:kind].Group("addrspace").Has("3") {
			return false
		}
		shared = append(shared, &ir.Global{Name: g.Name, Tokens: g.Tokens.Without(isDropped)})
		return true
	})
	return shared
}

var (
	isStorageKind      = ir.Set("global constant")
	isBinaryExpression = ir.Set("add sub mul xor shl")
)

func (shared sharedVariables) lower(m *ir.Module) error {
	addresses := map[string]ir.Tokens{}
	for id, g := range shared {
		if g.IsDeclaration() {
			addresses[g.Name] = ir.Join("call ptr", primitive.Pointer, "(i32", abi.PointerDynamicShared, ")")
			continue
		}
		layout, err := m.StorageOf(g.Type(), g.Tokens)
		if err != nil {
			return fmt.Errorf("the __shared__ variable %s: %w", g.Name, err)
		}
		addresses[g.Name] = ir.Join("call ptr", primitive.Shared, "(i32", id, ", i32", layout.Size, ", i32", layout.Alignment, ")")
	}
	h := hoister{addresses: addresses}
	for _, g := range m.Globals {
		if h.mentionsShared(g.Tokens) {
			return fmt.Errorf("%s is initialised with the address of a __shared__ variable, which is not a constant", g.Name)
		}
	}
	for _, f := range m.Functions {
		h.prologue, h.names = nil, map[string]string{}
		for in := range f.Instructions() {
			if h.mentionsShared(in.Tokens) {
				in.Tokens = append(in.Tokens[:1:1], h.replace(in.Tokens[1:])...)
			}
		}
		if h.prologue != nil {
			f.Blocks[0].Instructions = append(h.prologue, f.Blocks[0].Instructions...)
		}
	}
	return nil
}

// A hoister turns the constant expressions over shared variables into instructions at a function's entry.
type hoister struct {
	addresses map[string]ir.Tokens
	prologue  []*ir.Instruction
	names     map[string]string // By the text of the instruction.
}

func (h *hoister) mentionsShared(tokens ir.Tokens) bool {
	return slices.ContainsFunc(tokens, func(token string) bool { return token[0] == '@' && h.addresses[token] != nil })
}

func (h *hoister) replace(tokens ir.Tokens) ir.Tokens {
	var result ir.Tokens
	for i := 0; i < len(tokens); i++ {
		token := tokens[i]
		if address := h.addresses[token]; address != nil {
			token = h.hoist(address)
		} else if token == "getelementptr" || ir.IsCast(token) || isBinaryExpression(token) {
			// The operation of an atomicrmw is spelt like an expression, but has no parenthesis of its own.
			open := i + 1
			for isExpressionFlag(tokens[open]) {
				open++
			}
			if end := tokens.Closing(open); tokens[open] == "(" && h.mentionsShared(tokens[open:end]) {
				operands := h.replace(tokens[open+1 : end]).Split()
				if isBinaryExpression(token) {
					operands[1] = operands[1].Value()
				}
				token, i = h.hoist(ir.Join(tokens[i:open], ir.List(operands))), end
			}
		}
		result = append(result, token)
	}
	return result
}

var isExpressionFlag = ir.Set("inbounds nuw nsw nusw")

func (h *hoister) hoist(expression ir.Tokens) string {
	text := expression.String()
	if h.names[text] == "" {
		h.names[text] = fmt.Sprintf("%%shared.%d", len(h.names))
		h.prologue = append(h.prologue, ir.Build(h.names[text], "=", expression))
	}
	return h.names[text]
}
