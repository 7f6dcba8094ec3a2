package sdk_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/resolver/sdk"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
	"github.com/rules-hip/rules_hip/toolchain/resolver/watch"
)

type tree = sdktest.Tree

var (
	join, link         = sdktest.Join, sdktest.Link
	hip, llvm, bitcode = sdktest.HIP, sdktest.LLVM, sdktest.Bitcode
)

func open(t *testing.T, root string, options sdk.Options) *sdk.SDK {
	t.Helper()
	found, err := sdk.Open(root, options, new(watch.Log))
	require.NoError(t, err)
	return found
}

func TestLayouts(t *testing.T) {
	const multiarch = "lib/x86_64-linux-gnu"
	tests := map[string]struct {
		files                   tree
		clang, bitcode, library string
	}{
		"AMD's packages": {
			join(hip(6, 4, "lib"), llvm("lib/llvm", 19), bitcode("lib/llvm/lib/clang/19/lib/amdgcn/bitcode", 19), tree{"llvm": link("lib/llvm")}),
			"lib/llvm/bin", "lib/llvm/lib/clang/19/lib/amdgcn/bitcode", "lib",
		},
		"AMD's earlier packages": {join(hip(6, 0, "lib"), llvm("llvm", 17), bitcode("amdgcn/bitcode", 17)), "llvm/bin", "amdgcn/bitcode", "lib"},
		"TheRock":                {sdktest.TheRock(), "lib/llvm/bin", "lib/llvm/amdgcn/bitcode", "lib"},
		"conda":                  {join(hip(6, 3, "lib"), llvm(".", 19), bitcode("lib/amdgcn/bitcode", 19)), "bin", "lib/amdgcn/bitcode", "lib"},
		"Fedora": {
			join(hip(6, 4, "lib64"), llvm("lib64/rocm/llvm", 19), bitcode("lib64/rocm/llvm/lib/clang/19/amdgcn/bitcode", 19)),
			"lib64/rocm/llvm/bin", "lib64/rocm/llvm/lib/clang/19/amdgcn/bitcode", "lib64",
		},
		"Debian, whose newest clang has no device libraries": {
			join(hip(6, 4, multiarch), llvm("lib/llvm-9", 9), llvm("lib/llvm-19", 19), llvm("lib/llvm-21", 21), bitcode("lib/llvm-19/lib/clang/19/amdgcn/bitcode", 19)),
			"lib/llvm-19/bin", "lib/llvm-19/lib/clang/19/amdgcn/bitcode", multiarch,
		},
		"Debian, whose device libraries all its compilers share": {
			join(hip(6, 1, multiarch), llvm("lib/llvm-16", 16), llvm("lib/llvm-17", 17), llvm("lib/llvm-19", 19), bitcode(multiarch+"/amdgcn/bitcode", 17)),
			"lib/llvm-17/bin", multiarch + "/amdgcn/bitcode", multiarch,
		},
		"Debian, whose newest clang is too new for its HIP": {
			join(hip(6, 4, multiarch), llvm("lib/llvm-19", 19), llvm("lib/llvm-22", 22),
				bitcode("lib/llvm-19/lib/clang/19/amdgcn/bitcode", 19), bitcode("lib/llvm-22/lib/clang/22/amdgcn/bitcode", 22)),
			"lib/llvm-19/bin", "lib/llvm-19/lib/clang/19/amdgcn/bitcode", multiarch,
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			// The folder's name would be a pattern that does not match itself.
			root := filepath.Join(test.files.Under("my [ro]cm*").Write(t), "my [ro]cm*")
			found := open(t, root, sdk.Options{})
			assert.Equal(t, filepath.Join(root, test.clang, "clang"), found.Compiler.Clang)
			assert.Equal(t, filepath.Join(root, test.bitcode), found.DeviceLibs.Dir)
			assert.Equal(t, filepath.Join(root, test.library, "libamdhip64.so"), found.Component("hip").Library)
			assert.Empty(t, found.Mismatches)
		})
	}
}

func TestVersion(t *testing.T) {
	assert.Equal(t, "7.2.1", open(t, sdktest.TheRock().Write(t), sdk.Options{}).Release)

	found := open(t, join(sdktest.TheRock(), tree{".info/version": "7.2.4-93\n"}).Write(t), sdk.Options{})
	assert.Equal(t, "7.2.4", found.Release)
	assert.Equal(t, sdk.Version{Major: 7, Minor: 2, Patch: 1}, found.HIP)
}

func TestIncompleteSDK(t *testing.T) {
	whole := sdktest.TheRock()
	tests := map[string]struct {
		files   tree
		options sdk.Options
		want    string
	}{
		"no headers":       {files: whole.Without("include"), want: "it has no include/hip/hip_version.h"},
		"an empty version": {files: join(whole, tree{"include/hip/hip_version.h": ""}), want: "does not define HIP_VERSION_MAJOR"},
		"no compiler":      {files: whole.Without("lib/llvm/bin/clang"), want: "it has no clang in any of lib/llvm/bin, llvm/bin"},
		"a dangling clang": {files: join(whole, tree{"lib/llvm/bin/clang": link("gone")}), want: "it has no clang"},
		"no linker":        {files: whole.Without("lib/llvm/bin/lld"), want: "install lld 22"},
		"no clang headers": {files: whole.Without("lib/llvm/lib"), want: "clang does not run"},
		"no bitcode":       {files: whole.Without("lib/llvm/amdgcn"), want: "it has no device libraries"},
		"a wrong clang":    {whole, sdk.Options{Clang: "/no/clang"}, "/no/clang, is neither clang nor a folder that holds it"},
		"wrong bitcode":    {whole, sdk.Options{DeviceLibs: "/no/bitcode"}, "/no/bitcode, has no ockl.bc"},
		"another system":   {whole, sdk.Options{TargetOS: "macos"}, "ROCm does not support macos"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			_, err := sdk.Open(test.files.Write(t), test.options, new(watch.Log))
			assert.ErrorContains(t, err, test.want)
		})
	}
}

