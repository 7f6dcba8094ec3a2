// Package structurizer works round two faults in the passes of LLVM's back end that give branches the GPU's form.
//
// LLVM 22, and some of AMD's earlier builds, hoist an instruction that costs nothing, such as a negation, out of an
// else block. Unless the branch is a plain if and else, its value can then reach the wrong ways. No option turns this
// off: -structurizecfg-skip-uniform-regions only keeps uniform branches from it. The other fault loses entries of
// phis when it gives a loop of several entries a single one.
//
// The back end itself makes such instructions and loops, so it is asked to show what those passes are given. Seldom
// is any of that exposed. Then the back end runs again in two halves, and between them gets empty blocks on the edges
// at risk, which neither fault touches.
package structurizer

import (
	"errors"
	"os"
	"regexp"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/clang"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

const (
	// This is the last pass before the faulty ones that clang knows by name.
	lastOfFirstHalf = "amdgpu-unify-divergent-exit-nodes"
	show            = "-print-after=" + lastOfFirstHalf
	resume          = "-start-after=" + lastOfFirstHalf

	// Stop is the option that ends the first half.
	Stop = "-stop-after=" + lastOfFirstHalf
)

// A BackEnd makes machine code. Both functions pass options on to LLVM, and write IR if one of those stops it early.
type BackEnd struct {
	// Whole starts from the input, and Rest from other IR, which it does not optimise.
	Whole func(output string, options ...string) (clang.Result, error)
	Rest  func(ir, output string, options ...string) (clang.Result, error)
}

// Run writes the output, and reports whether Rest did. It makes other files beside that.
func (b BackEnd) Run(output string) (result clang.Result, byRest bool, err error) {
	result, err = b.Whole(output, show)
	if err != nil || result.Failed {
		return result, false, err
	}
	exposed, irreducible := examine(result.Shown)
	if exposed && !irreducible {
		exposed, err = b.hoists(output + ".trial")
	}
	if err != nil || !exposed && !irreducible {
		return result, false, err
	}
	text, err := stopped(output+".half", func(path string) (clang.Result, error) { return b.Whole(path, Stop) })
	if err != nil {
		return result, false, err
	}
	module, err := ir.Parse(text)
	if err != nil {
		return result, false, err
	}
	for _, f := range module.Functions {
		shield(module, f)
	}
	if again, err := b.Rest(module.String(), output, resume); err != nil || again.Failed {
		return again, true, err
	}
	return result, true, nil
}

// stopped returns the IR of a back end that is stopped early. It is the first document of a YAML file.
func stopped(path string, write func(string) (clang.Result, error)) (string, error) {
	if result, err := write(path); err != nil || result.Failed {
		return "", errors.Join(err, errors.New(result.Messages))
	}
	yaml, err := os.ReadFile(path)
	text, _, _ := strings.Cut(strings.ReplaceAll(string(yaml), "\r\n", "\n"), "\n...\n")
	return strings.ReplaceAll(strings.TrimPrefix(text, "--- |"), "\n  ", "\n"), err
}

const trial = `target triple = "amdgcn-amd-amdhsa"
define float @trial(i1 %a, i1 %b, float %x) {
entry:
  br i1 %a, label %inner, label %first
inner:
  br i1 %b, label %else, label %second
first:
  br label %end
second:
  br label %end
else:
  %negated = fneg float %x
  br label %end
end:
  %result = phi float [ 1.0, %first ], [ 2.0, %second ], [ %negated, %else ]
  ret float %result
}
`

// hoists tries the compiler, since AMD's builds take LLVM's changes out of turn.
func (b BackEnd) hoists(path string) (bool, error) {
	text, err := stopped(path, func(path string) (clang.Result, error) {
		return b.Rest(trial, path, resume, "-stop-before=amdgpu-annotate-uniform")
	})
	return !regexp.MustCompile(`(?m)^else:.*\n *%negated = `).MatchString(text), err
}
