package scan

import (
	"bytes"
	"errors"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrBinary is the error for a file that is not text.
var ErrBinary = errors.New("the file is binary, not source text; rename it or name it in \"# gazelle:exclude\"")

// binaryProbe is how far into a file a NUL byte marks it as binary. Compilers ignore a stray one further on.
const binaryProbe = 8000

// load does the first phases of translation: it leaves in s.src the text with plain newlines and no splices.
func (s *Scanner) load(file []byte) error {
	src, _, err := transform.Append(unicode.BOMOverride(transform.Nop), s.decoded[:0], file)
	if s.decoded = src; err != nil {
		return err
	}
	if bytes.IndexByte(src[:min(len(src), binaryProbe)], 0) >= 0 {
		return ErrBinary
	}
	// Only the mark of UTF-16 starts with such a byte and is then gone.
	if len(file) > 0 && file[0] >= 0xfe && !bytes.HasPrefix(src, file[:1]) {
		s.out.Quirk = "in UTF-16"
	} else if bytes.HasSuffix(bytes.TrimRight(src, " \t\r\n"), []byte("\x1a")) {
		s.out.Quirk = "with a final Ctrl-Z"
	}
	if bytes.IndexByte(src, '\r') >= 0 {
		s.plain = appendWithPlainNewlines(s.plain[:0], src)
		src = s.plain
	}
	s.source.Load(src)
	s.src = s.source.Text
	s.linePos, s.lineSplices, s.lineNumber = 0, 0, 1
	return nil
}

// checkComment looks in the line comment from start to end for a backslash that may be half of a character. An editor
// shows the next line as code, and a compiler for Japanese Windows takes it so, but to Clang and GCC it is comment.
func (s *Scanner) checkComment(start, end int) {
	splices := s.source.Splices
	first, _ := slices.BinarySearch(splices, start+1)
	for i := first; i < len(splices) && splices[i] < end; i++ {
		line, next := s.src[start:splices[i]], bytes.TrimLeft(s.src[splices[i]:end], " \t")
		if len(line) > 0 && line[len(line)-1] >= utf8.RuneSelf && !utf8.Valid(line) && len(next) > 0 && !bytes.HasPrefix(next, []byte("//")) {
			s.add(splices[i]-1, Item{Kind: Error, Text: ambiguousComment})
			return
		}
		start = splices[i]
	}
}

const ambiguousComment = "the comment ends in the byte 0x5c, which is half of a character in Shift JIS, GBK and Big5, but to the compiler " +
	"a backslash that hides the next line; save the file as UTF-8"

func appendWithPlainNewlines(text, src []byte) []byte {
	for {
		line, rest, found := bytes.Cut(src, []byte("\r"))
		if text = append(text, line...); !found {
			return text
		}
		text, src = append(text, '\n'), bytes.TrimPrefix(rest, []byte("\n"))
	}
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
	for s.lineSplices < len(s.source.Splices) && s.source.Splices[s.lineSplices] <= pos {
		s.lineSplices++
	}
	for s.lineSplices > 0 && s.source.Splices[s.lineSplices-1] > pos {
		s.lineSplices--
	}
	return int32(s.lineNumber + s.lineSplices)
}
