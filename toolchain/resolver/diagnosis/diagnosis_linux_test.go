package diagnosis_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/catalog/libraries"
	"github.com/rules-hip/rules_hip/toolchain/resolver/diagnosis"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdk"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
	"github.com/rules-hip/rules_hip/toolchain/resolver/watch"
)

type (
	tree = sdktest.Tree
	env  = map[string]string
)

// failingClang gives a version, and fails every compile with a message.
func failingClang(message string) tree {
	return tree{"lib/llvm/bin/clang": fmt.Sprintf("#!/bin/sh\n[ \"$1\" = --version ] && echo clang 22 && exit\necho %q\nexit 1\n", message)}
}

func examine(t *testing.T, files, machine tree, variables env) diagnosis.Report {
	t.Helper()
	result := sdk.Search{Root: sdktest.Join(sdktest.TheRock(), files).Write(t)}.Run(new(watch.Log))
	return diagnosis.Examine(result, machine.Host(t, variables))
}

func TestProblems(t *testing.T) {
	oneGPU := sdktest.Machine(sdktest.GFX90a)
	tests := map[string]struct {
		files, machine tree
		want           string
	}{
		"a compiler that does not run": {tree{"lib/llvm/bin/clang": "#!/bin/sh\nexit 127\n"}, nil, "does not run (exit status 127)"},
		"a mismatch":                   {sdktest.Bitcode("lib/llvm/amdgcn/bitcode", 23), nil, "Use clang 23"},
		"no C++ headers":               {failingClang("fatal error: 'cmath' file not found"), nil, "Install g++"},
		"a GPU newer than the SDK":     {failingClang("error: invalid target ID 'gfx90a'"), oneGPU, "Install a later ROCm"},
		"unmarked newer bitcode":       {failingClang("undefined symbol: __oclc_ABI_version"), nil, "from different releases"},
		"any other failure":            {failingClang("error: who knows"), nil, "error: who knows"},
		"no runtime":                   {tree{"lib/libamdhip64.so": sdktest.Link("gone")}, nil, "lacks the HIP runtime"},
		"a GPU but no driver":          {nil, oneGPU.Without("dev/kfd"), "--device=/dev/kfd"},
		"an unknown GPU":               {nil, sdktest.Machine(990000), "does not know the architecture gfx9900"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			report := examine(t, test.files, test.machine, nil)
			assert.Contains(t, fmt.Sprint(report.Problems), test.want)
			assert.Contains(t, report.String(), test.want)
			assert.NotContains(t, report.String(), "No problem")
		})
	}
}

func TestWarnings(t *testing.T) {
	blas := tree{"include/hipblas/hipblas.h": "", "lib/libhipblas.so": "", "lib/rocblas/library/Kernels_gfx90a.hsaco": ""}
	tests := map[string]struct {
		files, machine tree
		env            env
		want           string
	}{
		"an integrated GPU": {nil, sdktest.Machine(sdktest.GFX1100, sdktest.GFX1036), nil, "different kinds (gfx1036, gfx1100)"},
		"hidden GPUs":       {nil, sdktest.Machine(sdktest.GFX1100), env{"HIP_VISIBLE_DEVICES": "-1"}, "hidden by HIP_VISIBLE_DEVICES=-1"},
		"no BLAS kernels":   {blas, sdktest.Machine(sdktest.GFX1100), nil, "hipBLAS has no kernels for gfx1100"},
		"an old HIP":        {sdktest.HIP(6, 1, "lib"), nil, nil, "HIP 6.1.1 is older"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			assert.Contains(t, fmt.Sprint(examine(t, test.files, test.machine, test.env).Warnings), test.want)
		})
	}
	healthy := fmt.Sprint(examine(t, blas, sdktest.Machine(sdktest.GFX90a), nil).Warnings)
	assert.NotRegexp(t, "kinds|hidden|kernels|older|driver", healthy)

	underTmp := diagnosis.Examine(sdk.Result{SDK: &sdk.SDK{Root: "/tmp/rocm", Components: []sdk.Component{{Entry: libraries.Component{Name: "hip"}}}}}, tree{}.Host(t, nil))
	assert.Contains(t, fmt.Sprint(underTmp.Warnings), "--sandbox_add_mount_pair=/tmp")
}

func TestJSONHasItsFieldsWithNoSDK(t *testing.T) {
	result := sdk.Search{Root: t.TempDir()}.Run(new(watch.Log))
	text, err := json.Marshal(diagnosis.Examine(result, tree{}.Host(t, nil)))
	require.NoError(t, err)
	var fields map[string]any
	require.NoError(t, json.Unmarshal(text, &fields))
	assert.Subset(t, fields, map[string]any{"root": "", "clang": "", "device_libs": "", "version": "", "gpus": []any{}})
	assert.Len(t, fields["problems"], 1)
}

func TestTheRealSDKCompilesForTheVisibleGPUs(t *testing.T) {
	machine := sdktest.Machine(sdktest.GFX90a, sdktest.GFX1100).Host(t, env{"HIP_VISIBLE_DEVICES": "1"})
	report := diagnosis.Examine(sdk.Result{SDK: sdktest.Real(t)}, machine)
	assert.Equal(t, []string{"gfx1100"}, report.Compiled, report.String())
	assert.Contains(t, report.ClangVersion, "clang version")
	assert.Contains(t, report.String(), "GPU 0 (gfx90a), hidden")
}

func TestTheRealClangWithoutCxxHeaders(t *testing.T) {
	empty := filepath.Join(t.TempDir(), "c++", "13")
	require.NoError(t, os.MkdirAll(empty, 0o755))
	gcc := filepath.Join(tree{"gcc": fmt.Sprintf("#!/bin/sh\necho ' %s'\n", empty)}.Write(t), "gcc")
	report := diagnosis.Examine(sdk.Result{SDK: sdktest.Real(t)}, tree{}.Host(t, env{"CC": gcc}))
	assert.Contains(t, fmt.Sprint(report.Problems), "Install g++")
}
