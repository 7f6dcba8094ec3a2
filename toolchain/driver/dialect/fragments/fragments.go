// Package fragments tells whether a source can see how nvcuda::wmma spreads a matrix over the lanes of a warp.
//
// CUDA leaves that open, but programs count on NVIDIA's layout, so mma.h has it, at the cost of shuffles in each
// product. Most programs only load, multiply, scale and store. Those may have the layout of the GPU's matrix cores.
// Any doubt counts against that.
package fragments

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
)

// AnyLayout is the macro with which mma.h takes the layout of the matrix cores.
const AnyLayout = "RULES_HIP_MATRIX_ANY_LAYOUT"

var (
	// The types of mma.h whose one member is a fragment's x.
	sumsType  = regexp.MustCompile(`^%"struct\.rules_hip::matrix::Sums(\.\d+)?"$`)
	otherType = regexp.MustCompile(`^%"struct\.rules_hip::matrix::Elements(\.\d+)?"$`)
	// The functions of mma.h.
	ours = regexp.MustCompile(`^@_ZNK?(6nvcuda4wmma|9rules_hip6matrix)`)
	// Those of them that a whole warp must call.
	ofWholeWarp = regexp.MustCompile(`^@_ZN6nvcuda4wmma\d+\w+?_syncI`)
)

// MayMove reports whether a module has fragments with NVIDIA's layout, and would compute the same with any other.
// No pass has run on the module.
func MayMove(m *ir.Module, target pass.Target) bool {
	// Relocatable code shares functions, and so fragments, with units that are compiled apart.
	if target.Relocatable || target.Defines(AnyLayout) ||
		!slices.ContainsFunc(m.Functions, func(f *ir.Function) bool { return ofWholeWarp.MatchString(f.Name) }) {
		return false
	}
	functions := make(map[string]*ir.Function, len(m.Functions))
	for _, f := range m.Functions {
		functions[f.Name] = f
	}
	if areReinterpreted(m, functions) {
		return false
	}
	calls := m.CallGraph()
	p := &program{functions, calls, calls.Reaching(differsByLane), map[*ir.Function]*body{}}
	return !slices.ContainsFunc(m.Functions, func(f *ir.Function) bool {
		return !ours.MatchString(f.Name) && (f.Contains(takesElements) || f.Contains(fills)) && !p.body(f).treatsElementsAlike()
	})
}

func fills(in *ir.Instruction) bool {
	return strings.HasPrefix(in.Callee(), "@_ZN6nvcuda4wmma13fill_fragmentI")
}

// takesElements reports whether an instruction is the `.x` of a fragment.
func takesElements(in *ir.Instruction) bool {
	return in.Op() == "getelementptr" && isElements(in.Operands()[0].Type()[0])
}

func isElements(typ string) bool { return sumsType.MatchString(typ) || otherType.MatchString(typ) }

var originsOfDifference = []string{"@llvm.amdgcn.workitem.", "@llvm.amdgcn.mbcnt.", "asm", "%"}

// differsByLane reports whether an instruction can give lanes different results for the same operands.
func differsByLane(in *ir.Instruction) bool {
	return in.Op() == "atomicrmw" || in.Op() == "cmpxchg" || in.Tokens.Has("@threadIdx") ||
		slices.ContainsFunc(originsOfDifference, func(start string) bool { return strings.HasPrefix(in.Callee(), start) })
}
