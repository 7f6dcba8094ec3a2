package clex

import (
	"bytes"
	"slices"
)

// The functions here find the end of one token. They are for readers that cannot afford to make every token.

const (
	blankBit = 1 << iota
	digitBit
	letterBit
)

var classes = func() (table [256]uint8) {
	for class, members := range map[uint8]string{
		blankBit: " \t\v\f\r\x00\x1a", digitBit: "0123456789", letterBit: "_$abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
	} {
		for _, c := range []byte(members) {
			table[c] = class
		}
	}
	for c := 0x80; c < 0x100; c++ {
		table[c] = letterBit
	}
	return table
}()

// IsBlank tells whether c is white space other than a newline.
func IsBlank(c byte) bool { return classes[c] == blankBit }

// IsDigit tells whether c is a decimal digit.
func IsDigit(c byte) bool { return classes[c] == digitBit }

// IsWordByte tells whether c can be part of an identifier. Every byte beyond ASCII can.
func IsWordByte(c byte) bool { return classes[c] >= digitBit }

// SkipWord returns the end of the identifier at pos.
func SkipWord(text []byte, pos int) int {
	for pos < len(text) && IsWordByte(text[pos]) {
		pos++
	}
	return pos
}

// SkipComment returns the end of the comment at pos, or pos if there is none. A line comment ends before its
// newline, and one that is never closed with the text.
func SkipComment(text []byte, pos int) int {
	if pos+1 >= len(text) || text[pos] != '/' {
		return pos
	}
	switch text[pos+1] {
	case '/':
		if n := bytes.IndexByte(text[pos:], '\n'); n >= 0 {
			return pos + n
		}
	case '*':
		if n := bytes.Index(text[pos+2:], []byte("*/")); n >= 0 {
			return pos + n + 4
		}
	default:
		return pos
	}
	return len(text)
}

// SkipBlanks skips blanks and comments, but not the newline that ends a directive.
func SkipBlanks(text []byte, pos int) int {
	for pos < len(text) {
		if IsBlank(text[pos]) {
			pos++
		} else if end := SkipComment(text, pos); end > pos {
			pos = end
		} else {
			break
		}
	}
	return pos
}

// SkipQuoted returns the end of the string or character literal at pos. One that is never closed, such as an
// apostrophe in the prose of an #if 0 block, ends with its line.
func SkipQuoted(text []byte, pos int) (end int, closed bool) {
	for end = pos + 1; end < len(text); end++ {
		switch text[end] {
		case text[pos]:
			return end + 1, true
		case '\n':
			return end, false
		case '\\':
			end++
		}
	}
	return len(text), false
}

// SkipNumber returns the end of the number at pos, whose digit separators are not character literals.
func SkipNumber(text []byte, pos int) int {
	for pos++; pos < len(text); pos++ {
		switch c := text[pos]; {
		case IsWordByte(c) || c == '.':
		case c == '\'' && pos+1 < len(text) && IsWordByte(text[pos+1]):
		case (c == '+' || c == '-') && (text[pos-1]|0x20 == 'e' || text[pos-1]|0x20 == 'p'):
		default:
			return pos
		}
	}
	return pos
}

// maxRawDelimiter is the standard's limit on the delimiter of a raw string.
const maxRawDelimiter = 16

// SkipRawString returns the end of the raw string that the identifier from start to end opens, or 0 if it opens none.
func (s *Source) SkipRawString(start, end int) int {
	text := s.Text
	if end == len(text) || text[end] != '"' {
		return 0
	}
	switch string(text[start:end]) {
	case "R", "LR", "uR", "UR", "u8R":
	default:
		return 0
	}
	rest := text[end+1:]
	open := bytes.IndexByte(rest[:min(len(rest), maxRawDelimiter+1)], '(')
	if open < 0 || bytes.ContainsAny(rest[:open], " \t\n\\)") {
		return 0
	}
	closer := slices.Concat([]byte(")"), rest[:open], []byte(`"`))
	for at := end + 1 + open; ; at++ {
		n := bytes.Index(text[at:], closer)
		if n < 0 {
			return len(text)
		}
		at += n
		// Splicing is undone inside a raw string, so a closer that a splice made is none.
		if next := s.splicesUpTo(at); next == len(s.Splices) || s.Splices[next] >= at+len(closer) {
			return at + len(closer)
		}
	}
}
