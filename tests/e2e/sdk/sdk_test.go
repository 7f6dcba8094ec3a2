// Package sdk_test runs real Bazel on the real SDK, laid out and named in each way that users have it.
package sdk_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/e2e/workspace"
	"github.com/rules-hip/rules_hip/toolchain/driver/bundle"
	"github.com/rules-hip/rules_hip/toolchain/resolver/diagnosis"
	"github.com/rules-hip/rules_hip/toolchain/resolver/gpus"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdk"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
)

const rulesCC = `bazel_dep(name = "rules_cc", version = "0.2.14")` + "\n"

// fixture is one workspace that all the tests go through in turn, since starting Bazel is slow.
type fixture struct {
	*workspace.Workspace
	rocm7, rocm6 *sdk.SDK
	// system is the root of the made-up machine that Bazel is shown.
	system string
}

func TestSDKs(t *testing.T) {
	f := &fixture{Workspace: workspace.New(t), rocm7: provided(t, "rocm"), rocm6: provided(t, "rocm6")}
	f.Copy(t, "testdata", "app")
	f.Write(t, "app/BUILD.bazel", f.Read(t, "app/BUILD.in"))
	f.Write(t, "app/gcc/lib/gcc/x86_64-linux-gnu/99/crtbegin.o", "")
	// bazelw's own SDK would hide a failure to find the one under test.
	f.Write(t, ".bazelrc", f.Read(t, ".bazelrc")+"\nbuild --repo_env="+sdk.FallbackVariable+"=\n")

	for _, test := range []struct {
		name string
		run  func(*testing.T)
	}{
		{"absent, installed behind a symlink, and removed", f.testInstalling},
		{"under a path with spaces", f.testSpaces},
		{"changed in place", f.testChanges},
		{"with libraries missing", f.testMissingLibraries},
		{"with a mismatched compiler", f.testMismatches},
		{"beside a GCC with no C++ headers", f.testBareGCC},
		{"chosen by a setting", f.testTargetSettings},
		{"as an archive", f.testArchive},
		{"with what its libraries load", f.testRunTimeFiles},
		{"with a real runtime", f.testRealRuntime},
	} {
		t.Run(test.name, func(t *testing.T) {
			f.system = f.folder(t, "system", sdktest.Tree{"etc/hostname": ""})
			f.Env = []string{gpus.SystemVariable + "=" + f.system}
			f.WriteModule(t, rulesCC)
			test.run(t)
		})
	}
}

// folder writes a tree beside the workspace, for the length of a test.
func (f *fixture) folder(t *testing.T, name string, tree sdktest.Tree) string {
	t.Helper()
	root := f.Path("../" + name)
	t.Cleanup(func() { assert.NoError(t, os.RemoveAll(root)) })
	return tree.WriteTo(t, root)
}

func (f *fixture) setROCmPath(root string) { f.Env = append(f.Env, "ROCM_PATH="+root) }

func (f *fixture) writeTags(t *testing.T, format string, values ...any) {
	t.Helper()
	f.WriteModule(t, rulesCC+`rocm = use_extension("@rules_hip//rules:extensions.bzl", "rocm")`+"\n"+fmt.Sprintf(format, values...))
}

// buildProgram builds a program with one kernel, checks which architectures it holds, and returns the first's code.
func (f *fixture) buildProgram(t *testing.T, archs []string, flags ...string) []byte {
	t.Helper()
	f.Bazel(t, append([]string{"build", "//app:devices"}, flags...)...)
	entries, err := bundle.ReadFile(f.Path("bazel-bin/app/devices"))
	require.NoError(t, err)
	require.Equal(t, archs, bundle.TargetIDs(entries))
	return entries[0].Code
}

var fallback = []string{"gfx90a"}

func (f *fixture) doctor(t *testing.T, flags ...string) (report diagnosis.Report, healthy bool) {
	t.Helper()
	result := f.Try(t, append(append([]string{"run"}, flags...), "@rules_hip//toolchain:doctor", "--", "--json")...)
	require.NoError(t, json.Unmarshal([]byte(result.Stdout), &report), result.Output())
	return report, result.ExitCode == 0
}

func (f *fixture) testInstalling(t *testing.T) {
	f.Bazel(t, "build", "//app:plain")
	output := f.Fail(t, "build", "//app:devices").Output()
	assert.Contains(t, output, filepath.Join(f.system, "opt/rocm")+": it does not exist")
	assert.Contains(t, output, "set ROCM_PATH")
	assert.NotContains(t, output, "Traceback")

	sdktest.Join(asAMDPackages(t, f.rocm7).Under("opt/rocm-7.2.4"), sdktest.Tree{"opt/rocm": sdktest.Link("rocm-7.2.4")}).WriteTo(t, f.system)
	f.buildProgram(t, fallback)

	require.NoError(t, os.RemoveAll(filepath.Join(f.system, "opt")))
	assert.Contains(t, f.Fail(t, "build", "//app:devices").Output(), "No usable ROCm SDK")
}

