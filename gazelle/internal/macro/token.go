// Package macro expands macros and evaluates the conditions of #if, as the preprocessor does.
//
// It differs in one way: a macro may be opaque, as are those of the system's headers, which nobody reads here.
// A condition that hangs on one is Unknown.
package macro

import (
	"iter"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/clex"
)

// opaque is the kind of the value of something that cannot be known.
const opaque = clex.Newline + 1

type token struct {
	kind clex.Kind
	// spaced tells that a blank came before, which # and header names keep.
	spaced bool
	// painted marks the name of a macro that was met inside its own expansion, and is never expanded.
	painted bool
	text    string
}

func (t token) is(s string) bool { return t.kind == clex.Punctuator && t.text == s }

// tokenize splits text that has no splices.
func tokenize(text string) []token {
	var tokens []token
	end := 0
	for t := range (&clex.Source{Text: []byte(text)}).Tokens() {
		if t.Kind != clex.Newline {
			tokens = append(tokens, token{kind: t.Kind, spaced: t.Start > end, text: text[t.Start:t.End]})
			end = t.End
		}
	}
	return tokens
}

// spell joins tokens into the text that they came from.
func spell(tokens []token) string {
	var b strings.Builder
	for i, t := range tokens {
		if i > 0 && t.spaced {
			b.WriteByte(' ')
		}
		b.WriteString(t.text)
	}
	return b.String()
}

// Names yields the identifiers in a condition or in the body of a macro.
func Names(line string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, t := range tokenize(line) {
			if t.kind == clex.Identifier && t.text != "defined" && !yield(t.text) {
				return
			}
		}
	}
}

// IsName tells whether s can name a macro.
func IsName(s string) bool {
	return s != "" && !clex.IsDigit(s[0]) && clex.SkipWord([]byte(s), 0) == len(s)
}
