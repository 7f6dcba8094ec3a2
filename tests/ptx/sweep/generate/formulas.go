package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/isa"
)

// formulaCases has every form of each row that lists its operands.
func formulaCases() []sweepCase {
	var cases []sweepCase
	for _, topic := range isa.Table() {
		for _, row := range topic.Rows {
			for _, form := range isa.Forms(row.Pattern) {
				if row.Operands != "" && !ptxasRefuses(form) {
					cases = append(cases, formulaCase(row, form)...)
				}
			}
		}
	}
	return cases
}

// ptxasRefuses tells the conversions that the table takes and NVIDIA's assembler does not: those that would
// saturate to a range that holds every value.
func ptxasRefuses(form string) bool {
	types := typesOf(form)
	if !strings.HasPrefix(form, "cvt.sat.") || strings.Contains(form, ".f") {
		return false
	}
	to, from := types[0], types[1]
	return to[0] == from[0] && width(to) >= width(from) || to[0] == 's' && width(to) > width(from)
}

func operandType(word string, types []string) string {
	switch word {
	case "T", "U", "V":
		return types[word[0]-'T']
	case "B":
		return "b" + strconv.Itoa(width(types[0]))
	case "W":
		return "b" + strconv.Itoa(2*width(types[0]))
	}
	return word
}

func formulaCase(row isa.Row, form string) []sweepCase {
	opcode, _, _ := strings.Cut(form, ".")
	words, types := strings.Fields(row.Operands), typesOf(form)
	resultType := operandType(words[0], types)
	results := register(resultType, 0)
	before, after, operands := "", "", []string{results}
	for i, word := range words[1:] {
		t := operandType(word, types)
		if t == "imm" {
			operands = append(operands, "TABLE")
			continue
		}
		inputs := class(t)
		switch {
		case word == "u32" && !strings.HasPrefix(opcode, "v"):
			inputs = "count"
		case word == "B":
			inputs = class(types[0])
		case opcode == "sin" || opcode == "cos":
			inputs = "angle"
		}
		operands = append(operands, register(t, i+1))
		before += fmt.Sprintf("%s=<%s.%d>; ", register(t, i+1), inputs, i)
	}
	switch {
	case opcode == "fns": // Other bases and offsets are undefined.
		before += "and.b32 r2, r2, 31; rem.s32 r3, r3, 20; "
	case opcode == "setp" && types[0] != "f16" && types[0] != "bf16":
		operands[0], results = "p0|p9", "p0 p9"
	case has(form, "cc") || strings.HasSuffix(opcode, "c") && strings.Contains("addc subc madc", opcode):
		before, after, results = before+"r8=<i32.3>; add.cc.u32 r8, r8, r8; ", " addc.u32 r9, 0, 0;", results+" r9"
	}
	c := sweepCase{group: row.Pattern, name: form}
	if !keepsNaN(form, opcode) {
		c.format = formats[class(resultType)]
	}
	if has(form, "approx") || has(form, "full") {
		c.relative, c.absolute = statedError(opcode, class(resultType))
	}
	c.text = statement(before + form + " " + strings.Join(operands, ", ") + ";" + after + " <result " + results + ">")
	if opcode != "lop3" {
		return []sweepCase{c}
	}
	var cases []sweepCase
	for _, table := range strings.Fields("0 0x17 0x69 0x80 0xca 0xe8 (0xf0&0xcc)|0xaa 0xff") {
		cases = append(cases, sweepCase{group: c.group, name: form + ":" + table, text: strings.Replace(c.text, "TABLE", table, 1)})
	}
	return cases
}

// keepsNaN tells the instructions for which a NaN's bits are NVIDIA's too.
func keepsNaN(form, opcode string) bool {
	types := typesOf(form)
	return slices.Contains([]string{"selp", "slct", "copysign"}, opcode) || has(form, "NaN") || has(form, "relu") ||
		opcode == "cvt" && strings.Contains(types[0], "f16") && types[1] == "f32"
}

// statedError is from PTX's manual, for NVIDIA's result and one more rounding for ours.
func statedError(opcode, result string) (relative, absolute float64) {
	switch {
	case result == "f16":
		return math.Exp2(-9.9), 0
	case result == "bf16":
		return 0x1p-7, 0
	case result == "f64": // With .ftz, only the upper half of the number takes part.
		return 0x1p-19, 0
	case opcode == "tanh":
		return 0x1p-11, 0
	case opcode == "sin" || opcode == "cos":
		return 0, math.Exp2(-20.5)
	case opcode == "lg2":
		return 0x1p-22, 0x1p-22
	}
	return 0x1.4p-22, 0
}
