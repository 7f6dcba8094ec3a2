package clex

import (
	"bytes"
	"iter"
)

// Kind is what a token is.
type Kind uint8

// The kinds of token. A literal includes its prefix, as in L"wide".
const (
	Punctuator Kind = iota
	Identifier
	Number
	Character
	String
	// Unclosed is a quote with no partner, and the rest of its line.
	Unclosed
	// Newline is the end of a line outside a comment, which is what ends a directive.
	Newline
)

// A Token is a range of a Source's Text. Blanks and comments lie between tokens.
type Token struct {
	Kind       Kind
	Start, End int
}

// The longer of two that start alike comes first. CUDA's <<< and >>> are tokens, as they are to clang.
var longPunctuators = bytes.Fields([]byte("... <<< >>> <<= >>= ->* <=> ## :: -> .* ++ -- << >> <= >= == != && || += -= *= /= %= &= |= ^="))

// Tokens yields every token.
func (s *Source) Tokens() iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for pos := SkipBlanks(s.Text, 0); pos < len(s.Text); {
			kind, end := s.read(pos)
			if !yield(Token{kind, pos, end}) {
				return
			}
			pos = SkipBlanks(s.Text, end)
		}
	}
}

// Spelling returns a token's bytes.
func (s *Source) Spelling(t Token) []byte { return s.Text[t.Start:t.End] }

// Is tells whether a token is spelled so.
func (s *Source) Is(t Token, spelling string) bool { return string(s.Spelling(t)) == spelling }

func (s *Source) read(pos int) (Kind, int) {
	text := s.Text
	switch c := text[pos]; {
	case c == '\n':
		return Newline, pos + 1
	case IsDigit(c) || c == '.' && pos+1 < len(text) && IsDigit(text[pos+1]):
		return Number, SkipNumber(text, pos)
	case c == '"' || c == '\'':
		return literal(text, pos)
	case IsWordByte(c):
		return s.word(pos)
	}
	for _, long := range longPunctuators {
		if long[0] == text[pos] && bytes.HasPrefix(text[pos:], long) {
			return Punctuator, pos + len(long)
		}
	}
	return Punctuator, pos + 1
}

func (s *Source) word(pos int) (Kind, int) {
	end := SkipWord(s.Text, pos)
	if raw := s.SkipRawString(pos, end); raw > 0 {
		return String, raw
	}
	if end < len(s.Text) && (s.Text[end] == '"' || s.Text[end] == '\'') {
		switch string(s.Text[pos:end]) {
		case "L", "u", "U", "u8":
			return literal(s.Text, end)
		}
	}
	return Identifier, end
}

func literal(text []byte, quote int) (Kind, int) {
	end, closed := SkipQuoted(text, quote)
	switch {
	case !closed:
		return Unclosed, end
	case text[quote] == '"':
		return String, end
	}
	return Character, end
}

// WithoutComments returns Text with a space in place of each comment.
func (s *Source) WithoutComments() []byte {
	text := make([]byte, 0, len(s.Text))
	end := 0
	for t := range s.Tokens() {
		if gap := s.Text[end:t.Start]; bytes.IndexByte(gap, '/') < 0 {
			text = append(text, gap...)
		} else {
			text = append(text, ' ')
		}
		text, end = append(text, s.Spelling(t)...), t.End
	}
	return text
}
