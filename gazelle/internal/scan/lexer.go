package scan

import (
	"bytes"
	"slices"
)

// The classes of byte that the lexer tells apart.
const (
	punctuation = iota
	blank
	newline
	slash
	quote
	hash
	structural // Punctuation that matters inside a body too.
	digit
	letter
)

var classes = func() (table [256]uint8) {
	for class, members := range map[uint8]string{
		blank: " \t\v\f\x00\x1a", newline: "\n", slash: "/", quote: `"'`, hash: "#", structural: "{}<", digit: "0123456789",
		letter: "_$abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
	} {
		for _, c := range []byte(members) {
			table[c] = class
		}
	}
	for c := 0x80; c < 0x100; c++ {
		table[c] = letter
	}
	return table
}()

// word is an identifier in the source. The zero word is none.
type word struct {
	start, end int
	id         ID
}

func (w word) empty() bool { return w.end == 0 }

// readWord reads the identifier at pos.
func readWord(src []byte, pos int) word {
	end, id := pos, hashSeed
	for ; end < len(src) && classes[src[end]] >= digit; end++ {
		id = (id ^ ID(src[end])) * hashPrime
	}
	return word{pos, end, id}
}

// skipComment returns the end of the comment at pos, or pos if there is none. A line comment ends before its
// newline.
func skipComment(src []byte, pos int) int {
	if pos+1 >= len(src) || src[pos] != '/' {
		return pos
	}
	switch src[pos+1] {
	case '/':
		if n := bytes.IndexByte(src[pos:], '\n'); n >= 0 {
			return pos + n
		}
	case '*':
		if n := bytes.Index(src[pos+2:], []byte("*/")); n >= 0 {
			return pos + n + 4
		}
	default:
		return pos
	}
	return len(src)
}

// skipBlanks skips blanks and comments, but not the newline that ends a directive.
func skipBlanks(src []byte, pos int) int {
	for pos < len(src) {
		if classes[src[pos]] == blank {
			pos++
		} else if end := skipComment(src, pos); end > pos {
			pos = end
		} else {
			break
		}
	}
	return pos
}

// skipQuoted returns the end of the string or character literal at pos. One that is never closed, such as an
// apostrophe in the prose of an #if 0 block, ends with its line.
func skipQuoted(src []byte, pos int) int {
	for end := pos + 1; end < len(src); end++ {
		switch src[end] {
		case src[pos]:
			return end + 1
		case '\n':
			return end
		case '\\':
			end++
		}
	}
	return len(src)
}

// skipNumber returns the end of the number at pos, whose digit separators are not character literals.
func skipNumber(src []byte, pos int) int {
	for ; pos < len(src); pos++ {
		separator := src[pos] == '\'' && pos+1 < len(src) && classes[src[pos+1]] >= digit
		if classes[src[pos]] < digit && src[pos] != '.' && !separator {
			break
		}
	}
	return pos
}

// maxRawDelimiter is the standard's limit on the delimiter of a raw string.
const maxRawDelimiter = 16

// skipRawString returns the end of the raw string that the identifier w opens, or 0 if it opens none.
func (s *Scanner) skipRawString(w word) int {
	src := s.src
	if w.end == len(src) || src[w.end] != '"' {
		return 0
	}
	switch string(src[w.start:w.end]) {
	case "R", "LR", "uR", "UR", "u8R":
	default:
		return 0
	}
	rest := src[w.end+1:]
	open := bytes.IndexByte(rest[:min(len(rest), maxRawDelimiter+1)], '(')
	if open < 0 || bytes.ContainsAny(rest[:open], " \t\n\\)") {
		return 0
	}
	closer := slices.Concat([]byte(")"), rest[:open], []byte(`"`))
	for at := w.end + 1 + open; ; at++ {
		n := bytes.Index(src[at:], closer)
		if n < 0 {
			return len(src)
		}
		at += n
		// Splicing is undone inside a raw string, so a closer that a splice made is none.
		next, _ := slices.BinarySearch(s.splices, at+1)
		if next == len(s.splices) || s.splices[next] >= at+len(closer) {
			return at + len(closer)
		}
	}
}
