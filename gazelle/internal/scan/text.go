package scan

import (
	"bytes"
	"encoding/binary"
	"errors"
	"unicode/utf16"
)

// ErrBinary is the error for a file that is not text.
var ErrBinary = errors.New("the file is binary, not source text; rename it or name it in \"# gazelle:exclude\"")

// binaryProbe is how far into a file a NUL byte marks it as binary. Compilers ignore a stray one further on.
const binaryProbe = 8000

// load does the first phases of translation: it leaves in s.src the text with plain newlines and no splices.
func (s *Scanner) load(src []byte) error {
	if order := utf16Order(src); order != nil {
		src = decodeUTF16(src[2:], order)
		s.problem(1, "the file is in UTF-16, which Clang and GCC do not read; save it as UTF-8")
	}
	src = bytes.TrimPrefix(src, []byte("\xef\xbb\xbf"))
	if bytes.IndexByte(src[:min(len(src), binaryProbe)], 0) >= 0 {
		return ErrBinary
	}
	if bytes.IndexByte(src, '\r') >= 0 {
		s.plain = appendWithPlainNewlines(s.plain[:0], src)
		src = s.plain
	}
	s.splices = s.splices[:0]
	s.spliced = s.spliced[:0]
	copied := 0
	for at := 0; ; {
		n := bytes.IndexByte(src[at:], '\\')
		if n < 0 {
			break
		}
		slash := at + n
		at = slash + 1
		for at < len(src) && (src[at] == ' ' || src[at] == '\t') {
			at++
		}
		if at < len(src) && src[at] == '\n' {
			s.spliced = append(s.spliced, src[copied:slash]...)
			s.splices = append(s.splices, len(s.spliced))
			copied = at + 1
		}
	}
	s.src = src
	if copied > 0 {
		s.spliced = append(s.spliced, src[copied:]...)
		s.src = s.spliced
	}
	s.linePos, s.lineSplices, s.lineNumber = 0, 0, 1
	return nil
}

func appendWithPlainNewlines(text, src []byte) []byte {
	for {
		line, rest, found := bytes.Cut(src, []byte("\r"))
		if text = append(text, line...); !found {
			return text
		}
		text, src = append(text, '\n'), bytes.TrimPrefix(rest, []byte("\n"))
	}
}

func utf16Order(src []byte) binary.ByteOrder {
	switch {
	case bytes.HasPrefix(src, []byte("\xff\xfe")):
		return binary.LittleEndian
	case bytes.HasPrefix(src, []byte("\xfe\xff")):
		return binary.BigEndian
	}
	return nil
}

func decodeUTF16(src []byte, order binary.ByteOrder) []byte {
	units := make([]uint16, len(src)/2)
	for i := range units {
		units[i] = order.Uint16(src[2*i:])
	}
	return []byte(string(utf16.Decode(units)))
}

// line returns the line of the original file that holds an offset of s.src. It counts from the previous
// answer, which is near, so that the main loop need not count at all.
func (s *Scanner) line(pos int) int32 {
	if pos >= s.linePos {
		s.lineNumber += bytes.Count(s.src[s.linePos:pos], []byte("\n"))
	} else {
		s.lineNumber -= bytes.Count(s.src[pos:s.linePos], []byte("\n"))
	}
	s.linePos = pos
	for s.lineSplices < len(s.splices) && s.splices[s.lineSplices] <= pos {
		s.lineSplices++
	}
	for s.lineSplices > 0 && s.splices[s.lineSplices-1] > pos {
		s.lineSplices--
	}
	return int32(s.lineNumber + s.lineSplices)
}