func TestAnAbsentLibraryLeavesTheRest(t *testing.T) {
	found := open(t, join(sdktest.TheRock(), tree{
		"include/hipblas/hipblas.h": "",
		"lib/libhipblas.so":         "",
		"include/rccl/rccl.h":       "",
		"lib/librccl.so":            link("librccl.so.1"),
	}).Write(t), sdk.Options{})

	assert.Equal(t, []string{"hipblas"}, found.Component("hipblas").Headers)
	assert.Empty(t, found.Component("hipblas").NoLibrary)
	assert.Equal(t, []string{"rccl"}, found.Component("rccl").Headers)
	assert.Contains(t, found.Component("rccl").NoLibrary, "it has no librccl.so")
	assert.Equal(t, "it has no include/hipblaslt", found.Component("hipblaslt").NoHeaders)
}

func TestMismatches(t *testing.T) {
	tests := map[string]struct {
		hip, clang, bitcode int
		what, fix           string
	}{
		"ROCm 5":                                {5, 17, 17, "needs 6.0 or later", "Install a later ROCm"},
		"clang older than the device libraries": {7, 19, 22, "__oclc_ABI_version", "Use clang 22"},
		"clang newer than the headers allow":    {6, 22, 19, "__AMDGCN_WAVEFRONT_SIZE", "older than 22"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			root := join(hip(test.hip, 4, "lib"), llvm("llvm", test.clang), bitcode("amdgcn/bitcode", test.bitcode)).Write(t)
			mismatches := open(t, root, sdk.Options{}).Mismatches
			require.Len(t, mismatches, 1)
			assert.Contains(t, mismatches[0].What, test.what)
			assert.Contains(t, mismatches[0].Fix, test.fix)
		})
	}
}

func TestAWheelsLauncherIsPassedOver(t *testing.T) {
	root := join(sdktest.TheRock(), tree{"lib/llvm/bin/clang-22": ""}).Write(t)
	assert.Equal(t, filepath.Join(root, "lib/llvm/bin/clang-22"), open(t, root, sdk.Options{}).Compiler.Real)
}

func TestAChosenCompilerUsesTheSDKsBitcode(t *testing.T) {
	other := join(llvm("llvm", 23), bitcode("llvm/lib/clang/23/amdgcn/bitcode", 23)).Write(t)
	roots := map[string]string{
		"lib/llvm/amdgcn/bitcode":                  sdktest.TheRock().Write(t),
		"lib/llvm-22/lib/clang/22/amdgcn/bitcode":  join(hip(7, 2, "lib"), bitcode("lib/llvm-22/lib/clang/22/amdgcn/bitcode", 22)).Write(t),
		"lib/llvm/lib/clang/20/lib/amdgcn/bitcode": join(hip(7, 0, "lib"), bitcode("lib/llvm/lib/clang/20/lib/amdgcn/bitcode", 20)).Write(t),
	}
	for folder, root := range roots {
		for _, clang := range []string{"llvm/bin/clang", "llvm/bin", "."} {
			found := open(t, root, sdk.Options{Clang: filepath.Join(other, clang)})
			assert.Equal(t, 23, found.Compiler.Major)
			assert.Equal(t, filepath.Join(root, folder), found.DeviceLibs.Dir)
		}
	}
}

func TestClangIsAskedWhenItsResourceFolderIsElsewhere(t *testing.T) {
	root := join(hip(6, 2, "lib64"), bitcode("lib/clang/18/amdgcn/bitcode", 18), tree{
		"lib64/llvm18/bin/clang":                             "#!/bin/sh\necho \"${0%/*}/../../../lib/clang/18\"\n",
		"lib64/llvm18/bin/lld":                               "",
		"lib/clang/18/include/__clang_hip_runtime_wrapper.h": "",
	}).Write(t)
	assert.Equal(t, filepath.Join(root, "lib/clang/18"), open(t, root, sdk.Options{}).Compiler.Resource)
}

func TestBuiltinsAreTheTargets(t *testing.T) {
	const lib = "lib/llvm/lib/clang/22/lib/"
	want := map[string]string{"x86_64": lib + "linux/libclang_rt.builtins-x86_64.a", "aarch64": lib + "aarch64-unknown-linux-gnu/libclang_rt.builtins.a"}
	root := join(sdktest.TheRock(), tree{want["x86_64"]: "", want["aarch64"]: ""}).Write(t)
	for cpu, file := range want {
		assert.Equal(t, filepath.Join(root, file), open(t, root, sdk.Options{TargetCPU: cpu}).Builtins)
	}
}

func TestOpenMPIsTheCompilersOwn(t *testing.T) {
	root := join(sdktest.TheRock(), tree{"lib/llvm/lib/libomp.so": "", "lib/libomp.so": ""}).Write(t)
	assert.Equal(t, filepath.Join(root, "lib/llvm/lib/libomp.so"), open(t, root, sdk.Options{}).OpenMP)
	assert.Empty(t, open(t, sdktest.TheRock().Write(t), sdk.Options{}).OpenMP)
}