func (f *fixture) testSpaces(t *testing.T) {
	f.setROCmPath(f.rocm7.Root)
	want := f.buildProgram(t, fallback)

	root := f.folder(t, "Program Files (x86)/ROCm 7", asTheRock(t, f.rocm7))
	f.setROCmPath(root)
	assert.NotContains(t, f.Bazel(t, "aquery", "deps(//app:devices)").Stdout, "Program Files")
	// No cache has this text, so the compiler there really runs.
	f.Write(t, "app/kernel.hip", f.Read(t, "app/kernel.hip")+"// "+f.Dir+"\n")
	assert.Equal(t, want, f.buildProgram(t, fallback))

	report, _ := f.doctor(t)
	assert.Equal(t, root, report.Root)
	assert.Equal(t, "7.99.0", report.Version)
	assert.Equal(t, filepath.Join(root, "lib/llvm/amdgcn/bitcode"), report.DeviceLibs)
}

func (f *fixture) testChanges(t *testing.T) {
	root := f.folder(t, "rocm", asAMDPackages(t, f.rocm7))
	f.setROCmPath(root)
	actions := func() string { return f.Bazel(t, "aquery", "//app:kernel").Stdout }
	assert.Contains(t, actions(), "--hip-version="+f.rocm7.HIP.String())

	sdktest.Join(sdktest.HIP(7, 77, "lib").Without("lib"), sdktest.Tree{"include/hip/added.h": ""}).WriteTo(t, root)
	changed := actions()
	assert.Contains(t, changed, "--hip-version=7.77.1")
	assert.Contains(t, changed, "include/hip/added.h")
}

func (f *fixture) testMissingLibraries(t *testing.T) {
	whole := asAMDPackages(t, f.rocm7)
	root := f.folder(t, "rocm", whole.Without("include/hipfft", "lib/libhipfft", "lib/libhipblas"))
	f.setROCmPath(root)
	f.buildProgram(t, fallback)
	assert.Contains(t, f.Fail(t, "build", "//app:fft").Output(), "lacks the headers of hipFFT")
	assert.Contains(t, f.Fail(t, "build", "//app:blas_test.bin").Output(), "lacks the library of hipBLAS")

	whole.WriteTo(t, root)
	f.Bazel(t, "build", "//app:fft")
}

func (f *fixture) testMismatches(t *testing.T) {
	f.writeTags(t, "rocm.local(path = %q, clang = %q)", f.rocm7.Root, f.rocm6.Compiler.Clang)
	fix := fmt.Sprintf("Use clang %d", f.rocm7.Compiler.Major)
	assert.Contains(t, f.Fail(t, "build", "//app:devices").Output(), fix)
	report, healthy := f.doctor(t)
	assert.False(t, healthy)
	assert.Contains(t, fmt.Sprint(report.Problems), fix)

	f.WriteModule(t, rulesCC)
	f.setROCmPath(f.rocm6.Root)
	f.Env = append(f.Env, "HIP_CLANG_PATH="+filepath.Dir(f.rocm7.Compiler.Clang))
	assert.Contains(t, f.Fail(t, "build", "//app:devices").Output(), "__AMDGCN_WAVEFRONT_SIZE")
}

func (f *fixture) testBareGCC(t *testing.T) {
	f.setROCmPath(f.rocm7.Root)
	f.Bazel(t, "build", "//app:bare_gcc")
}

func (f *fixture) testTargetSettings(t *testing.T) {
	f.folder(t, "rocm", asAMDPackages(t, f.rocm7))
	f.writeTags(t, "rocm.local(path = \"../rocm\")\nrocm.local(path = %q, target_settings = [\"//app:other_sdk\"])", f.rocm6.Root)
	f.setROCmPath("/is/not/read")
	assert.Contains(t, f.Bazel(t, "aquery", "//app:kernel").Stdout, "--hip-version="+f.rocm7.HIP.String())
	assert.Contains(t, f.Bazel(t, "aquery", "//app:kernel", "--define=sdk=other").Stdout, "--hip-version="+f.rocm6.HIP.String())
}

func (f *fixture) testArchive(t *testing.T) {
	const tag = "rocm.archive(urls = [\"file://%s\"], sha256 = %q, strip_prefix = \"rocm\"%s)\n"
	// Bazel would keep a copy of the archive in the user's cache.
	const noCopy = "--repository_cache="
	root := f.folder(t, "rocm", asTheRock(t, f.rocm7))
	archive := filepath.Join(f.system, "rocm.tar")
	hash := pack(t, root, "rocm", archive)
	wrong := fmt.Sprintf("%064d", 0)

	f.writeTags(t, tag, archive, wrong, "")
	f.Bazel(t, "build", "//app:plain")
	assert.Contains(t, f.Fail(t, "build", "//app:devices", noCopy).Output(), "Checksum was "+hash+" but wanted "+wrong)

	// Another platform's archive is never fetched.
	f.writeTags(t, tag+tag, "/no/such.tar", wrong, `, os = "windows"`, archive, hash, "")
	f.buildProgram(t, fallback, noCopy, "--sandbox_block_path="+f.rocm7.Root)
}
