package dialect

import (
	"regexp"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/dialect/syntax"
)

// nvcc finds some names only when it instantiates a template, where C++ looks them up at the definition.

var instantiatedMember = regexp.MustCompile(`(\w+)(<.*>)?::[^:]*' requested here`)

// qualifyMember mends the call of a dependent base's function.
func qualifyMember(e *editor, f fault) {
	name := f.token(f.match[1])
	function := e.functionName(name.FunctionStart())
	if !name.Valid() || name.Prev().Is("->", "::") {
		return
	}
	isStatic := function.Valid() && e.declares(function, "static")
	if declaration := e.declarationInClass(function); declaration.Valid() {
		isStatic = e.declares(declaration, "static")
	}
	if !isStatic {
		e.before(name, "this->")
	} else if requests := f.notesWith("in instantiation of"); len(requests) > 0 {
		if class := instantiatedMember.FindStringSubmatch(withoutTemplateArguments(requests[0].message)); class != nil {
			e.before(name, class[1]+"::")
		}
	}
}

func withoutTemplateArguments(text string) string {
	depth := 0
	return strings.Map(func(r rune) rune {
		was := depth
		if depth += map[rune]int{'<': 1, '>': -1}[r]; was > 0 || depth > 0 {
			return -1
		}
		return r
	}, text)
}

// addTemplateKeyword mends `this->get<2>(x)`. Some versions of clang point at the qualifier, and not at the name.
func addTemplateKeyword(e *editor, f fault) {
	for t := range f.innermost().Through(f.innermost().StatementEnd()) {
		if t.Is(f.match[1]) && t.Prev().Is("->", ".", "::") {
			e.before(t, "template ")
			return
		}
	}
}

// addTemplateKeywordToEmptyCall mends `this->get<2>()`, which clang reads as two comparisons and empty parentheses.
func addTemplateKeywordToEmptyCall(e *editor, f fault) {
	open := f.token(")").Prev()
	if name := open.Prev().OpeningAngle().Prev(); open.Is("(") && open.Prev().Is(">") && name.Prev().Is("->", ".", "::") {
		e.before(name, "template ")
	}
}

// delayTemplates has clang read a template's functions only when it instantiates them, if it finds fault with one
// that it has not instantiated: for a class that is complete by then, or in a function that is never used.
func delayTemplates(e *editor, f fault) {
	if len(f.places) == 0 || len(f.notesWith("requested here")) > 0 {
		return
	}
	start := f.places[0].FunctionStart()
	for ; start.Valid(); start = start.Enclosing().StatementStart() {
		if start.StartsTemplate() {
			e.require("-fdelayed-template-parsing")
		}
	}
}

// defineOverload mends a template that is defined by its qualified name, with other parameters than any that the
// namespace declares. To nvcc it is one more overload there.
func defineOverload(e *editor, f fault) {
	name := f.token(f.match[1])
	start, first, end := name.StatementStart(), name.NameStart(), name.Find("{", ";").Partner()
	if start.StartsTemplate() && first.IsWord() && first != name && end.Valid() {
		e.before(start, "namespace "+e.cut(first, name.Prev().Prev())+" { ")
		e.replace(name.Prev(), "")
		e.after(end, " }")
	}
}

// A static member that is reached through `this` or a reference is a constant to nvcc. These mends name it through
// its class.

func qualifyConstantInNotes(e *editor, f fault) {
	for _, note := range f.notes {
		if strings.Contains(note.message, "use of 'this' pointer") || strings.Contains(note.message, "with unknown value") {
			e.qualifyConstant(note.innermost())
		}
	}
}

func qualifyConstantInArguments(e *editor, f fault) {
	if open := f.function().Next(); open.Is("<") && len(f.notesWith("invalid explicitly-specified argument")) > 0 {
		e.qualifyConstants(open, open.ClosingAngle())
	}
}

func qualifyConstantInBound(e *editor, f fault) {
	open := f.innermost().Enclosing()
	if !open.Is("[") {
		open = f.innermost().Next()
	}
	if open.Is("[") {
		e.qualifyConstants(open, open.Partner())
	}
}

func (e *editor) qualifyConstants(first, last syntax.Token) {
	if last.Valid() {
		for t := range first.Through(last) {
			e.qualifyConstant(t)
		}
	}
}

func (e *editor) qualifyConstant(object syntax.Token) {
	if !object.IsWord() || object.Prev().Is(".", "->", "::") {
		return
	}
	for access := object.Next(); access.Is(".", "->"); access = access.Next().Next() {
		if e.isStaticMember(access.Next().Text()) {
			e.before(object, "::rules_hip::ClassOf<decltype(")
			e.replace(access, ")>::")
			return
		}
	}
}

// isStaticMember tells whether some class has a constant, or an enumerator, of this name.
func (e *editor) isStaticMember(name string) bool {
	for t := range e.code() {
		if brace := t.Enclosing(); t.Is(name) && brace.Is("{") && brace.Opens() == syntax.Class &&
			(e.declares(t, "static") || e.declares(brace, "enum")) {
			return true
		}
	}
	return false
}
