package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// In the order of Class in inputs.h.
var classes = strings.Fields("i16 i32 i64 count f16 bf16 f32 f64 angle wholef16 wholebf16 wholef32")

var (
	inputPattern    = regexp.MustCompile(`(\w+)=<(\w+)\.(\d)>;`)
	resultPattern   = regexp.MustCompile(`<result ([^>]*)>`)
	registerPattern = regexp.MustCompile(`\b[phrqw]\d+\b`)
	registerTypes   = map[byte]string{'p': "pred", 'h': "b16", 'r': "b32", 'q': "b64", 'w': "b128"}
)

// statement makes PTX of a shorthand. Registers are named after their types, as in registerTypes. `r1=<f32.2>;` loads
// the third input of a class, and <result r1 p0> makes a result of registers: of one, its bits.
func statement(short string) string {
	text := inputPattern.ReplaceAllStringFunc(short, func(match string) string {
		m := inputPattern.FindStringSubmatch(match)
		address := fmt.Sprintf("[%%1+%d]", 8*(4*slices.Index(classes, m[2])+int(m[3][0]-'0')))
		if m[1][0] == 'p' {
			return "ld.b32 r99, " + address + "; and.b32 r99, r99, 1; setp.ne.b32 " + m[1] + ", r99, 0;"
		}
		return "ld." + registerTypes[m[1][0]] + " " + m[1] + ", " + address + ";"
	})
	text = resultPattern.ReplaceAllStringFunc(text, func(match string) string {
		code := "mov.b64 %0, 0;"
		for register := range strings.FieldsSeq(resultPattern.FindStringSubmatch(match)[1]) {
			if register[0] == 'p' {
				code += " selp.b64 q99, 1, 0, " + register + ";"
			} else {
				code += " cvt.u64.u" + registerTypes[register[0]][1:] + " q99, " + register + ";"
			}
			code += " mad.lo.u64 %0, %0, 0x9e3779b97f4a7c15, q99;"
		}
		return code
	})
	declarations := ""
	for _, register := range slices.Compact(slices.Sorted(slices.Values(registerPattern.FindAllString(text, -1)))) {
		declarations += ".reg ." + registerTypes[register[0]] + " " + register + "; "
	}
	return "{ " + declarations + text + " }"
}

var widthPattern = regexp.MustCompile(`^(?:[busf]|bf|tf)(\d+)(x2)?$`)

// width returns the bits in a type, and 0 for a modifier that is none.
func width(modifier string) int {
	m := widthPattern.FindStringSubmatch(modifier)
	switch {
	case modifier == "pred":
		return 1
	case modifier == "e4m3x2" || modifier == "e5m2x2":
		return 16
	case m == nil:
		return 0
	}
	bits, _ := strconv.Atoi(m[1])
	return bits << (len(m[2]) / 2)
}

func typesOf(form string) []string {
	return slices.DeleteFunc(strings.Split(form, ".")[1:], func(modifier string) bool { return width(modifier) == 0 })
}

func has(form, modifier string) bool { return slices.Contains(strings.Split(form, "."), modifier) }

// register names one for a type. A byte gets a wider one, which shows how it is extended.
func register(t string, number int) string {
	return map[int]string{1: "p", 8: "r", 16: "h", 32: "r", 64: "q"}[width(t)] + strconv.Itoa(number)
}

// class returns the inputs for a type.
func class(t string) string {
	if name := strings.TrimSuffix(t, "x2"); slices.Contains(classes, name) {
		return name
	}
	if strings.HasSuffix(t, "x2") {
		return "i16"
	}
	return "i" + strconv.Itoa(max(width(t), 16))
}

var formats = map[string]string{"f16": "kHalf", "bf16": "kBrain", "f32": "kSingle", "f64": "kDouble"}
