package windows_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/e2e/workspace"
	"github.com/rules-hip/rules_hip/toolchain/driver/bundle"
	"github.com/rules-hip/rules_hip/toolchain/resolver/loader"
)

const (
	sysrootSetting = "--repo_env=RULES_HIP_WINDOWS_SYSROOT="
	rocmSetting    = "--repo_env=RULES_HIP_WINDOWS_ROCM="
)

var archs = []string{"gfx1100", "gfx1151"}

// project is testdata/project in a user's workspace, which names the stand-ins as it would the real files.
type project struct {
	*workspace.Workspace
	standIns string
}

// build returns the command line that builds for Windows. Later arguments override the settings.
func (p project) build(args ...string) []string {
	return append([]string{
		"build", "--config=windows", "--@rules_hip//rules:archs=" + strings.Join(archs, ","),
		sysrootSetting + filepath.Join(p.standIns, "microsoft"), rocmSetting + filepath.Join(p.standIns, "rocm"),
	}, args...)
}

func (p project) output(name string) string { return p.Path("bazel-bin/" + name) }

func TestCrossBuild(t *testing.T) {
	p := project{workspace.New(t), workspace.Provide(t, "windows-stand-ins")}
	p.WriteModule(t, `bazel_dep(name = "rules_cc", version = "0.2.14")`)
	p.Copy(t, "testdata/project", ".")
	for _, folder := range []string{"app", "plugin", "refused"} {
		require.NoError(t, os.Rename(p.Path(folder+"/BUILD.in"), p.Path(folder+"/BUILD.bazel")))
	}

	// Each tool warns of a flag that it ignores.
	result := p.Bazel(t, p.build("//app/...", "//plugin/...")...)
	require.NotContains(t, result.Output(), "warning:")

	t.Run("device code", p.testDeviceCode)
	t.Run("imports", p.testImports)
	t.Run("files beside the programs", p.testNeighbours)
	t.Run("under Wine", p.testUnderWine)
	t.Run("Visual Studio's layout", p.testVisualStudioLayout)
	t.Run("refusals", p.testRefusals)
}

func (p project) testDeviceCode(t *testing.T) {
	for file, kernel := range map[string]string{"app/app.exe": "_Z5scaleILi7EEvPf", "plugin/plugin.dll": "blur", "plugin/listed.dll": "blur"} {
		entries, err := bundle.ReadFile(p.output(file))
		require.NoError(t, err)
		// Both rdc sources of the DLL are in one bundle.
		require.Len(t, entries, len(archs), file)
		for i, entry := range entries {
			assert.Equal(t, archs[i], entry.LabelledTargetID(), file)
			assert.Equal(t, archs[i], entry.TargetID(), "the ELF flags in %s", file)
			kernels, err := entry.Kernels()
			require.NoError(t, err)
			require.Len(t, kernels, 1)
			assert.Contains(t, kernels[0], kernel)
		}
	}
}

func (p project) testImports(t *testing.T) {
	ofWindows := func(name string) bool {
		return slices.Contains([]string{"kernel32.dll", "ucrtbase.dll"}, strings.ToLower(name))
	}
	for file, want := range map[string][]string{
		"app/app.exe":             {"amdhip64_7.dll", "plugin.dll"},
		"plugin/plugin.dll":       {"amdhip64_7.dll"},
		"app/matmul_test.bin.exe": {"amdhip64_7.dll", "hipblas.dll", "libhipblaslt.dll"},
	} {
		imports, err := loader.Imports(p.output(file))
		require.NoError(t, err)
		assert.Equal(t, want, slices.DeleteFunc(imports, ofWindows), file)
	}
}

func (p project) testNeighbours(t *testing.T) {
	for _, name := range []string{
		"plugin.dll", "amdhip64_7.dll", "amd_comgr_3.dll", "hipblas.dll", "rocblas.dll", "libhipblaslt.dll",
		"rocblas/library/TensileLibrary.dat", "hipblaslt/library/TensileLibrary.dat",
	} {
		_, err := os.Stat(p.output("app/" + name))
		assert.NoError(t, err)
	}
	assert.NoFileExists(t, p.output("app/hipfft.dll"))
}

func (p project) testUnderWine(t *testing.T) {
	output, err := wine(t, p.output("app/app.exe"))
	require.NoError(t, err, output)
	const scale = "_Z5scaleILi7EEvPf14__hip_bfloat16"
	assert.Equal(t, `hip: load hipv4-amdgcn-amd-amdhsa--gfx1100
hip: load hipv4-amdgcn-amd-amdhsa--gfx1151
hip: register variable weights
hip: register kernel blur
hip: load hipv4-amdgcn-amd-amdhsa--gfx1100
hip: load hipv4-amdgcn-amd-amdhsa--gfx1151
hip: register kernel `+scale+`
hip: launch `+scale+`<<<3, 64, 128>>>
hip: launch blur<<<5, 32, 0>>>
folder C:\Program Files\, forced 7
hip: unload
hip: unload
`, output)

	// The call arrives only if Windows found hipBLAS, and the rocBLAS that it imports.
	output, err = wine(t, p.output("app/matmul_test.bin.exe"))
	require.Error(t, err)
	assert.Contains(t, output, "hipblasCreate: this DLL is a stand-in")
}

func (p project) testVisualStudioLayout(t *testing.T) {
	const tools, kit = "vs/VC/Tools/MSVC/", "vs/Windows Kits/10/"
	p.Write(t, tools+"14.9.1/include/stdio.h", "#error an older release")
	for to, from := range map[string]string{
		tools + "14.44.1/include":         "crt/include",
		tools + "14.44.1/lib/x64":         "crt/lib/x86_64",
		kit + "Include/10.0.26100.0":      "sdk/include",
		kit + "Lib/10.0.26100.0/ucrt/x64": "sdk/lib/ucrt/x86_64",
		kit + "Lib/10.0.26100.0/um/x64":   "sdk/lib/um/x86_64",
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(p.Path(to)), 0o755))
		require.NoError(t, os.Symlink(filepath.Join(p.standIns, "microsoft", from), p.Path(to)))
	}
	p.Bazel(t, p.build(sysrootSetting+"vs", "//app")...)
}

func (p project) testRefusals(t *testing.T) {
	for _, test := range []struct {
		args []string
		want string
	}{
		{[]string{"//refused:copt"}, "the flag -stdlib=libc++ has no counterpart under clang-cl"},
		{[]string{"//refused:unknown_copt"}, "error: unknown argument ignored in clang-cl: '--expt-no-such-flag'"},
		{[]string{"//refused:linkopt"}, "the linker flag -Wl,-rpath,lib has no counterpart on Windows"},
		{[]string{"//refused:cc"}, "error: unknown argument ignored in clang-cl: '-fno-plt'"},
		{[]string{"//refused:nccl", "--noskip_incompatible_explicit_targets"}, "linux_since_rocm_for_windows_lacks_this_library"},
		{[]string{"//plugin", "--@rules_hip//rules:sanitize=address"}, "are for Linux only"},
		{[]string{"//plugin", sysrootSetting}, "Name their folder with " + sysrootSetting},
		{[]string{"//plugin", sysrootSetting + "app"}, "app, which has none of: crt/include"},
		{[]string{"//plugin", rocmSetting}, "Name its root with " + rocmSetting},
		{[]string{"//plugin", rocmSetting + "app"}, "app (from RULES_HIP_WINDOWS_ROCM): it has no include/hip/hip_version.h"},
	} {
		assert.Contains(t, p.Fail(t, p.build(test.args...)...).Output(), test.want)
	}
}
