package clang

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// A Position is a place in a file. Lines and columns count from 1, and columns count bytes.
type Position struct {
	File         string
	Line, Column int
}

// A Diagnostic is an error, a warning or a note. Its Position is zero if it has none.
type Diagnostic struct {
	Position
	// Severity is "error", "fatal error", "warning", "remark" or "note".
	Severity string
	Message  string
	FixIts   []FixIt
	Notes    []Diagnostic
}

// IsError tells whether the diagnostic fails the compilation.
func (d Diagnostic) IsError() bool { return strings.HasSuffix(d.Severity, "error") }

// A FixIt is clang's suggestion to put Text in place of the bytes from Start up to End.
type FixIt struct {
	Start, End Position
	Text       string
}

type patterns struct{ colour, diagnostic, fixIt *regexp.Regexp }

// Most passes print nothing, and need not pay for these.
var compiled = sync.OnceValue(func() patterns {
	return patterns{
		colour: regexp.MustCompile("\x1b\\[[0-9;]*m"),
		// The second form of a position is clang-cl's.
		diagnostic: regexp.MustCompile(`^(?:(\S.*?)(?::(\d+):(\d+)|\((\d+),(\d+)\)) ?: |clang\S*: )?((?:fatal )?error|warning|remark|note): (.*)`),
		fixIt:      regexp.MustCompile(`^fix-it:(".*"):\{(\d+):(\d+)-(\d+):(\d+)\}:(".*")$`),
	}
})

// parseMessages returns clang's output without the lines that are meant for programs, and what it says.
func parseMessages(output string) (string, []Diagnostic) {
	var shown strings.Builder
	var all []Diagnostic
	var last *Diagnostic
	for line := range strings.Lines(output) {
		plain := compiled().colour.ReplaceAllString(strings.TrimRight(line, "\r\n"), "")
		if m := compiled().fixIt.FindStringSubmatch(plain); m != nil && last != nil {
			file := unquote(m[1])
			last.FixIts = append(last.FixIts, FixIt{position(file, m[2], m[3]), position(file, m[4], m[5]), unquote(m[6])})
			continue
		}
		shown.WriteString(line)
		if m := compiled().diagnostic.FindStringSubmatch(plain); m != nil {
			list := &all
			if m[6] == "note" && len(all) > 0 {
				list = &all[len(all)-1].Notes
			}
			*list = append(*list, Diagnostic{Position: position(m[1], m[2]+m[4], m[3]+m[5]), Severity: m[6], Message: m[7]})
			last = &(*list)[len(*list)-1]
		}
	}
	return shown.String(), all
}

func position(file, line, column string) Position {
	p := Position{File: file}
	p.Line, _ = strconv.Atoi(line)
	p.Column, _ = strconv.Atoi(column)
	return p
}

// Clang escapes as Go does, with octal for bytes beyond ASCII.
func unquote(quoted string) string {
	text, _ := strconv.Unquote(quoted)
	return text
}
