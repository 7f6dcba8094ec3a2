package instrument

import (
	"strconv"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// A touch is an instruction's access to one range of memory.
type touch struct {
	kind      uint8
	address   ir.Tokens
	alignment int
	// The range holds a value of the type, or else has `length` bytes.
	typ    ir.Tokens
	length string
}

// touchesOf returns the accesses of an instruction, reads first.
func touchesOf(in *ir.Instruction) []touch {
	alignment := func(tokens ir.Tokens) int {
		n, _ := tokens.Number("align")
		return max(n, 1)
	}
	strong := in.Tokens.Has("atomic") || in.Tokens.Has("volatile")
	one := func(plain, ifStrong uint8, addressAt, typeAt int) []touch {
		operands := in.Operands()
		t := touch{kind: plain, address: valueOf(operands[addressAt]), typ: operands[typeAt].Type(), alignment: alignment(in.Tokens)}
		if strong {
			t.kind = ifStrong
		}
		return []touch{t}
	}
	argument := func(kind uint8, index int) touch {
		arguments := in.Arguments()
		return touch{kind: kind, address: valueOf(arguments[index]), length: arguments[2].Last(), alignment: alignment(arguments[index])}
	}
	switch op, callee := in.Op(), in.Callee(); {
	case op == "load":
		return one(abi.AccessKindRead, abi.AccessKindStrongRead, 1, 0)
	case op == "store":
		return one(abi.AccessKindWrite, abi.AccessKindStrongWrite, 1, 0)
	case op == "atomicrmw" && in.Tokens.Has("xchg"):
		return one(abi.AccessKindStrongWrite, abi.AccessKindStrongWrite, 0, 1)
	case op == "atomicrmw" || op == "cmpxchg":
		return one(abi.AccessKindStrongUpdate, abi.AccessKindStrongUpdate, 0, 1)
	case strings.HasPrefix(callee, "@llvm.memset."):
		return []touch{argument(abi.AccessKindWrite, 0)}
	case strings.HasPrefix(callee, "@llvm.memcpy.") || strings.HasPrefix(callee, "@llvm.memmove."):
		return []touch{argument(abi.AccessKindRead, 1), argument(abi.AccessKindWrite, 0)}
	}
	return nil
}

// size returns a value for the bytes that are touched, which leave out the padding of a type such as <3 x float>.
func (t touch) size(m *ir.Module) string {
	if t.typ == nil {
		return t.length
	}
	element, count := t.typ, 1
	if t.typ[0] == "<" && t.typ[2] == "x" {
		element = t.typ[3 : len(t.typ)-1]
		count, _ = strconv.Atoi(t.typ[1])
	}
	if bits, err := strconv.Atoi(strings.TrimPrefix(element[0], "i")); err == nil {
		return strconv.Itoa((count*bits + 7) / 8)
	}
	// Whatever is loaded or stored has a size.
	layout, _ := m.LayoutOf(element)
	return strconv.Itoa(count * layout.Size)
}
