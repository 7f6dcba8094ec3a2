package main

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
)

// expectation is a pattern that a program's output must hold. In it, ^ and $ match at each line.
type expectation struct {
	text    string
	pattern *regexp.Regexp
}

// compileExpectation returns nil for an empty pattern.
func compileExpectation(attribute, text string) (*expectation, error) {
	if text == "" {
		return nil, nil
	}
	if _, err := regexp.Compile(text); err != nil {
		return nil, fmt.Errorf("%s is not a regular expression in RE2's syntax: %w", attribute, err)
	}
	return &expectation{text, regexp.MustCompile("(?m)" + text)}, nil
}

func (e *expectation) matches(output io.Reader) bool {
	return e.pattern.MatchReader(lineFeeds{bufio.NewReader(output)})
}

// watch returns a writer for the output, and a function that ends it and returns what `read` made of it. The
// output is read as it streams by, so its size does not matter.
func watch[T any](read func(io.Reader) T) (io.Writer, func() T) {
	reader, writer := io.Pipe()
	results := make(chan T)
	go func() {
		result := read(reader)
		_, _ = io.Copy(io.Discard, reader)
		results <- result
	}()
	return writer, func() T {
		writer.Close()
		return <-results
	}
}

// lineFeeds reads "\r\n" as "\n", so that one pattern serves Windows too.
type lineFeeds struct{ *bufio.Reader }

func (l lineFeeds) ReadRune() (rune, int, error) {
	r, size, err := l.Reader.ReadRune()
	if r == '\r' {
		if next, _ := l.Peek(1); string(next) == "\n" {
			return l.Reader.ReadRune()
		}
	}
	return r, size, err
}
