package scan

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/clex"
)

// MaxNesting is the deepest nesting of conditionals that a file may have. C++ asks compilers for 256.
const MaxNesting = 1000

// Scanner makes outlines. It reuses its buffers from file to file, so give each goroutine its own.
type Scanner struct {
	watch func(identifier []byte) bool

	decoded, plain []byte // Room for a file as UTF-8, and with its newlines replaced.
	source         clex.Source
	src            []byte // The text of source.

	linePos, lineSplices, lineNumber int

	out        Outline
	items      []Item
	conditions []condition
	parser     parser
	// macro is the name of the macro whose body is being read.
	macro string
	// weakNames are those that #pragma weak, or an attribute on a declaration, has made weak.
	weakNames []string

	uses []ID
	// recent drops most repeats from uses. An entry is an ID plus the run of code that it was seen in.
	recent [1 << 11]ID
	run    ID
	// launchRun is the latest run with a launch from the host. One item for each run is enough.
	launchRun ID
}

var globalID, deviceID = Hash("__global__"), Hash("__device__")

// New returns a Scanner that makes a Watched item where code mentions an identifier that watch accepts.
func New(watch func(identifier []byte) bool) *Scanner { return &Scanner{watch: watch} }

// Scan returns the outline of a file, which keeps no reference to src.
func (s *Scanner) Scan(src []byte) (*Outline, error) {
	s.out, s.parser, s.weakNames = Outline{}, parser{}, nil
	s.items, s.conditions, s.uses = s.items[:0], s.conditions[:0], s.uses[:0]
	s.run++
	if err := s.load(src); err != nil {
		return nil, err
	}
	if err := s.read(); err != nil {
		return nil, err
	}
	for len(s.conditions) > 0 {
		s.problem(s.items[s.conditions[len(s.conditions)-1].branch].Line, "this conditional has no #endif")
		s.endConditional(len(s.src))
	}
	s.endRun()
	s.markWeakNames()
	out := s.out
	out.Items = slices.Clone(s.items)
	out.Guard = guard(out.Items)
	return &out, nil
}

// read is the main loop. Inside a body, which is most of a file, it only collects identifiers.
func (s *Scanner) read() error {
	src := s.src
	lineStart := true
	for pos := 0; pos < len(src); {
		c := src[pos]
		switch classes[c] {
		case blank:
			pos++
			continue
		case newline:
			pos++
			lineStart = true
			continue
		case letter:
			w := readWord(src, pos)
			pos = w.end
			// A word that touches a string is its prefix, except in extern"C".
			if pos < len(src) && src[pos] == '"' && w.id != externID {
				pos = max(pos, s.source.SkipRawString(w.start, w.end))
			} else if s.parser.depth > 0 {
				s.use(w)
			} else {
				s.word(w)
			}
		case digit:
			start := pos
			if pos = clex.SkipNumber(src, pos); s.parser.depth == 0 {
				s.constant(start, pos)
			}
		case quote:
			pos = s.literal(pos)
		case slash:
			if end := clex.SkipComment(src, pos); end > pos {
				if src[pos+1] == '/' && len(s.source.Splices) > 0 {
					s.checkComment(pos, end)
				}
				pos = end
				continue
			}
			pos++
		case hash:
			pos++
			if lineStart {
				if pos = s.directive(pos); len(s.conditions) > MaxNesting {
					return fmt.Errorf("conditionals nest more than %d deep at line %d", MaxNesting, s.line(pos))
				}
			}
		case structural:
			pos = s.punctuation(pos)
		default:
			if s.parser.depth > 0 {
				pos++
			} else {
				pos = s.punctuation(pos)
			}
		}
		lineStart = false
	}
	return nil
}

// use notes that the code mentions an identifier.
func (s *Scanner) use(w word) {
	slot := &s.recent[w.id>>20%ID(len(s.recent))]
	switch {
	case *slot == w.id+s.run:
		return
	case w.id == globalID || w.id == deviceID:
		if s.macro != "" {
			return
		}
		s.add(w.start, Item{Kind: Qualifier})
	case s.watch(s.src[w.start:w.end]):
		s.add(w.start, Item{Kind: Watched, Name: s.text(w), Text: s.macro})
		if s.macro != "" {
			return // The macro may go unused, so the next mention counts too.
		}
	}
	*slot = w.id + s.run
	s.uses = append(s.uses, w.id)
}

// holder names the macro or inline function being read, if there is one.
func (s *Scanner) holder() string {
	if s.macro != "" {
		return s.macro
	}
	return s.text(s.parser.inlineBody)
}

// endRun ends a run of code, all of which is live or dead together.
func (s *Scanner) endRun() {
	if len(s.uses) > 0 {
		s.items = append(s.items, Item{Kind: Code, Uses: slices.Clone(s.uses)})
		s.uses = s.uses[:0]
		s.run++
	}
}

// literal reads the string or character literal at pos and returns its end.
func (s *Scanner) literal(pos int) int {
	end, _ := clex.SkipQuoted(s.src, pos)
	if end-pos > 2 && s.src[pos] == '"' && looksLikePath(s.src[pos+1:end-1]) {
		s.add(pos, Item{Kind: Path, Name: string(s.src[pos+1 : end-1])})
	}
	if s.parser.depth == 0 && s.macro == "" {
		s.constant(pos, end)
	}
	return end
}

const maxPathLength = 200

func looksLikePath(text []byte) bool {
	if len(text) > maxPathLength || text[len(text)-1] == '.' || bytes.ContainsAny(text, "\\:;,()<>=*") {
		return false
	}
	return bytes.IndexByte(text, '/') > 0 || bytes.LastIndexByte(text, '.') > 0
}

func (s *Scanner) text(w word) string { return string(s.src[w.start:w.end]) }

func (s *Scanner) add(pos int, item Item) {
	item.Line = s.line(pos)
	s.items = append(s.items, item)
}

// maxProblems keeps a file of garbage from flooding the report.
const maxProblems = 3

func (s *Scanner) problem(line int32, message string) {
	if len(s.out.Problems) < maxProblems {
		s.out.Problems = append(s.out.Problems, Problem{line, message})
	}
}
