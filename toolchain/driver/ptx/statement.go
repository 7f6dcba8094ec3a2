package ptx

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"
	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/isa"
	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/syntax"
)

// A statement is a call of assembly whose text is PTX.
type statement struct {
	call *ir.Instruction
	// constraints has one for each operand. Those of outputs come first, and have no argument.
	constraints    []string
	outputs        int
	clobbersMemory bool
	items          []syntax.Item
	err            error
}

// readStatement returns nil for any other instruction, and for AMD's assembly.
func readStatement(m *emit.Module, in *ir.Instruction) *statement {
	if in.Callee() != "asm" {
		return nil
	}
	template, constraints := in.Assembly()
	s := &statement{call: in}
	for constraint := range strings.SplitSeq(constraints, ",") {
		switch {
		case constraint == "~{memory}":
			s.clobbersMemory = true
		case strings.HasPrefix(constraint, "=") && !strings.Contains(constraint, "*"):
			s.outputs++
			fallthrough
		case constraint != "" && constraint[0] != '~':
			s.constraints = append(s.constraints, constraint)
		}
	}
	text := s.expand(m, template)
	// On an AMD GPU, "r" is a register that a whole wave shares, which would give each lane the first one's value.
	inRegisters := slices.ContainsFunc(s.constraints, func(c string) bool { return strings.TrimLeft(c, "=&") == "r" })
	switch word := syntax.FirstWord(text); {
	case isa.IsPTX(word), word == "" && (inRegisters || strings.ContainsAny(text, "{}")):
		s.items, s.err = syntax.Parse(text)
		return s
	}
	return nil
}

// In LLVM's spelling, a template has $0 for an operand, $( $| $) for { | }, and ${:uid} for %=.
var escapes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$(?:\d+|[$(|)]|\{:uid\})`) })

// expand returns the text that ptxas would see: operands that are constants are pasted in, and the others are %N.
func (s *statement) expand(m *emit.Module, template string) string {
	arguments := s.call.Arguments()
	return escapes().ReplaceAllStringFunc(template, func(escape string) string {
		n, err := strconv.Atoi(escape[1:])
		if err != nil {
			return map[string]string{"$$": "$", "$(": "{", "$|": "|", "$)": "}", "${:uid}": "0"}[escape]
		}
		if s.outputs <= n && n < len(s.constraints) {
			switch value := arguments[n-s.outputs]; s.constraints[n] {
			case "n", "i":
				if number := strings.NewReplacer("true", "1", "false", "0").Replace(value.Last()); ir.IsNumber(number) {
					return number
				}
			case "C":
				if at := slices.IndexFunc(value, func(token string) bool { return token[0] == '@' }); at >= 0 && !value.Has("getelementptr") {
					return m.Text(value[at])
				}
			}
		}
		return "%" + escape[1:]
	})
}

func (s *statement) arrives() bool {
	return slices.ContainsFunc(s.items, func(item syntax.Item) bool {
		in, ok := item.(syntax.Instruction)
		return ok && isa.Arrives(in)
	})
}

func (s *statement) translate(m *emit.Module, function *isa.Function) (*emit.Builder, error) {
	// An instruction that is not translated may have a syntax of its own, so its name says more than the parser can.
	for _, item := range s.items {
		if in, ok := item.(syntax.Instruction); ok {
			if _, err := isa.Find(in); err != nil {
				return nil, err
			}
		}
	}
	if s.err != nil {
		return nil, s.err
	}
	b := m.Replace(s.call)
	types, registers, err := s.bindOperands(b)
	if err != nil {
		return nil, err
	}
	s.keepMemoryInOrder(b)
	if err := function.Translate(b, s.items, registers); err != nil {
		return nil, err
	}
	s.keepMemoryInOrder(b)
	if s.outputs == 1 {
		b.Do(s.call.Result, "= freeze", registers[0].Get().As(types[0]))
	} else if s.outputs > 1 {
		whole, sofar := s.resultType(), "poison"
		for i := range s.outputs {
			name := b.Name()
			if i == s.outputs-1 {
				name = s.call.Result
			}
			b.Do(name, "= insertvalue", whole, sofar, ",", registers[i].Get().As(types[i]), ",", i)
			sofar = name
		}
	}
	return b, nil
}

// keepMemoryInOrder binds the optimiser as a clobber of memory does, and makes no code.
func (s *statement) keepMemoryInOrder(b *emit.Builder) {
	if s.clobbersMemory {
		b.Fence("singlethread", "seq_cst")
	}
}

func (s *statement) resultType() ir.Tokens { return wholeType(s.call.Tokens[1:]) }

// bindOperands gives each operand a register, and fills those of the inputs. It also returns their types in the IR.
func (s *statement) bindOperands(b *emit.Builder) (types []emit.Type, registers []emit.Variable, err error) {
	var fields []ir.Tokens
	if result := s.resultType(); s.outputs == 1 {
		fields = []ir.Tokens{result}
	} else if s.outputs > 1 {
		fields = result[1 : len(result)-1].Split()
	}
	for i, field := range append(fields, s.call.Arguments()...) {
		spelled := wholeType(field)
		t, ok := emit.ParseType(spelled)
		if !ok || strings.Contains(s.constraints[i], "*") {
			return nil, nil, fmt.Errorf("operand %%%d is not a number or a pointer in a register", i)
		}
		types, registers = append(types, t), append(registers, b.Variable(t.Raw()))
		if i < s.outputs {
			continue
		}
		if tied, err := strconv.Atoi(s.constraints[i]); err == nil {
			registers[i] = registers[tied]
		}
		registers[i].Set(b.Value(t, field[len(spelled):].String()).As(t.Raw()).To(registers[i].Type))
	}
	return types, registers, nil
}

// trap returns what stands for a statement that cannot be translated.
func (s *statement) trap(m *emit.Module) *emit.Builder {
	b := m.Replace(s.call)
	b.Call(emit.Void, "trap")
	if s.call.Result != "" {
		b.Do(s.call.Result, "= freeze", s.resultType(), "poison")
	}
	return b
}

// wholeType returns the first type among some tokens, with its address space.
func wholeType(tokens ir.Tokens) ir.Tokens {
	t, rest := tokens.Type(), tokens.Value()
	if len(rest) > 3 && rest[0] == "addrspace" {
		return ir.Join(t, rest[:4])
	}
	return t
}
