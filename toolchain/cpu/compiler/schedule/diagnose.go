package schedule

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// checkDefined refuses what the GPU's linker would. Here the host's symbol of the same name would be taken.
func (s *scheduler) checkDefined() error {
	undefined := map[string]bool{}
	for _, g := range s.m.Globals {
		undefined[g.Name] = g.IsDeclaration()
	}
	for _, f := range s.m.Functions {
		undefined[f.Name] = f.IsDeclaration() && !strings.HasPrefix(f.Name, "@llvm.") &&
			!strings.HasPrefix(f.Name, "@rules_hip_cpu_") && primitive.Declarations[f.Name] == ""
	}
	var problems []error
	check := func(tokens ir.Tokens, user func() string) {
		for _, token := range tokens {
			if token[0] == '@' && undefined[token] {
				undefined[token] = false
				problems = append(problems, fmt.Errorf("%s: undefined device symbol %s", user(), ir.Unquote(token)))
			}
		}
	}
	for _, f := range s.m.Functions {
		for in := range f.Instructions() {
			check(in.Tokens, func() string {
				place, _ := s.place(in)
				return place
			})
		}
	}
	for _, g := range s.m.Globals {
		check(g.Tokens, func() string { return "the initialiser of " + ir.Unquote(g.Name) })
	}
	if problems != nil {
		problems = append(problems, errors.New("device code that is defined in another file needs rdc = True on the targets of both files"))
	}
	return errors.Join(problems...)
}

// lowerStops gives each Stop its place, and warns of those that stand for something unsupported. They do not
// fail the build, since a library's headers define many kernels that a program never launches.
func (s *scheduler) lowerStops() {
	for _, f := range s.m.Functions {
		f.Rewrite(func(in *ir.Instruction) []*ir.Instruction {
			if in.Callee() != primitive.Stop {
				return nil
			}
			arguments := in.Arguments()
			place, _ := s.place(in)
			if primitive.Constant(in, 0) == abi.StopReasonUnsupported {
				warning := fmt.Sprintf("%s: warning: the CPU device cannot run %s; a kernel that reaches it will fail",
					place, s.m.Text(arguments[1].Last()))
				if !slices.Contains(s.Warnings, warning) {
					s.Warnings = append(s.Warnings, warning)
				}
			}
			return []*ir.Instruction{ir.Build("call void", abi.Stop.Name, "(", ir.List(arguments), ", ptr", s.m.CString("@cpu.text", place), ")").At(in)}
		})
	}
}
