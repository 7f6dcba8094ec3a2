package ir

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
)

var scalarBits = map[string]int{"half": 16, "bfloat": 16, "float": 32, "double": 64, "fp128": 128, "ptr": 64}

func bitsOf(token string) int {
	if token[0] == 'i' && IsNumber(token[1:]) {
		n, _ := strconv.Atoi(token[1:])
		return n
	}
	return scalarBits[token]
}

// cutType finds the first type, past any flags and attributes, and returns it and what follows.
func cutType(t Tokens) (typ, rest Tokens) {
	for i := 0; i < len(t); i++ {
		switch token := t[i]; {
		case token == "(":
			i = t.Closing(i)
		case nesting(token) > 0:
			end := t.Closing(i) + 1
			return t[i:end:end], t[end:]
		case token[0] == '%' || token == "void" || token == "metadata" || bitsOf(token) > 0:
			return t[i : i+1 : i+1], t[i+1:]
		}
	}
	return nil, nil
}

// Type returns the first type, past any flags and attributes.
func (t Tokens) Type() Tokens {
	typ, _ := cutType(t)
	return typ
}

// Value returns what follows the type of an operand.
func (t Tokens) Value() Tokens {
	_, value := cutType(t)
	return value
}

// IsCast reports whether an opcode has the form `op value to type`.
var IsCast = Set("trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint ptrtoaddr inttoptr bitcast addrspacecast")

// ResultType returns the type of an instruction's result.
func (m *Module) ResultType(in *Instruction) Tokens {
	operands := in.Operands()
	first := operands[0].Type()
	isVector := len(first) > 2 && first[0] == "<" && first[2] == "x"
	switch op := in.Op(); op {
	case "alloca", "getelementptr":
		return Tokens{"ptr"}
	case "icmp", "fcmp":
		if isVector {
			return Join("<", first[1], "x i1 >")
		}
		return Tokens{"i1"}
	case "select", "atomicrmw", "va_arg":
		return operands[1].Type()
	case "cmpxchg":
		return Join("{", operands[1].Type(), ", i1 }")
	case "extractelement":
		return first[3 : len(first)-1]
	case "shufflevector":
		return Join("<", operands[2][1], first[2:])
	case "extractvalue":
		for _, field := range operands[1:] {
			index, _ := strconv.Atoi(field[0])
			members, _ := m.members(first)
			first = members[min(index, len(members)-1)]
		}
	default:
		if IsCast(op) {
			to := len(in.Tokens) - 1
			for in.Tokens[to] != "to" {
				to--
			}
			return slices.Clone(in.Tokens[to+1:])
		}
	}
	return first
}

// members returns the fields of a structure, or the one element type of an array.
func (m *Module) members(t Tokens) (members []Tokens, packed bool) {
	if body, ok := m.Types[t[0]]; ok {
		t = body
	}
	switch t[0] {
	case "[":
		return []Tokens{t[3 : len(t)-1]}, false
	case "<":
		return t[2 : len(t)-2].Split(), true
	}
	return t[1 : len(t)-1].Split(), false
}

// A Layout is the distance between the elements of an array of some type, and their alignment.
type Layout struct{ Size, Alignment int }

// AlignUp rounds n up to a multiple of alignment.
func AlignUp(n, alignment int) int { return (n + alignment - 1) / alignment * alignment }

// LayoutOf returns the layout of a type on x86-64.
func (m *Module) LayoutOf(t Tokens) (Layout, error) {
	natural := func(width int) int { return 1 << bits.Len(uint((width+7)/8-1)) }
	if len(t) == 1 && m.Types[t[0]] != nil {
		t = m.Types[t[0]]
	}
	switch {
	case len(t) == 1 && bitsOf(t[0]) > 0:
		alignment := min(natural(bitsOf(t[0])), 16)
		return Layout{AlignUp((bitsOf(t[0])+7)/8, alignment), alignment}, nil
	case len(t) < 2:
		return Layout{}, fmt.Errorf("the type %q has no size", t.String())
	case len(t) > 4 && t[2] == "x":
		count, _ := strconv.Atoi(t[1])
		if t[0] == "<" {
			size := natural(count * bitsOf(t[3]))
			return Layout{size, size}, nil
		}
		element, err := m.LayoutOf(t[3 : len(t)-1])
		return Layout{count * element.Size, element.Alignment}, err
	}
	whole := Layout{Alignment: 1}
	members, packed := m.members(t)
	for _, member := range members {
		part, err := m.LayoutOf(member)
		if err != nil {
			return Layout{}, err
		}
		if packed {
			part.Alignment = 1
		}
		whole.Size = AlignUp(whole.Size, part.Alignment) + part.Size
		whole.Alignment = max(whole.Alignment, part.Alignment)
	}
	whole.Size = AlignUp(whole.Size, whole.Alignment)
	return whole, nil
}

// StorageOf returns the layout of something of type t whose declaration may hold an `align N`.
func (m *Module) StorageOf(t, declaration Tokens) (Layout, error) {
	layout, err := m.LayoutOf(t)
	if alignment, ok := declaration.Number("align"); ok {
		layout.Alignment = alignment
	}
	return layout, err
}
