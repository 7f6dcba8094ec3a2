// Package isa is the table of PTX's instructions, each with a definition that writes LLVM IR for an AMD GPU.
package isa

import (
	"slices"
	"strings"
	"sync"

	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"
	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/syntax"
)

// A Row defines the forms of an instruction that a pattern matches.
type Row struct {
	// Pattern has the opcode and then the modifiers, with dots between. `a|b` is either, and `a?` may be left out.
	// As for ptxas, modifiers may come in any order, but for types and layouts.
	Pattern string
	// Operands is set where the first operand is a function of the others, and lists the type of each. T, U and V
	// are the instruction's own types, B is the bits of a T, W is twice as wide as T, and imm is a constant.
	Operands string
	define   func(*op)
}

// A Topic is a part of the table.
type Topic struct {
	Title string
	Rows  []Row
}

// Table returns every instruction that is translated.
var Table = sync.OnceValue(func() []Topic {
	return []Topic{
		{"Integers", integerRows()},
		{"Carry chains", carryRows()},
		{"Bits", bitRows()},
		{"Video", videoRows()},
		{"Floating point", floatRows()},
		{"Approximations", approximateRows()},
		{"Comparison and selection", comparisonRows()},
		{"Conversions", conversionRows()},
		{"Moves and control flow", controlRows()},
		{"Memory", memoryRows()},
		{"Atomics and fences", atomicRows()},
		{"Warps", warpRows()},
		{"Barriers", barrierRows()},
		{"Matrices", matrixRows()},
	}
})

// formula makes a row whose definition gets the sources in o.a and on, and returns the result. With packed types
// it is applied to each half. The modifiers .ftz, and .sat and .relu of floats, are not its business.
func formula(pattern, operands string, define func(*op) emit.Value) Row {
	return Row{pattern, operands, func(o *op) { o.evaluate(strings.Fields(operands), define) }}
}

// action makes a row whose definition reads and writes its own operands, of which there are from least to most.
func action(pattern string, least, most int, define func(*op)) Row {
	return Row{Pattern: pattern, define: func(o *op) {
		o.wantOperands(least, most)
		define(o)
	}}
}

// A choice is one part of a pattern.
type choice struct {
	words    []string
	optional bool
}

func choices(pattern string) []choice {
	var all []choice
	for part := range strings.SplitSeq(pattern, ".") {
		words, optional := strings.CutSuffix(part, "?")
		all = append(all, choice{strings.Split(words, "|"), optional})
	}
	return all
}

// Forms returns each spelling that a pattern matches, with the modifiers in the pattern's order.
func Forms(pattern string) []string {
	forms := []string{""}
	for _, c := range choices(pattern) {
		var longer []string
		for _, form := range forms {
			if c.optional {
				longer = append(longer, form)
			}
			for _, word := range c.words {
				longer = append(longer, strings.TrimPrefix(form+"."+word, "."))
			}
		}
		forms = longer
	}
	return forms
}

func isOrdered(modifier string) bool {
	_, isType := dataTypes[modifier]
	return isType || modifier == "row" || modifier == "col"
}

func matches(pattern []choice, modifiers []string) bool {
	left := slices.Clone(modifiers)
	for _, c := range pattern {
		at := slices.IndexFunc(left, func(modifier string) bool { return slices.Contains(c.words, modifier) })
		if at >= 0 && (!isOrdered(left[at]) || at == slices.IndexFunc(left, isOrdered)) {
			left = slices.Delete(left, at, at+1)
		} else if !c.optional {
			return false
		}
	}
	return len(left) == 0
}

type candidate struct {
	modifiers []choice
	row       Row
}

var byOpcode = sync.OnceValue(func() map[string][]candidate {
	index := map[string][]candidate{}
	for _, topic := range Table() {
		for _, row := range topic.Rows {
			pattern := choices(row.Pattern)
			for _, opcode := range pattern[0].words {
				index[opcode] = append(index[opcode], candidate{pattern[1:], row})
			}
		}
	}
	return index
})

// Find returns the row of an instruction, or an error that says what to do without it.
func Find(in syntax.Instruction) (Row, error) {
	for _, c := range byOpcode()[in.Opcode] {
		if matches(c.modifiers, in.Modifiers) {
			return c.row, nil
		}
	}
	return Row{}, refusal(in)
}

func spell(in syntax.Instruction) string {
	return strings.Join(append([]string{in.Opcode}, in.Modifiers...), ".")
}
