package macro

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type scope map[string]*Macro

func (s scope) Lookup(name string) *Macro { return s[name] }

func (scope) HasInclude(header string, angled bool) bool { return header == "sys/TWO.h" && angled }

func testScope() scope {
	s := scope{"OPAQUE": Opaque, "MAYBE": Uncertain}
	for name, definition := range map[string]string{
		"TWO": " 2", "EMPTY": "", "SUM": " 1 + 1", "SELF": " SELF + 1", "PING": " PONG", "PONG": " PING",
		"ADD": "(a, b) ((a) + (b))", "CAT": "(a, b) a ## b", "NONE": "() 7", "ALIAS": " ADD", "HAS_TWO": " defined(TWO)",
		"FIRST": "(a, ...) a", "REST": "(a, ...) __VA_ARGS__", "QUOTE": "(x) #x", "EXPAND": "(x) QUOTE(x)",
		"HEADER": " <TWO/b.h>", "NAME": " kernel", "TWICE": "(x) x + x",
	} {
		s[name] = Parse(definition)
	}
	return s
}

var conditions = map[Truth][]string{
	True: {
		"1", "defined TWO && defined(EMPTY) && !defined NO", "NO == 0", "true and not false", "defined(__has_include)",
		"1 + 2 * 3 == 7", "7 - 2 - 1 == 4", "1 << 2 + 1 == 8", "(6 & 3 | 8 ^ 1) == 11", "-7 / 2 == -3 && -7 % 2 == -1",
		"0x10 == 16 && 010 == 8 && 0b11 == 3 && 1'000ull == 1000", `'a' == 97 && '\n' == 10 && '\0' == 0 && L'\x41' == 65`,
		"-1 > 0u", "~0u >> 63 == 1", "-8 >> 1 == -4", "0xffffffffffffffff > 0", "(1 ? -1 : 0u) > 0", "0 ? 0 : 1 ? 1 : 0",
		"1 || 1 / 0", "1 ? 1 : 1 % 0", "(-9223372036854775807 - 1) / -1",
		"SUM * 2 == 3", "SELF == 1", "PING == 0", "ADD(ADD(1, TWO), 3) == 6", "ALIAS(1, 2) == 3", "ADD == 0", "NONE() == 7",
		"CAT(T, WO) == 2", "CAT(, 1) CAT(,) == 1", "HAS_TWO", "FIRST(1) && (REST(0, 0, 1))",
		"__has_include(<sys/TWO.h>)", "defined OPAQUE", "OPAQUE || 1",
	},
	False:   {"0", "NO", "0 && 1 / 0", "-1 < 0u", `__has_include("sys/TWO.h")`, "MAYBE && 0", "defined NO && NO(3)"},
	Unknown: {"OPAQUE > 4", "defined(MAYBE)", "!MAYBE", "__has_builtin(f(1))", "1 / OPAQUE", "OPAQUE ? 1 : 0", "'ab'"},
}

func TestEvaluate(t *testing.T) {
	for want, texts := range conditions {
		for _, text := range texts {
			got, err := ParseCondition(text).Evaluate(testScope())
			require.NoError(t, err, text)
			assert.Equal(t, want, got, text)
		}
	}
}

func TestMalformedIsUnknown(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "an operand is missing",
		"defined(A) &&":           "an operand is missing",
		"(1":                      "never closed",
		"1 2":                     `"2" was not expected`,
		"1.5":                     "not an integer",
		"1 ? 2":                   "no colon",
		"1 / 0":                   "divides by zero",
		"defined":                 "needs the name of a macro",
		"ADD(1)":                  "takes 2 arguments, not 1",
		"__has_include(":          "never closed",
		"__has_include(NO)":       "not the name of a header",
		strings.Repeat("(", 5000): "nests more than",
		strings.Repeat("TWICE(", 40) + "1" + strings.Repeat(")", 40): "more than 100000 tokens",
	} {
		got, err := ParseCondition(text).Evaluate(testScope())
		require.ErrorContains(t, err, want, text)
		assert.Equal(t, Unknown, got, text)
	}
}

func TestHeader(t *testing.T) {
	for operand, want := range map[string]string{
		"HEADER": "<2/b.h", "QUOTE(NAME.cuh)": "NAME.cuh", "EXPAND(dir/NAME.cuh)": "dir/kernel.cuh", "EXPAND(CAT(a, b).h)": "ab.h",
	} {
		name, angled, err := Header(operand, testScope())
		require.NoError(t, err, operand)
		if angled {
			name = "<" + name
		}
		assert.Equal(t, want, name, operand)
	}
	_, _, err := Header("MAYBE", testScope())
	require.ErrorIs(t, err, ErrOpaque)
}

// levels are C's binary operators, from the loosest to the tightest.
var levels = [][]string{{"||"}, {"&&"}, {"|"}, {"^"}, {"&"}, {"==", "!="}, {"<", ">="}, {"+", "-"}, {"*"}}

// randomExpression returns an expression with no more parentheses than a place at the given level needs, and its value.
func randomExpression(random *rand.Rand, depth, level int) (string, int64) {
	if depth == 0 {
		n := random.Int64N(9) - 4
		return fmt.Sprint(n), n
	}
	own := random.IntN(len(levels))
	op := levels[own][random.IntN(len(levels[own]))]
	left, a := randomExpression(random, random.IntN(depth), own)
	right, b := randomExpression(random, depth-1, own+1)
	n := map[string]int64{"|": a | b, "^": a ^ b, "&": a & b, "+": a + b, "-": a - b, "*": a * b}[op]
	if map[string]bool{"||": a != 0 || b != 0, "&&": a != 0 && b != 0, "==": a == b, "!=": a != b, "<": a < b, ">=": a >= b}[op] {
		n = 1
	}
	if own < level {
		return "(" + left + " " + op + " " + right + ")", n
	}
	return left + " " + op + " " + right, n
}

func TestArithmeticAgreesWithGo(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		text, n := randomExpression(random, 5, 0)
		got, err := ParseCondition(fmt.Sprintf("(%s) == %d", text, n)).Evaluate(scope{})
		require.NoError(t, err, text)
		require.Equal(t, True, got, "%s should be %d", text, n)
	}
}

func FuzzEvaluate(f *testing.F) {
	for _, texts := range conditions {
		for _, text := range texts {
			f.Add(text, "(a, ...) a ## #a M __VA_ARGS__")
		}
	}
	f.Add("M(M(1, 2))", "(a, b) a b")
	s := testScope()
	f.Fuzz(func(t *testing.T, text, definition string) {
		s["M"] = Parse(definition)
		condition := ParseCondition(text)
		got, err := condition.Evaluate(s)
		if err != nil && got != Unknown {
			t.Fatalf("got %v with the error %v", got, err)
		}
		// Evaluating changes neither the condition nor a macro.
		if again, _ := condition.Evaluate(s); again != got {
			t.Fatalf("got %v and then %v", got, again)
		}
		if name, _, err := Header(text, s); err == nil && name == "" {
			t.Fatal("got a header with no name")
		}
	})
}
