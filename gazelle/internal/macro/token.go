// Package macro expands macros and evaluates the conditions of #if, as the preprocessor does.
//
// It differs in one way: a macro may be opaque, as are those of the system's headers, which nobody reads here.
// A condition that hangs on one is Unknown.
package macro

import (
	"iter"
	"strings"
)

type tokenKind uint8

const (
	punctuator tokenKind = iota
	identifier
	number
	character
	text
	opaque // The value of something that cannot be known.
)

type token struct {
	kind tokenKind
	// spaced tells that a blank came before, which # and header names keep.
	spaced bool
	// painted marks the name of a macro that was met inside its own expansion, and is never expanded.
	painted bool
	text    string
}

func (t token) is(s string) bool { return t.kind == punctuator && t.text == s }

var longPunctuators = []string{"...", "##", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||"}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// tokenize splits a line that has neither comments nor splices.
func tokenize(line string) []token {
	var tokens []token
	for {
		rest := strings.TrimLeft(line, " \t\v\f\n")
		if rest == "" {
			return tokens
		}
		kind, n := firstToken(rest)
		tokens = append(tokens, token{kind: kind, spaced: len(rest) < len(line), text: rest[:n]})
		line = rest[n:]
	}
}

func firstToken(s string) (tokenKind, int) {
	n := 0
	if isDigit(s[0]) {
		for n < len(s) && (isWordByte(s[n]) || s[n] == '.' || s[n] == '\'') {
			n++
		}
		return number, n
	}
	for n < len(s) && isWordByte(s[n]) {
		n++
	}
	prefix := s[:n]
	if n < len(s) && (s[n] == '"' || s[n] == '\'') && (n == 0 || prefix == "L" || prefix == "u" || prefix == "U" || prefix == "u8") {
		return quoted(s, n)
	}
	if n > 0 {
		return identifier, n
	}
	for _, p := range longPunctuators {
		if strings.HasPrefix(s, p) {
			return punctuator, len(p)
		}
	}
	return punctuator, 1
}

func quoted(s string, open int) (tokenKind, int) {
	for n := open + 1; n < len(s); n++ {
		switch {
		case s[n] == '\\':
			n++
		case s[n] == s[open] && s[n] == '"':
			return text, n + 1
		case s[n] == s[open]:
			return character, n + 1
		}
	}
	return punctuator, len(s)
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
			if t.kind == identifier && t.text != "defined" && !yield(t.text) {
				return
			}
		}
	}
}

// IsName tells whether s can name a macro.
func IsName(s string) bool {
	if s == "" {
		return false
	}
	kind, n := firstToken(s)
	return kind == identifier && n == len(s)
}
