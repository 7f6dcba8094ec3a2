package dialect

import (
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/dialect/syntax"
)

// Both mends here take an initialiser out of its declaration, and make it a statement after that.

// initializerOf returns the first and the last token of a variable's initialiser, with any = before it.
func initializerOf(name syntax.Token) (first, last syntax.Token) {
	if first = name.AfterBounds(); !name.IsWord() || !first.Is("=", "(", "{") {
		return syntax.Token{}, syntax.Token{}
	}
	return first, first.DeclaratorEnd()
}

// initializeAfterJump mends the variables that a case label or a goto passes.
func initializeAfterJump(e *editor, f fault) {
	var names []syntax.Token
	for _, note := range f.notesWith("jump bypasses variable initialization") {
		names = append(names, note.innermost())
	}
	slices.SortFunc(names, func(a, b syntax.Token) int { return a.Start() - b.Start() })
	for _, name := range names {
		first, last := initializerOf(name)
		start := name.StatementStart()
		constant := start.Find("const", "constexpr", name.Text())
		switch {
		case !first.Valid():
		case constant.Is("constexpr") || constant.Is("const") && !name.Prev().Is("*") && isLiteral(first, last):
			e.before(start, "static ")
		case !name.Prev().Is("&", "&&"):
			e.separate(name, first, last)
		}
	}
}

func isLiteral(first, last syntax.Token) bool {
	for t := range first.Through(last) {
		if t.IsWord() {
			return false
		}
	}
	return true
}

func (e *editor) separate(name, first, last syntax.Token) {
	start, value := name.StatementStart(), e.cut(first, last)
	if rest, ok := strings.CutPrefix(value, "= "); ok {
		if value = rest; !first.Next().Is("{") {
			value = "(" + rest + ")"
		}
	}
	switch constant := start.Find("const", name.Text()); {
	case start.Find("auto", name.Text()).Is("auto"):
		e.cut(start, name.Prev())
		e.before(start, "typename ::std::decay<decltype("+strings.Trim(value, "{}")+")>::type ")
	case name.Prev().Is("const"):
		e.replace(name.Prev(), "")
	case constant.Is("const") && !name.Prev().Is("*"):
		e.replace(constant, "")
	}
	e.after(name.StatementEnd(), "; ::new (&"+name.Text()+") decltype("+name.Text()+")"+value)
}

// initializeVariableArray mends an array whose length is known only at run time, which GCC lets have an initialiser.
func initializeVariableArray(e *editor, f fault) {
	name := f.where(func(t syntax.Token) bool { return t.Outermost().Is("[") }).Outermost()
	if !name.Valid() {
		name = f.innermost().Next()
	}
	for name = name.Prev(); name.Is("]"); {
		name = name.Partner().Prev()
	}
	first, last := initializerOf(name)
	// A later declarator would see the array too early.
	if !last.Is("}") || e.has(last, name.StatementEnd(), name.Text()) {
		return
	}
	values := strings.TrimPrefix(oneLine(first, last), "= ")
	switch array := name.Text(); {
	case name.Next().Skip() == first:
		e.after(name.StatementEnd(), "; ::rules_hip::initialize("+array+", sizeof "+array+", "+values+")")
	case strings.Trim(values, "{}0. ") == "":
		e.after(name.StatementEnd(), "; __builtin_memset("+array+", 0, sizeof "+array+")")
	default:
		return
	}
	e.cut(first, last)
}
