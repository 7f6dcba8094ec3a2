// Package backend works round faults in LLVM's back end for AMD's GPUs. branches.go and traps.go say which.
//
// The back end itself makes the code that meets them, so it is asked to show what the faulty passes are given. Seldom
// is any of that exposed. Then the back end runs again in two halves, and the code is made safe between them.
package backend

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
	// Processor is the GPU, such as gfx90a.
	Processor string
	// Whole starts from the input, and Rest from other IR, which it does not optimise.
	Whole func(output string, options ...string) (clang.Result, error)
	Rest  func(ir, output string, options ...string) (clang.Result, error)
}

// Run writes the output, and reports whether Rest did. It makes other files beside that.
func (b BackEnd) Run(output string) (result clang.Result, byRest bool, err error) {
	result, crash := b.Whole(output, show)
	if exposed, err := b.isExposed(result, output+".trial"); err != nil || !exposed {
		return result, false, errors.Join(crash, err)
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
		if spellsTrapsOut(b.Processor) {
			padTraps(f)
		}
	}
	if again, err := b.Rest(module.String(), output, resume); err != nil || again.Failed || result.Failed {
		return again, true, err
	}
	return result, true, nil
}

// isExposed tells whether a whole run has met a fault. It may write to a path.
func (b BackEnd) isExposed(result clang.Result, path string) (bool, error) {
	hoistable := false
	for _, text := range result.Shown {
		f := read(text)
		if spellsTrapsOut(b.Processor) && len(earlyTraps(f)) > 0 {
			return true, nil
		}
		if !result.Failed {
			exposed, irreducible := examine(f)
			if hoistable = hoistable || exposed; irreducible {
				return true, nil
			}
		}
	}
	if !hoistable {
		return false, nil
	}
	return b.hoists(path)
}

// read takes a function as LLVM shows it, without its module. By now there are no switches, so each instruction has
// one line.
func read(text string) *ir.Function {
	f := &ir.Function{}
	for line := range strings.Lines(text) {
		tokens, _ := ir.Lex(strings.TrimSuffix(line, "\n"))
		switch {
		case len(tokens) == 0 || tokens[0] == "}":
		case tokens[0] == "define":
			f.Blocks = append(f.Blocks, &ir.Block{})
		case line[0] != ' ':
			if len(f.Blocks[0].Instructions) == 0 {
				f.Blocks = nil
			}
			f.Blocks = append(f.Blocks, &ir.Block{Label: "%" + strings.TrimSuffix(tokens[0], ":")})
		default:
			f.Blocks[len(f.Blocks)-1].Add(tokens)
		}
	}
	return f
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
