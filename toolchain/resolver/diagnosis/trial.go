package diagnosis

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/catalog/arch"
	"github.com/rules-hip/rules_hip/toolchain/driver/bundle"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdk"
)

// trialKernel needs HIP's headers, the C++ library's, and both of the main device libraries.
const trialKernel = `#include <hip/hip_runtime.h>
#include <cmath>
__global__ void trial(float* x) { x[threadIdx.x] = sinf(x[threadIdx.x]); }
`

// symptoms explain a failed trial by the compiler's words. The first that matches is taken.
var symptoms = []struct {
	pattern *regexp.Regexp
	fix     string
}{
	{
		regexp.MustCompile(`'(cmath|cstdlib|cstddef)' file not found|find standard C\+\+ header`),
		"The host's C++ compiler has no standard library headers. Install g++, or set CC to a compiler that has them.",
	},
	{
		regexp.MustCompile(`invalid target ID|unsupported HIP gpu architecture|cannot find ROCm device library for`),
		"This SDK is older than that GPU. Install a later ROCm.",
	},
	{
		regexp.MustCompile(`__oclc_ABI_version|Producer: 'LLVM|[Uu]nknown attribute kind|cannot find ROCm device library`),
		"The compiler and the device libraries are from different releases. Use a pair from one ROCm.",
	},
}

func explain(output string) string {
	for _, symptom := range symptoms {
		if symptom.pattern.MatchString(output) {
			return symptom.fix
		}
	}
	return "Install the SDK again, or choose another."
}

// examineCompiler tells whether the compiler runs.
func (r *Report) examineCompiler(found *sdk.SDK) bool {
	output, err := exec.Command(found.Compiler.Real, "--version").CombinedOutput()
	if err != nil {
		r.fail(fmt.Sprintf("The compiler, %s, does not run (%v): %s", found.Compiler.Clang, err, firstLines(string(output))),
			"Use an SDK that was made for this system.")
		return false
	}
	r.ClangVersion, _, _ = strings.Cut(strings.ReplaceAll(string(output), "\r", ""), "\n")
	return true
}

func (r *Report) compileTrial(found *sdk.SDK, archs []string, getenv func(string) string) {
	if len(archs) == 0 {
		archs = []string{arch.Default()}
	}
	flags := slices.Concat([]string{
		"--no-default-config", "-x", "hip", "-std=c++17", "-O2", "-c", "--cuda-device-only",
		"--rocm-path=" + found.Root, "--hip-version=" + found.HIP.String(), "--rocm-device-lib-path=" + found.DeviceLibs.Dir,
		"-idirafter", found.Include,
	}, standardLibraryFlags(cmp.Or(getenv("CC"), "gcc")))
	for _, name := range archs {
		if err := compile(found.Compiler.Real, flags, name); err != nil {
			r.fail(fmt.Sprintf("A trial kernel does not compile for %s:\n%s", name, firstLines(err.Error())), explain(err.Error()))
		} else {
			r.Compiled = append(r.Compiled, name)
		}
	}
}

// standardLibraryFlags give clang the C++ library of the host's compiler, as the rules do. Left alone it
// takes that of the newest GCC, which is often installed without one.
func standardLibraryFlags(compiler string) []string {
	// If there is no such compiler, clang's own choice stands.
	output, _ := exec.Command(compiler, "-E", "-v", "-x", "c++", "-").CombinedOutput()
	var flags []string
	for line := range strings.Lines(string(output)) {
		if folder := strings.TrimSpace(line); strings.HasPrefix(line, " /") && strings.Contains(folder+"/", "/c++/") {
			flags = append(flags, "-stdlib++-isystem"+folder)
		}
	}
	return flags
}

func compile(clang string, flags []string, processor string) error {
	folder, err := os.MkdirTemp("", "doctor")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if err := os.WriteFile(filepath.Join(folder, "trial.hip"), []byte(trialKernel), 0o600); err != nil {
		return err
	}
	command := exec.Command(clang, slices.Concat(flags, []string{"--offload-arch=" + processor, "--no-gpu-bundle-output", "trial.hip", "-o", "trial.out"})...)
	command.Dir = folder
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s%w", output, err)
	}
	entries, err := bundle.ReadFile(filepath.Join(folder, "trial.out"))
	if built := bundle.TargetIDs(entries); err == nil && !slices.Equal(built, []string{processor}) {
		return fmt.Errorf("the compiler wrote code for %v", built)
	}
	return err
}

// firstLines keeps a compiler's first errors, without the chains of includes that lead to them.
func firstLines(output string) string {
	const most = 4
	lines := slices.DeleteFunc(strings.Split(strings.TrimSpace(output), "\n"), func(line string) bool {
		return strings.HasPrefix(line, "In file included from")
	})
	return strings.Join(lines[:min(most, len(lines))], "\n")
}
