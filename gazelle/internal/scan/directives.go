package scan

import (
	"bytes"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/clex"
)

// condition is a conditional whose #endif is still to come.
//
// Branches often open the same brace in different ways. So each starts from the parser's state at the #if,
// and the code after #endif goes on from the first branch that is not #if 0.
type condition struct {
	branch        int // The index of the item that opened the current branch.
	before, after parser
	settled       bool // Whether after is known.
}

// directive reads the directive whose # ends at pos, and returns the offset of its newline.
func (s *Scanner) directive(pos int) int {
	name := readWord(s.src, clex.SkipBlanks(s.src, pos))
	rest := clex.SkipBlanks(s.src, name.end)
	switch string(s.src[name.start:name.end]) {
	case "include", "import":
		return s.include(pos, rest, 0)
	case "include_next":
		return s.include(pos, rest, Next)
	case "define":
		return s.define(pos, rest)
	}
	text, end := s.restOfLine(rest)
	operand := s.text(readWord(s.src, rest))
	switch keyword := s.text(name); keyword {
	case "undef":
		s.add(pos, Item{Kind: Undef, Name: operand})
	case "if":
		s.beginConditional(pos, text)
	case "ifdef":
		s.beginConditional(pos, "defined "+operand)
	case "ifndef":
		s.beginConditional(pos, "!defined "+operand)
	case "error":
		s.add(pos, Item{Kind: Error, Text: "#error " + text})
	case "pragma":
		s.out.Once = s.out.Once || operand == "once"
		if name, isWeak := strings.CutPrefix(text, "weak "); isWeak {
			s.weakNames = append(s.weakNames, strings.TrimSpace(name))
		}
	case "elif", "elifdef", "elifndef", "else", "endif":
		s.continueConditional(pos, keyword, text, operand)
	}
	return end
}

func (s *Scanner) include(pos, rest int, flags Flags) int {
	if rest < len(s.src) && (s.src[rest] == '<' || s.src[rest] == '"') {
		closers := "\"\n"
		if s.src[rest] == '<' {
			closers, flags = ">\n", flags|Angled
		}
		// A header's name has neither escapes nor comments.
		if n := bytes.IndexAny(s.src[rest+1:], closers); n > 0 && s.src[rest+1+n] != '\n' {
			s.add(pos, Item{Kind: Include, Flags: flags, Name: string(s.src[rest+1 : rest+1+n])})
			_, end := s.restOfLine(rest + n + 2)
			return end
		}
	}
	text, end := s.restOfLine(rest)
	s.add(pos, Item{Kind: IncludeExpr, Flags: flags & Next, Text: text})
	return end
}

func (s *Scanner) define(pos, rest int) int {
	name := readWord(s.src, rest)
	s.macro = s.text(name)
	text, end := s.restOfLine(name.end)
	if s.macro != "" {
		s.add(pos, Item{Kind: Define, Name: s.macro, Text: text})
	}
	s.macro = ""
	return end
}

// restOfLine returns the text from pos to the end of the directive, with a space for each comment, and the
// offset of that end. The body of a macro counts as code.
func (s *Scanner) restOfLine(pos int) (string, int) {
	var text strings.Builder
	src, copied := s.src, pos
	for pos < len(src) && src[pos] != '\n' {
		switch class := classes[src[pos]]; {
		case class == letter:
			w := readWord(src, pos)
			pos = max(w.end, s.source.SkipRawString(w.start, w.end))
			if s.macro != "" {
				s.use(w)
			}
		case class == digit:
			pos = clex.SkipNumber(src, pos)
		case class == quote && s.macro != "":
			pos = s.literal(pos)
		case class == quote:
			pos, _ = clex.SkipQuoted(src, pos)
		case class == slash && clex.SkipComment(src, pos) > pos:
			if src[pos+1] == '/' {
				s.checkComment(pos, clex.SkipComment(src, pos))
			}
			text.Write(src[copied:pos])
			text.WriteByte(' ')
			pos = clex.SkipComment(src, pos)
			copied = pos
		default:
			pos++
		}
	}
	text.Write(src[copied:pos])
	return strings.TrimRight(text.String(), " \t"), pos
}

func (s *Scanner) beginConditional(pos int, text string) {
	s.endRun()
	s.conditions = append(s.conditions, condition{branch: len(s.items), before: s.parser})
	s.add(pos, Item{Kind: If, Text: text})
}

func (s *Scanner) continueConditional(pos int, keyword, text, operand string) {
	if len(s.conditions) == 0 {
		s.problem(s.line(pos), "this #"+keyword+" has no #if")
		return
	}
	item := Item{Kind: Elif, Text: text}
	switch keyword {
	case "endif":
		s.endConditional(pos)
		return
	case "else":
		item = Item{Kind: Else}
	case "elifdef":
		item.Text = "defined " + operand
	case "elifndef":
		item.Text = "!defined " + operand
	}
	s.endBranch().branch = len(s.items)
	s.add(pos, item)
}

func (s *Scanner) endConditional(pos int) {
	if c := s.endBranch(); c.settled {
		s.parser = c.after
	}
	s.conditions = s.conditions[:len(s.conditions)-1]
	s.add(pos, Item{Kind: Endif})
}

func (s *Scanner) endBranch() *condition {
	s.defineDanglingMain()
	s.endRun()
	c := &s.conditions[len(s.conditions)-1]
	opener := &s.items[c.branch]
	opener.End = int32(len(s.items))
	if !c.settled && opener.Text != "0" {
		c.after, c.settled = s.parser, true
	}
	s.parser = c.before
	return c
}

// guard returns the macro of the include guard around all of the items, if there is one.
func guard(items []Item) string {
	if len(items) < 3 || items[0].Kind != If || int(items[0].End) != len(items)-1 || items[1].Kind != Define {
		return ""
	}
	if name := items[1].Name; items[0].Text == "!defined "+name || items[0].Text == "!defined("+name+")" {
		return name
	}
	return ""
}
