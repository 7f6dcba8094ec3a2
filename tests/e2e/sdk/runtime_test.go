package sdk_test

import (
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/e2e/workspace"
	"github.com/rules-hip/rules_hip/toolchain/resolver/gpus"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
)

// withRuntime is ROCm 6 with a HIP runtime of that series that loads on this machine.
func (f *fixture) withRuntime(t *testing.T) sdktest.Tree {
	t.Helper()
	return sdktest.Join(asAMDPackages(t, f.rocm6), linksTo(t, filepath.Join(workspace.Provide(t, "hip-runtime"), "lib")).Under("lib"))
}

func (f *fixture) testRunTimeFiles(t *testing.T) {
	root := f.folder(t, "rocm", sdktest.Join(f.withRuntime(t).Without("lib/libhipblas"), sdktest.Tree{
		"lib/rocblas/library/gfx90a.dat": "kernels of rocBLAS",
	}))
	for _, arguments := range [][]string{
		{"-o", "librocblas.so.5", "-Wl,-soname,librocblas.so.5", f.Path("app/rocblas.c"), "-ldl"},
		{"-o", "libhipblas.so", "-Wl,-soname,libhipblas.so.3,-rpath,$ORIGIN", f.Path("app/hipblas.c"), "librocblas.so.5"},
	} {
		command := exec.Command("cc", append([]string{"-shared", "-fPIC"}, arguments...)...)
		command.Dir = filepath.Join(root, "lib")
		output, err := command.CombinedOutput()
		require.NoError(t, err, string(output))
	}
	f.setROCmPath(root)
	assert.Regexp(t, `blas_test .*PASSED`, f.Bazel(t, "test", "//app:blas_test").Output())
}

func (f *fixture) testRealRuntime(t *testing.T) {
	f.setROCmPath(f.folder(t, "rocm", f.withRuntime(t)))
	// A host that does have a GPU must give the same answer.
	unhidden := slices.Clone(f.Env)
	f.Env = append(f.Env, "ROCR_VISIBLE_DEVICES=-1")
	output := f.Bazel(t, "run", "//app:devices").Stdout
	assert.Contains(t, output, "count: hipErrorNoDevice\nlaunch: hipError")
	assert.Regexp(t, `devices_test .*SKIPPED`, f.Try(t, "test", "//app:devices_test").Output())
	assert.Contains(t, f.Fail(t, "test", "//app:devices_test", "--@rules_hip//rules:gpu_tests=always").Output(), "The GPU driver cannot be used")

	// The runner believes in these GPUs, though the runtime does not.
	machine := f.folder(t, "machine", sdktest.Machine(sdktest.GFX1036, sdktest.GFX942))
	f.Env = append(unhidden, gpus.SystemVariable+"="+machine)
	f.buildProgram(t, []string{"gfx1036", "gfx942"})
	assert.Contains(t, f.Fail(t, "build", "--nobuild", "//app:devices", "--@rules_hip//rules:archs=gfx924").Output(), `Did you mean "gfx942"?`)
	output = f.Bazel(t, "test", "//app:devices_test", "--@rules_hip//rules:archs=gfx942", "--test_output=all",
		"--sandbox_writable_path="+machine).Output()
	assert.Contains(t, output, "running on GPU 1 (gfx942)")
	assert.Contains(t, output, "count: hip")
}
