package dialect

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/dialect/syntax"
)

// These get inline PTX past the front end, to the IR pass that translates it. Each pass ignores the assembly in the
// other's functions. So the host pass needs none of this, and the device pass may respell a constraint of the host's.

// respellConstraints makes "r", which takes any type, of PTX's register classes.
func respellConstraints(e *editor, f fault) {
	if !e.onDevice {
		return
	}
	// Clang reports one constraint of a statement, so the first fault in a file mends all that are written out.
	for _, place := range f.places {
		if len(e.edits[place.File()]) > 0 {
			continue
		}
		for _, start := range place.File().Starts() {
			for t := range start.Onward() {
				if t.Next().Is("(") {
					e.becomeR(t)
				}
			}
		}
	}
	switch start := f.where(func(t syntax.Token) bool { return startsOperand(t, t == f.innermost()) }); {
	case !start.Valid():
		e.becomeR(f.innermost()) // The body of a macro.
	case isConstraint(start):
		e.becomeR(start)
	// A macro pastes the constraint together. Clang ignores what follows a # in one.
	case strings.HasPrefix(start.Text(), `"=`):
		e.before(start, `"=r#" `)
	case f.match[1] != "": // Another use of the macro may paste "+" where this one has "=".
		e.before(start, `"+r#" `)
	default:
		e.before(start, `"r#" `)
	}
}

func isConstraint(t syntax.Token) bool {
	return slices.Contains([]string{`f"`, `d"`, `h"`, `l"`, `q"`}, strings.TrimLeft(t.Text(), `"=+&`))
}

func (e *editor) becomeR(t syntax.Token) {
	if isConstraint(t) {
		e.edit(t, Edit{t.End() - 2, t.End() - 1, "r"})
	}
}

func isString(t syntax.Token) bool { return strings.HasSuffix(t.Text(), `"`) }

// startsOperand tells whether pieces that make a string start here, and an operand in parentheses follows them.
// `innermost` says that a name here is a parameter, and no macro that the parentheses could belong to.
func startsOperand(t syntax.Token, innermost bool) bool {
	start := t
	if t.IsWord() && !innermost && t.Next().Is("(") {
		t = t.Next().Skip()
	}
	for t.Is("#") || t.IsWord() || isString(t) {
		t = t.Next()
	}
	return t != start && t.Is("(")
}

// separateOperands puts in the comma between two operands, which nvcc does without.
func separateOperands(e *editor, f fault) {
	t := f.where(func(t syntax.Token) bool {
		return isString(t) && t.Next().Is("(") && t.Prev().Is(")") && isString(t.Prev().Partner().Prev())
	})
	for ; isString(t) && t.Next().Is("("); t = t.Next().Skip() {
		e.before(t, ",")
	}
}

// doublePercents escapes the names of special registers, which nvcc also takes with a single %.
func doublePercents(e *editor, f fault) {
	if !e.onDevice {
		return
	}
	percent := regexp.MustCompile(`%[%a-zA-Z_"]`)
	for _, t := range f.places {
		pasted := !isString(t) // The name comes from a macro, and its % ends the string before.
		if pasted {
			t = t.Prev()
		}
		if !isString(t) {
			continue
		}
		text := t.Span(t)
		for _, match := range percent.FindAllStringIndex(text, -1) {
			if next := text[match[0]+1]; next != '%' && (next == '"') == pasted {
				e.edit(t, Edit{t.Start() + match[0], t.Start() + match[0], "%"})
			}
		}
	}
}
