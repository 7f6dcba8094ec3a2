package sdk

import "fmt"

// Problem is a fault of an installation and the one thing to do about it.
type Problem struct {
	What string `json:"what"`
	Fix  string `json:"fix"`
}

func (p Problem) String() string { return p.What + "\n" + p.Fix }

const (
	// The device properties of HIP 5 lack fields that CUDA's have.
	oldestHIP = 6
	// Clang 22 no longer defines __AMDGCN_WAVEFRONT_SIZE, and HIP 7 no longer reads it.
	firstClangWithoutWaveMacro = 22
	firstHIPWithoutWaveMacro   = 7

	chooseClang = "install it, or name it in HIP_CLANG_PATH or in rocm.local's clang attribute."
)

func findMismatches(hip Version, compiler Compiler, libs DeviceLibs) []Problem {
	if hip.Major < oldestHIP {
		return []Problem{{
			What: fmt.Sprintf("This is HIP %s, and rules_hip needs %d.0 or later.", hip, oldestHIP),
			Fix:  "Install a later ROCm, or choose one in MODULE.bazel with rocm.local or rocm.archive.",
		}}
	}
	var problems []Problem
	if libs.ClangMajor > compiler.Major {
		problems = append(problems, Problem{
			What: fmt.Sprintf("The compiler, %s, is clang %d, but the device libraries in %s were made by clang %d. "+
				"An older clang cannot read them, or leaves __oclc_ABI_version undefined.",
				compiler.Clang, compiler.Major, libs.Dir, libs.ClangMajor),
			Fix: fmt.Sprintf("Use clang %d: %s", libs.ClangMajor, chooseClang),
		})
	}
	if hip.Major < firstHIPWithoutWaveMacro && compiler.Major >= firstClangWithoutWaveMacro {
		problems = append(problems, Problem{
			What: fmt.Sprintf("The compiler, %s, is clang %d, but the headers of HIP %s need __AMDGCN_WAVEFRONT_SIZE, "+
				"which it does not define. rocPRIM would take every GPU to have 64 lanes, and give wrong results.",
				compiler.Clang, compiler.Major, hip),
			Fix: fmt.Sprintf("Use the clang that came with this ROCm, which is older than %d: %s", firstClangWithoutWaveMacro, chooseClang),
		})
	}
	return problems
}
