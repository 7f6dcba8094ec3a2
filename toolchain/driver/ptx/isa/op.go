package isa

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"
	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/syntax"
)

// An op is one instruction while it is being translated: what a definition works with.
type op struct {
	*emit.Builder
	function *Function
	operands []emit.Variable // The statement's.
	in       syntax.Instruction
	types    []dataType

	a, b, c, d emit.Value // A formula's sources.
	// second is what a definition leaves for the predicate of a destination `d|p`.
	second emit.Value
}

func (o *op) run() {
	row, err := Find(o.in)
	if err != nil {
		panic(failure{err})
	}
	for _, modifier := range o.in.Modifiers {
		if t, ok := dataTypes[modifier]; ok {
			o.types = append(o.types, t)
		}
	}
	if o.in.Guard == nil {
		row.define(o)
		return
	}
	o.If(o.bits(*o.in.Guard, pred), func() { row.define(o) })
}

func (o *op) fail(format string, arguments ...any) {
	panic(failure{fmt.Errorf("in `%s`, %s", spell(o.in), fmt.Sprintf(format, arguments...))})
}

func (o *op) wantOperands(least, most int) {
	if n := len(o.in.Operands); n < least || n > most {
		o.fail("there are %d operands, where %d are expected", n, min(max(n, least), most))
	}
}

// is reports whether the opcode is one of these.
func (o *op) is(opcodes ...string) bool { return slices.Contains(opcodes, o.in.Opcode) }

// has reports whether one of these is a modifier.
func (o *op) has(modifiers ...string) bool { return o.which(modifiers...) != "" }

// which returns the first of these that is a modifier, or "".
func (o *op) which(modifiers ...string) string {
	for _, modifier := range modifiers {
		if slices.Contains(o.in.Modifiers, modifier) {
			return modifier
		}
	}
	return ""
}

// among is `which` for the words of a pattern's `a|b`.
func (o *op) among(words string) string { return o.which(strings.Split(words, "|")...) }

func (o *op) number(t emit.Type, n int) emit.Value { return o.Constant(t, n) }

// typeOf returns what a word of Row.Operands stands for.
func (o *op) typeOf(word string) dataType {
	switch word {
	case "T", "U", "V":
		return o.types[word[0]-'T']
	case "W":
		return integer("", o.types[0].value.Kind, 2*o.types[0].bits, 1)
	case "B":
		return integer("", emit.Unsigned, o.types[0].bits, 1)
	case "imm":
		return u32
	}
	return dataTypes[word]
}

// evaluate applies a formula to each lane of its sources. A source with one lane serves all.
func (o *op) evaluate(operands []string, define func(*op) emit.Value) {
	o.wantOperands(len(operands), len(operands))
	var sources [][]emit.Value
	lanes := 1
	for i, word := range operands[1:] {
		t := o.typeOf(word)
		sources, lanes = append(sources, t.unpack(o.bits(o.in.Operands[i+1], t))), max(lanes, t.lanes)
	}
	results := make([]emit.Value, lanes)
	for lane := range results {
		for i, source := range sources {
			*[]*emit.Value{&o.a, &o.b, &o.c, &o.d}[i] = o.flushed(source[lane%len(source)], o.typeOf(operands[i+1]))
		}
		results[lane] = o.clamped(o.flushed(define(o), o.typeOf(operands[0])))
	}
	if results[0].Type == emit.Bool && lanes == 2 {
		o.second, results = results[1], results[:1]
	}
	o.write(0, o.typeOf(operands[0]), results...)
}
