package dialect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/dialect/syntax"
)

// trapHostCall mends a call of a host function that a kernel reaches through two-sided functions, and only under
// a condition of theirs. nvcc warns, and the program works as long as that branch is not taken. The function
// gets a twin for the device, which says its name and ends the kernel.
func trapHostCall(e *editor, f fault) {
	callers, callees := f.notesWith("called by"), f.notesWith("declared here")
	if !e.onDevice || len(callers) == 0 || len(callees) == 0 {
		return
	}
	// The last call is the kernel's own, where nearly everything is under a condition.
	calls := append([]remark{f.remark}, callers[:len(callers)-1]...)
	if !slices.ContainsFunc(calls, func(call remark) bool { return call.where(isConditional).Valid() }) {
		return
	}
	name := e.declarationInClass(callees[0].function())
	declaration := e.redeclaration(name)
	if declaration == "" {
		return
	}
	twin := fmt.Sprintf(`%s { ::printf("%%s:%%d: device code has called the host function %s.\n", __FILE__, __LINE__); __builtin_trap(); } `,
		declaration, name.Text())
	if start := name.StatementStart(); !strings.HasSuffix(string(name.File().Text[:start.Start()]), twin) {
		e.before(start, twin)
		e.require("-Wno-" + overloadWarning)
	}
}

// isConditional tells whether a token is in a branch or a loop of its function.
func isConditional(t syntax.Token) bool {
	for ; t.Valid(); t = t.Outermost().Enclosing() {
		t = t.Outermost()
		start := t.StatementStart()
		if start.Is("if", "else", "for", "while", "switch") || start.Find("?", ";", "{").Is("?") {
			return true
		}
	}
	return false
}

// redeclaration returns a function's declaration as one for the device, on one line and with no body. It
// returns "" if such a twin would not stand in for the function.
func (e *editor) redeclaration(name syntax.Token) string {
	end := name.Find("{", ";", ":", "=")
	if !name.Valid() || name.InDirective() || !end.Is("{", ";") || name.Prev().Is("~") {
		return ""
	}
	start := name.StatementStart()
	if slices.ContainsFunc([]string{"virtual", "override", "final", "friend", "auto"}, func(word string) bool { return e.has(start, end, word) }) {
		return ""
	}
	var words []string
	for t := range start.Through(end.Prev()) {
		if t == start.AfterTemplateHeads() {
			words = append(words, "__attribute__((device))")
			if !e.isInline(name) {
				words = append(words, "inline")
			}
		}
		if !e.expandsTo(t, "__host__") {
			words = append(words, t.Text())
		}
	}
	return strings.Join(words, " ")
}
