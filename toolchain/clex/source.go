// Package clex splits C, C++ and CUDA text into preprocessing tokens. It takes any bytes: what is not a token of
// the language, such as the prose of an #if 0 block, still gives tokens, and never an error.
package clex

import (
	"bytes"
	"slices"
)

// A Source is a file after line splicing. The zero value is empty, and Load reuses its memory.
type Source struct {
	// Text lacks each backslash that ends a line, and that line's end.
	Text []byte
	// Splices has the offset in Text of each place where lines were joined.
	Splices []int
	removed []int // How many bytes were dropped up to and including each splice.
	buffer  []byte
}

// New returns the Source of a file's bytes. It may share memory with them.
func New(file []byte) *Source {
	s := &Source{}
	s.Load(file)
	return s
}

// Load makes s the Source of a file's bytes.
func (s *Source) Load(file []byte) {
	s.Text, s.Splices, s.removed, s.buffer = file, s.Splices[:0], s.removed[:0], s.buffer[:0]
	copied := 0
	for at := 0; ; {
		n := bytes.IndexByte(file[at:], '\\')
		if n < 0 {
			break
		}
		slash := at + n
		at = slash + 1
		for at < len(file) && (file[at] == ' ' || file[at] == '\t' || file[at] == '\r') {
			at++
		}
		if at < len(file) && file[at] == '\n' {
			s.buffer = append(s.buffer, file[copied:slash]...)
			copied = at + 1
			s.Splices = append(s.Splices, len(s.buffer))
			s.removed = append(s.removed, copied-len(s.buffer))
		}
	}
	if copied > 0 {
		s.buffer = append(s.buffer, file[copied:]...)
		s.Text = s.buffer
	}
}

// FileOffset returns where in the file the byte at an offset of Text is.
func (s *Source) FileOffset(pos int) int {
	if before := s.splicesUpTo(pos); before > 0 {
		return pos + s.removed[before-1]
	}
	return pos
}

// FileSpan returns where in the file a token starts and ends.
func (s *Source) FileSpan(t Token) (start, end int) {
	return s.FileOffset(t.Start), s.FileOffset(t.End-1) + 1
}

func (s *Source) splicesUpTo(pos int) int {
	count, _ := slices.BinarySearch(s.Splices, pos+1)
	return count
}
