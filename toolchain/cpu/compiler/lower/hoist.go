package lower

import (
	"slices"
	"strconv"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// A hoister turns the constant expressions over some globals into instructions at a function's entry.
type hoister struct {
	addresses map[string]ir.Tokens // The instruction that gives each global's address.
	prefix    string               // Of the names of the results.
	prologue  []*ir.Instruction
	names     map[string]string // By the text of the instruction.
}

func (h *hoister) rewrite(m *ir.Module) {
	for _, f := range m.Functions {
		h.prologue, h.names = nil, map[string]string{}
		for in := range f.Instructions() {
			if h.mentions(in.Tokens) {
				in.Tokens = append(in.Tokens[:1:1], h.replace(in.Tokens[1:])...)
			}
		}
		if h.prologue != nil {
			f.Blocks[0].Instructions = append(h.prologue, f.Blocks[0].Instructions...)
		}
	}
}

func (h *hoister) mentions(tokens ir.Tokens) bool {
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
			if end := tokens.Closing(open); tokens[open] == "(" && h.mentions(tokens[open:end]) {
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

var (
	isExpressionFlag   = ir.Set("inbounds nuw nsw nusw")
	isBinaryExpression = ir.Set("add sub mul xor shl")
)

func (h *hoister) hoist(expression ir.Tokens) string {
	text := expression.String()
	if h.names[text] == "" {
		h.names[text] = h.prefix + strconv.Itoa(len(h.names))
		h.prologue = append(h.prologue, ir.Build(h.names[text], "=", expression))
	}
	return h.names[text]
}
