package dialect

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/dialect/syntax"
)

var oneSided = regexp.MustCompile(`^reference to __(host|device)__ function .* in __\w+__ function`)

// admitCall mends a call of a function of the other side, where nvcc would not see one.
func admitCall(e *editor, f fault) {
	callees := f.notesWith("not viable: call to __")
	if oneSided.MatchString(f.message) {
		callees = f.notesWith("declared here")
	}
	for _, note := range callees {
		name := note.function()
		toDevice := strings.Contains(note.message, "call to __device__") || strings.HasPrefix(f.message, "reference to __device__")
		if toDevice && strings.Contains(note.message, "constructor") && e.isInLaunch(f) {
			e.copyBytesOnHost()
		}
		switch {
		case !name.Valid():
		case e.declares(name, "constexpr"), toDevice && e.merged[name.Text()]:
			e.mark(name, host, device)
		// nvcc judges a device function by the device pass alone, and clang by both. So spaces may be named in one pass
		// only. What is wrong stays an error of the pass that compiles the caller.
		case toDevice == e.onDevice && e.declares(name, "__device__"):
			if !e.completeMacros(name.StatementStart(), name, map[string]bool{}) && !e.onDevice {
				e.mark(name, host, device)
			}
		// Each pass may also have a class of its own, and then the host's is for the host alone.
		case !toDevice && !e.onDevice && e.mentions("__CUDA_ARCH__"):
			e.mark(name, host, device)
		}
	}
}

// completeMacros finds the macros among some tokens that are __device__ in only some of their definitions, and makes
// them both spaces in all. It tells whether that changes any.
func (e *editor) completeMacros(first, last syntax.Token, seen map[string]bool) (changed bool) {
	hasDevice := func(name syntax.Token) bool { return e.has(name.Next(), syntax.Token{}, "__device__") }
	for t := range first.Through(last) {
		definitions := e.macros[t.Text()]
		if seen[t.Text()] || t.Is("__device__") || !e.expandsTo(t, "__device__") {
			continue
		}
		seen[t.Text()] = true
		varies := slices.ContainsFunc(definitions, func(name syntax.Token) bool { return !hasDevice(name) })
		for _, name := range definitions {
			end := name.StatementEnd()
			if !varies {
				changed = e.completeMacros(name.Next(), syntax.Token{}, seen) || changed
			} else if !strings.HasSuffix(name.Span(end), bothSpaces) && isSpecifiers(name) {
				e.after(end, bothSpaces)
				changed = true
			}
		}
	}
	return changed
}

const bothSpaces = " __attribute__((host, device))"

// isSpecifiers tells whether a macro's body is only words and attributes, so that another may follow.
func isSpecifiers(name syntax.Token) bool {
	for t := name.Next(); t.Valid(); t = t.Skip() {
		if isArguments := t.Is("(") && t.Prev().IsAttribute(); !t.IsWord() && !isArguments {
			return false
		}
	}
	return true
}

func (e *editor) isInLaunch(f fault) bool {
	return f.where(func(t syntax.Token) bool {
		t = t.Outermost()
		return e.has(t.StatementStart(), t.StatementEnd(), "<<<")
	}).Valid()
}

// copyBytesOnHost gives a plain copy for the host to each class whose copy constructor is for the device alone. A
// launch copies an argument's bytes, and the class may be a member of the argument's.
func (e *editor) copyBytesOnHost() {
	for name := range e.code() {
		if !isCopyConstructor(name) || !e.declares(name, "__device__") || e.declares(name, "__host__") || isMarked(name, host) {
			continue
		}
		start, twin := name.StatementStart(), "__attribute__((host)) "+name.Text()+"(const "+name.Text()+"&) = default; "
		if e.onDevice {
			// This pass compiles no host code, and an implicit constructor can call only one of the two.
			e.mark(name, host)
		} else if !strings.HasSuffix(string(start.File().Text[:start.Start()]), twin) {
			e.before(start, twin)
		}
	}
}

func isCopyConstructor(name syntax.Token) bool {
	open := name.Next()
	if !name.IsWord() || !open.Is("(") || !name.Enclosing().Is("{") {
		return false
	}
	ofOwnClass := open.Next().Is(name.Text()) || open.Next().Is("const") && open.Next().Next().Is(name.Text())
	reference := open.Next().Find("&")
	return ofOwnClass && reference.Valid() && !reference.Find(",").Valid() && name.Enclosing().ClassName().Is(name.Text())
}

// emitOnDemand mends a two-sided function that calls a one-sided one. Clang refuses that in every function that it
// emits for the other side, so the function at the root of the calls becomes one that is emitted only if it is used.
func emitOnDemand(e *editor, f fault) {
	root := f.remark
	if callers := f.notesWith("called by"); len(callers) > 0 {
		root = callers[len(callers)-1]
	}
	var start, name syntax.Token
	root.where(func(t syntax.Token) bool {
		start = t.FunctionStart()
		name = e.functionName(start)
		return name.Valid()
	})
	if !name.Valid() || e.declares(name, "__global__") || !e.declares(name, "__device__") && !isMarked(name, device) {
		return
	}
	requests := f.notesWith("in instantiation of")
	for _, request := range requests {
		// Only an explicit instantiation has clang emit a template's function unasked.
		statement := request.innermost().StatementStart()
		switch {
		case !statement.Is("template") || statement.Next().Is("<"):
		case statement.Next().Is("class", "struct"):
			e.mark(e.declarationInClass(name), "exclude_from_explicit_instantiation")
		default:
			e.before(statement, "extern ")
		}
	}
	inClass := start.Enclosing().Valid() && start.Enclosing().Opens() == syntax.Class
	if !inClass && !start.StartsTemplate() && !e.isInline(name) && !e.declares(name, "static") {
		e.before(start.AfterTemplateHeads(), "inline ")
	}
}

func (e *editor) isInline(name syntax.Token) bool {
	return slices.ContainsFunc([]string{"inline", "__inline__", "__forceinline__", "constexpr"}, func(word string) bool { return e.declares(name, word) })
}

// functionName returns the name in the definition that starts with a token.
func (e *editor) functionName(start syntax.Token) syntax.Token {
	for t := start.AfterTemplateHeads(); t.Valid() && !t.Is("{", ";", "="); t = t.Skip() {
		if t.Is("<") {
			if t = t.ClosingAngle(); t.Next().Is("(") {
				return t.OpeningAngle().Prev()
			}
		} else if t.Is("operator") || t.IsWord() && t.Next().Is("(") && !t.IsAttribute() && e.macros[t.Text()] == nil {
			return t
		}
	}
	return syntax.Token{}
}

// declarationInClass returns the name that a member has inside its class, given the one in its definition.
func (e *editor) declarationInClass(name syntax.Token) syntax.Token {
	if !name.Prev().Is("::") {
		return name
	}
	class := name.Prev().Prev()
	if class.Is(">", ">>") {
		class = class.OpeningAngle().Prev()
	}
	for t := range e.code() {
		if t.Is(name.Text()) && t.Enclosing().Is("{") && t.Enclosing().ClassName().Is(class.Text()) &&
			!isDefinition(t) && !isMarked(t, "exclude_from_explicit_instantiation") {
			return t
		}
	}
	return syntax.Token{}
}
