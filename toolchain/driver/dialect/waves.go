package dialect

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/dialect/syntax"
)

// A CUDA source may have branches for AMD's compiler that count on warps of 64 lanes. Among warps of 32 they would
// compile, and be wrong.

var (
	amdMacro  = regexp.MustCompile(`^__(HIP|HIPCC|HIP_PLATFORM_AMD|AMDGCN|GFX9|gfx9\w+)__$`)
	amdHint   = regexp.MustCompile(`__(HIP|AMDGCN|GFX9|gfx9)`)
	warpName  = regexp.MustCompile(`(?i)warp_?(size|width|threads)|threads_?per_?warp`)
	crossLane = regexp.MustCompile(`^__(shfl|ballot)`)
	wideLanes = regexp.MustCompile(`^6[34][uU]?$`)
	ownWay    = regexp.MustCompile(`^(__builtin_amdgcn|_*asm)`)
)

// A conditional is the directives from an #if through its #endif, with those of inner ones.
type conditional []syntax.Token

// keepWarpsNarrow takes CUDA's branch where that is one of two ways to write some statements. A warp's size that is
// defined as 64 becomes an error, since host files would still see it so.
func keepWarpsNarrow(e *editor) {
	if e.isNative {
		return
	}
	for _, file := range e.files {
		if bytes.Contains(file.Text, []byte("ROCPRIM_")) || !amdHint.Match(file.Text) {
			continue
		}
		var open []int
		for i, directive := range file.Directives {
			switch last := len(open) - 1; {
			case directive.Is("if", "ifdef", "ifndef"):
				open = append(open, i)
			case directive.Is("endif") && last >= 0:
				e.narrow(conditional(file.Directives[open[last] : i+1]))
				open = open[:last]
			}
		}
	}
}

func (e *editor) narrow(c conditional) {
	tests := c.amdMacros()
	if len(tests) == 0 {
		return
	}
	code := c.code()
	for _, t := range slices.Concat(code, c.macroBodies()) {
		name := t.Prev()
		if name.Is("=", "(", "{") {
			name = name.Prev()
		}
		if t.Is("64", "64u", "64U") && warpName.MatchString(name.Text()) && !t.FunctionStart().Valid() {
			e.replace(t, "RULES_HIP_WARP_OF_64")
		}
	}
	has := func(word *regexp.Regexp) bool {
		return slices.ContainsFunc(code, func(t syntax.Token) bool { return word.MatchString(t.Text()) })
	}
	if c.has("else") && !c.has("define") && has(wideLanes) && (has(crossLane) || has(warpName)) && !has(ownWay) && code[0].FunctionStart().Valid() {
		for _, t := range tests {
			e.replace(t, "RULES_HIP_UNDEFINED")
		}
	}
}

func (c conditional) has(name string) bool {
	return slices.ContainsFunc(c, func(directive syntax.Token) bool { return directive.Is(name) })
}

// amdMacros returns those that its own conditions test.
func (c conditional) amdMacros() (macros []syntax.Token) {
	depth := 0
	for _, directive := range c {
		if directive.Is("if", "ifdef", "ifndef") {
			depth++
		} else if directive.Is("endif") {
			depth--
		}
		for t := range directive.Onward() {
			if depth != 1 || !directive.Is("if", "ifdef", "ifndef", "elif") {
				break
			} else if amdMacro.MatchString(t.Text()) {
				macros = append(macros, t)
			}
		}
	}
	return macros
}

func (c conditional) code() (tokens []syntax.Token) {
	for t := range c[0].File().After(c[0].Start()).Onward() {
		if t.Start() > c[len(c)-1].Start() {
			break
		}
		tokens = append(tokens, t)
	}
	return tokens
}

func (c conditional) macroBodies() (tokens []syntax.Token) {
	for _, directive := range c {
		if _, body := syntax.Macro(directive); body.Valid() {
			tokens = slices.AppendSeq(tokens, body.Onward())
		}
	}
	return tokens
}
