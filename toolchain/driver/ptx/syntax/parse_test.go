package syntax

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func named(text string) Name { return Name{Text: text} }

var programs = map[string][]Item{
	" // nothing\n/* at; all */ ;": nil,
	"{.reg.pred p,q; .reg .v2 .f32 v<4>;}": {
		Open{}, Declaration{Name: "p", Type: "pred"}, Declaration{Name: "q", Type: "pred"}, Declaration{"v", "f32", 2, 4}, Close{},
	},
	`.pragma "nounroll;"; $L_0: @!p bra $L_0;`: {
		Label("$L_0"), Instruction{&Name{Text: "p", Inverted: true}, "bra", []string{}, []Operand{named("$L_0")}},
	},
	"ld.global.L2::128B .v2.u32 {%0,_}, [%1+-2*4];": {
		Instruction{nil, "ld", []string{"global", "L2::128B", "v2", "u32"}, []Operand{Vector{named("%0"), named("_")}, Address{named("%1"), -8}}},
	},
	"x a|p, %tid.x, [16], [r-4], -b;": {
		Instruction{nil, "x", []string{}, []Operand{
			Pair{named("a"), named("p")}, named("%tid.x"), Address{Base: Integer{Bits: 16}}, Address{named("r"), -4}, Name{Text: "b", Negated: true},
		}},
	},
}

func TestParse(t *testing.T) {
	for text, want := range programs {
		got, err := Parse(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
}

var constants = map[string]Operand{
	"0x1F": Integer{Bits: 31}, "017": Integer{Bits: 15}, "0b101": Integer{Bits: 5}, "7U": Integer{7, true}, "0xE": Integer{Bits: 14},
	"WARP_SZ-1":          Integer{Bits: 31},
	"1 + 2 * 3 << 1":     Integer{Bits: 14},
	"(0xf0&0xcc)|0xaa":   Integer{0xea, true},
	"-8 >> 1 == -4":      Integer{Bits: 1},
	"(.u64)-1 > 0":       Integer{Bits: 1},
	"-1 >= 0 ? 2 : 3":    Integer{Bits: 3},
	"!5 || 2 <= 2 && 1":  Integer{Bits: 1},
	"0f3F800000":         Float{0x3f800000, true},
	"-0F3F800000":        Float{0xbf800000, true},
	"0d3FF0000000000000": Float{Bits: math.Float64bits(1)},
	"-.5e1":              Float{Bits: math.Float64bits(-5)},
	"2.":                 Float{Bits: math.Float64bits(2)},
}

func TestConstants(t *testing.T) {
	for text, want := range constants {
		got, err := Parse("x " + text + ";")
		require.NoError(t, err, text)
		assert.Equal(t, []Operand{want}, got[0].(Instruction).Operands, text)
	}
}

var mistakes = map[string]string{
	"add.u32 a, b":                  "expected `;`, but the text ends",
	"add.u32 a b;":                  "expected `;`, but found `b`",
	"ld.u32 a, [b;":                 "expected an operand, but found `;`",
	"mov.u32 a, 1/0;":               "divided by zero",
	"mov.u32 a, 09;":                "found `09`",
	".reg a;":                       ".reg takes one type",
	".shared .b32 x[4];":            "not .shared",
	"@ 5;":                          "expected a register",
	"x " + strings.Repeat("(", 1e5): "nested more than",
}

func TestMistakes(t *testing.T) {
	for text, want := range mistakes {
		_, err := Parse(text)
		assert.ErrorContains(t, err, want)
	}
}

func TestFirstWord(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "{ } // x": "", "{\n L: @p bra L; }": "@", "/* a */ add.u32 a;": "add.u32", "1: s_nop 0": "s_nop", "; add.u32": ";",
	} {
		assert.Equal(t, want, FirstWord(text), text)
	}
}

func FuzzParse(f *testing.F) {
	for text := range programs {
		f.Add(text)
	}
	for text := range constants {
		f.Add("x " + text + ";")
	}
	f.Fuzz(func(t *testing.T, text string) {
		items, err := Parse(text)
		if FirstWord(text) == "" && err == nil {
			for _, item := range items {
				_, isInstruction := item.(Instruction)
				assert.False(t, isInstruction)
			}
		}
	})
}
