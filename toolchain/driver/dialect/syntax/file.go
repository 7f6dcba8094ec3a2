// Package syntax finds its way through C++ that has not been preprocessed: brackets, statements, scopes and the
// heads of declarations. It guesses where a parser would know, so it suits text that a compiler has pointed at,
// or that one will check.
package syntax

import (
	"bytes"
	"slices"
	"sort"

	"github.com/rules-hip/rules_hip/toolchain/clex"
)

// A File is the tokens of a source, with those of its directives apart.
type File struct {
	Path string
	Text []byte
	// Code is the first token outside all directives. The branches of an #if follow one another.
	Code Token
	// Directives has the first token of each, after the #.
	Directives []Token

	runs  []*run
	lines []int
}

// A run is the tokens of one directive, or all the others.
type run struct {
	file   *File
	tokens []token
	// open is the innermost bracket that is not yet closed, or -1.
	open int
}

type token struct {
	text               string
	kind               clex.Kind
	start, end         int
	partner, enclosing int
}

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

func (r *run) add(t token) {
	t.partner, t.enclosing = -1, r.open
	switch {
	case t.kind != clex.Punctuator:
	case closers[t.text] != "":
		r.open = len(r.tokens)
	case r.open >= 0 && closers[r.tokens[r.open].text] == t.text:
		opener := &r.tokens[r.open]
		opener.partner, t.partner, t.enclosing = len(r.tokens), r.open, opener.enclosing
		r.open = opener.enclosing
	}
	r.tokens = append(r.tokens, t)
}

// Parse takes any bytes.
func Parse(path string, text []byte) *File {
	f := &File{Path: path, Text: text}
	code := &run{file: f, open: -1}
	f.Code, f.runs = Token{code, 0}, []*run{code}
	source := clex.New(text)
	spliced := string(source.Text)
	current, startsLine := code, true
	// Each branch of an #if starts with the brackets that were open before the first.
	var branches []int
	for t := range source.Tokens() {
		spelling := spliced[t.Start:t.End]
		switch {
		case t.Kind == clex.Newline:
			current = code
		case startsLine && spelling == "#":
			current = &run{file: f, open: -1}
			f.runs = append(f.runs, current)
			f.Directives = append(f.Directives, Token{current, 0})
		default:
			if current != code && len(current.tokens) == 0 {
				branches = code.branch(spelling, branches)
			}
			start, end := source.FileSpan(t)
			current.add(token{text: spelling, kind: t.Kind, start: start, end: end})
		}
		startsLine = t.Kind == clex.Newline
	}
	return f
}

func (r *run) branch(directive string, branches []int) []int {
	last := len(branches) - 1
	switch {
	case slices.Contains([]string{"if", "ifdef", "ifndef"}, directive):
		return append(branches, r.open)
	case last < 0:
	case directive == "else" || directive == "elif":
		r.open = branches[last]
	case directive == "endif":
		return branches[:last]
	}
	return branches
}

// At returns the token that has the byte at a line and a column, which count from 1.
func (f *File) At(line, column int) Token {
	if f.lines == nil {
		for offset, rest := 0, f.Text; ; {
			f.lines = append(f.lines, offset)
			length := bytes.IndexByte(rest, '\n') + 1
			if length == 0 {
				break
			}
			offset, rest = offset+length, rest[length:]
		}
	}
	if line < 1 || line > len(f.lines) {
		return Token{}
	}
	offset := f.lines[line-1] + column - 1
	for _, r := range f.runs {
		i := sort.Search(len(r.tokens), func(i int) bool { return r.tokens[i].end > offset })
		if i < len(r.tokens) && r.tokens[i].start <= offset {
			return Token{r, i}
		}
	}
	return Token{}
}

// Macro returns the name of what a directive defines, and the first token of its body. The name is invalid if the
// directive is no #define.
func Macro(directive Token) (name, body Token) {
	if !directive.Is("define") {
		return Token{}, Token{}
	}
	name = directive.Next()
	if next := name.Next(); next.Is("(") && next.Start() == name.End() {
		return name, next.Skip()
	}
	return name, name.Next()
}

// After returns the first token of the code that starts at an offset or later.
func (f *File) After(offset int) Token {
	code := f.runs[0]
	return Token{code, sort.Search(len(code.tokens), func(i int) bool { return code.tokens[i].start >= offset })}
}

// Starts returns the first token of the code, and that of each macro's body.
func (f *File) Starts() []Token {
	starts := []Token{f.Code}
	for _, directive := range f.Directives {
		if _, body := Macro(directive); body.Valid() {
			starts = append(starts, body)
		}
	}
	return starts
}
