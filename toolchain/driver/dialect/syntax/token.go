package syntax

import (
	"iter"
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/clex"
)

// A Token is a place in a file's code or in one directive. A step beyond either end gives an invalid token, which
// has no text and leads nowhere. The zero value is one.
type Token struct {
	run   *run
	index int
}

// Valid tells whether there is a token here.
func (t Token) Valid() bool { return t.run != nil && t.index >= 0 && t.index < len(t.run.tokens) }

func (t Token) data() token {
	if !t.Valid() {
		return token{partner: -1, enclosing: -1}
	}
	return t.run.tokens[t.index]
}

func (t Token) to(index int) Token {
	if to := (Token{t.run, index}); t.Valid() && to.Valid() {
		return to
	}
	return Token{}
}

// File returns the file of a valid token.
func (t Token) File() *File { return t.run.file }

// Text returns the token's spelling.
func (t Token) Text() string { return t.data().text }

// Start returns the offset in the file of its first byte.
func (t Token) Start() int { return t.data().start }

// End returns the offset after its last byte.
func (t Token) End() int { return t.data().end }

// Is tells whether it has one of the spellings.
func (t Token) Is(spellings ...string) bool { return t.Valid() && slices.Contains(spellings, t.Text()) }

// IsWord tells whether it is an identifier or a keyword.
func (t Token) IsWord() bool { return t.data().kind == clex.Identifier }

// IsNumber tells whether it is a numeric literal.
func (t Token) IsNumber() bool { return t.data().kind == clex.Number }

// InDirective tells whether a valid token is part of one.
func (t Token) InDirective() bool { return t.run != t.File().runs[0] }

// Next returns the token after this one.
func (t Token) Next() Token { return t.to(t.index + 1) }

// Prev returns the token before this one.
func (t Token) Prev() Token { return t.to(t.index - 1) }

// Partner returns the other bracket of a pair.
func (t Token) Partner() Token { return t.to(t.data().partner) }

// Enclosing returns the innermost bracket that is open around the token.
func (t Token) Enclosing() Token { return t.to(t.data().enclosing) }

// Skip returns the next token, past the brackets that this one opens.
func (t Token) Skip() Token {
	if t.Is("(", "[", "{") {
		return t.Partner().Next()
	}
	return t.Next()
}

// Through yields the tokens from this one up to the last, or to the end if that is invalid.
func (t Token) Through(last Token) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for at := t; at.Valid() && (!last.Valid() || at.index <= last.index); at = at.Next() {
			if !yield(at) {
				return
			}
		}
	}
}

// Onward yields the tokens from this one to the end.
func (t Token) Onward() iter.Seq[Token] { return t.Through(Token{}) }

// Find returns the first token from here on with one of the spellings. It enters and leaves no brackets.
func (t Token) Find(spellings ...string) Token {
	for ; t.Valid() && !t.Is(spellings...); t = t.Skip() {
		if t.Is(")", "]", "}") {
			return Token{}
		}
	}
	return t
}

// Span returns the file's text from this token through the last.
func (t Token) Span(last Token) string { return string(t.File().Text[t.Start():last.End()]) }

var angles = map[string]int{"<": 1, ">": -1, ">>": -2, ">>>": -3}

// ClosingAngle returns the > of a <, or an invalid token if the statement has none.
func (t Token) ClosingAngle() Token {
	for depth := 0; t.Valid() && !t.Is(";", ")", "]", "}"); t = t.Skip() {
		if depth += angles[t.Text()]; depth <= 0 {
			return t
		}
	}
	return Token{}
}

// OpeningAngle returns the < of a >, or an invalid token if the statement has none.
func (t Token) OpeningAngle() Token {
	for depth := 0; t.Valid() && !t.Is(";", "(", "[", "{"); t = t.Prev() {
		if t.Is(")", "]", "}") {
			t = t.Partner()
		} else if depth += angles[t.Text()]; depth >= 0 {
			return t
		}
	}
	return Token{}
}
