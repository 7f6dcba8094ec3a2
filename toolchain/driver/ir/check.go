package ir

import (
	"errors"
	"fmt"
	"slices"
)

// Flags and attributes pass through unread, since LLVM gains some with each release. What the readers of a Module
// rely on is checked here: the opcode, the brackets, and the types.

var (
	isTerminator = Set("ret br switch unreachable")
	// Device code has no exceptions and no computed jumps, so invoke, callbr and their like are left out.
	isTypedOpcode = Set(`ret switch fneg add fadd sub fsub mul fmul udiv sdiv fdiv urem srem frem shl lshr ashr and or xor
		extractelement insertelement shufflevector extractvalue insertvalue alloca load store cmpxchg atomicrmw getelementptr
		icmp fcmp phi select freeze call musttail va_arg`)
	isUntypedOpcode = Set("br unreachable fence #dbg_value #dbg_declare #dbg_declare_value #dbg_assign #dbg_label")
)

var closers = map[string]string{"(": ")", "[": "]", "{": "}", "<": ">"}

func checkBrackets(tokens Tokens) error {
	open := make([]string, 0, 8)
	for _, token := range tokens {
		switch nesting(token) {
		case 1:
			open = append(open, token)
		case -1:
			if len(open) == 0 || closers[open[len(open)-1]] != token {
				return fmt.Errorf("a %s that closes nothing", token)
			}
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		return fmt.Errorf("a %s that is not closed", open[len(open)-1])
	}
	return nil
}

// checkType requires that a field has a type. Without this, one of a new kind would be taken for an attribute.
func (m *Module) checkType(field Tokens) error {
	if comma := slices.Index(field, ","); comma >= 0 && !slices.ContainsFunc(field[:comma], func(t string) bool { return nesting(t) > 0 }) {
		field = field[:comma]
	}
	if typ := field.Type(); typ == nil || typ[0][0] == '%' && m.Types[typ[0]] == nil {
		return fmt.Errorf("an unknown type in `%s`", field)
	}
	return nil
}

func (m *Module) checkInstruction(in *Instruction) error {
	if len(in.Tokens) == 0 {
		return errors.New("an instruction without an opcode")
	}
	switch op := in.Op(); {
	case isUntypedOpcode(op):
		if in.Tokens.Last() == "label" {
			return errors.New("a branch without a target")
		}
		return nil
	case !isTypedOpcode(op) && !IsCast(op):
		return fmt.Errorf("the unknown instruction %s", op)
	case op == "call" || op == "musttail":
		if in.argumentsAt() < 0 {
			return errors.New("a call without a callee")
		}
		for _, argument := range in.Arguments() {
			if err := m.checkType(argument); err != nil {
				return err
			}
		}
	case op == "switch" && in.Tokens.Last() != "]":
		return errors.New("a switch without cases")
	}
	return m.checkType(in.Tokens[1:])
}

func checkBlocks(f *Function) error {
	if f.IsDeclaration() {
		return fmt.Errorf("an empty block in %s", f.Name)
	}
	for _, block := range f.Blocks {
		if len(block.Instructions) == 0 {
			return fmt.Errorf("an empty block in %s", f.Name)
		}
		if !isTerminator(block.Terminator().Op()) {
			return fmt.Errorf("a block, %s of %s, that does not end in a branch or a return", block.Label, f.Name)
		}
	}
	return nil
}
