package sdk_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/resolver/gpus"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdk"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
	"github.com/rules-hip/rules_hip/toolchain/resolver/watch"
)

type env = map[string]string

// search runs on a made-up machine. In the variables, "@" stands for that machine's root.
func search(t *testing.T, files tree, variables env) (result sdk.Result, system string) {
	t.Helper()
	system = files.Write(t)
	all := env{gpus.SystemVariable: system}
	for name, value := range variables {
		all[name] = strings.ReplaceAll(value, "@", system)
	}
	return sdk.Search{Env: all}.Run(new(watch.Log)), system
}

func installs(folders ...string) tree {
	all := tree{}
	for _, folder := range folders {
		all = join(all, sdktest.TheRock().Under(folder))
	}
	return all
}

var mismatched = join(sdktest.TheRock(), bitcode("lib/llvm/amdgcn/bitcode", 23))

func TestSearchOrder(t *testing.T) {
	tests := map[string]struct {
		files tree
		env   env
		want  string
	}{
		"ROCM_PATH":             {installs("a", "b", "opt/rocm"), env{"ROCM_PATH": "@/a/", "HIP_PATH": "@/b"}, "a"},
		"HIP_PATH":              {installs("b", "opt/rocm"), env{"HIP_PATH": "@/b"}, "b"},
		"HIP_PATH's old form":   {installs("b"), env{"HIP_PATH": "@/b/hip"}, "b"},
		"hipconfig on PATH":     {join(installs("c", "opt/rocm"), tree{"c/bin/hipconfig": "", "bin/hipconfig": link("../c/bin/hipconfig")}), env{"PATH": ".:/none:/bin"}, "c"},
		"a Python wheel":        {join(installs("v/lib/python3.12/site-packages/_rocm_sdk_core", "opt/rocm"), tree{"v/bin/hipconfig": ""}), env{"PATH": "/v/bin"}, "v/lib/python3.12/site-packages/_rocm_sdk_core"},
		"/opt/rocm":             {join(installs("opt/rocm-6.4.0", "opt/rocm-7.0.0", "usr"), tree{"opt/rocm": link("rocm-6.4.0")}), nil, "opt/rocm"},
		"TheRock's packages":    {installs("opt/rocm/core-7.9", "opt/rocm/core-7.10"), nil, "opt/rocm/core-7.10"},
		"the newest, by number": {installs("opt/rocm-7.14.0", "opt/rocm-10.0.0", "opt/rocm-7.2.4"), nil, "opt/rocm-10.0.0"},
		"/usr":                  {installs("usr", "d"), env{sdk.FallbackVariable: "@/d"}, "usr"},
		"the fallback":          {installs("d"), env{sdk.FallbackVariable: "@/d"}, "d"},
		"past a mere runtime":   {join(hip(7, 2, "lib").Under("opt/rocm"), installs("usr")), nil, "usr"},
		"past a mismatch":       {join(mismatched.Under("opt/rocm"), installs("usr")), nil, "usr"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			result, system := search(t, test.files, test.env)
			require.Nil(t, result.Problem())
			assert.Equal(t, filepath.Join(system, test.want), result.SDK.Root)
		})
	}
}

func TestSearchFailures(t *testing.T) {
	tests := map[string]struct {
		files tree
		env   env
		want  []string
	}{
		"nothing anywhere": {
			hip(7, 2, "lib").Under("usr"), nil,
			[]string{"No usable ROCm SDK", "@/opt/rocm: it does not exist", "@/usr: it has no clang", "set ROCM_PATH"},
		},
		"a wrong ROCM_PATH is not passed over": {
			installs("opt/rocm"), env{"ROCM_PATH": "@/typo"},
			[]string{"@/typo (from ROCM_PATH): it does not exist", "Correct ROCM_PATH"},
		},
		"ROCM_PATH names a file":  {tree{"rocm.tar": ""}, env{"ROCM_PATH": "@/rocm.tar"}, []string{"it is not a folder"}},
		"a named SDK's mismatch":  {join(mismatched.Under("a"), installs("usr")), env{"ROCM_PATH": "@/a"}, []string{"Use clang 23"}},
		"the only SDK's mismatch": {mismatched.Under("usr"), nil, []string{"@/usr: The compiler", "Use clang 23"}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			result, system := search(t, test.files, test.env)
			require.NotNil(t, result.Problem())
			for _, want := range test.want {
				assert.Contains(t, result.Problem().String(), strings.ReplaceAll(want, "@", system))
			}
		})
	}
}

func TestVariablesChooseParts(t *testing.T) {
	result, system := search(t, join(installs("opt/rocm"), llvm("llvm", 23), bitcode("bc", 23)),
		env{"HIP_CLANG_PATH": "@/llvm/bin", "HIP_DEVICE_LIB_PATH": "@/bc"})
	require.Nil(t, result.Problem())
	assert.Equal(t, filepath.Join(system, "llvm/bin/clang"), result.SDK.Compiler.Clang)
	assert.Equal(t, filepath.Join(system, "bc"), result.SDK.DeviceLibs.Dir)
}

func TestANamedRootIgnoresTheEnvironment(t *testing.T) {
	root := sdktest.TheRock().Write(t)
	result := sdk.Search{Root: root, Env: env{"ROCM_PATH": "/other", "HIP_CLANG_PATH": "/other"}}.Run(new(watch.Log))
	require.Nil(t, result.Problem())
	assert.Equal(t, root, result.SDK.Root)
}
