package repository_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/rules-hip/rules_hip/toolchain/resolver/sdk"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
)

var onWindows = sdk.Options{TargetOS: "windows", TargetCPU: "x86_64", ExecOS: "windows"}

func TestWindowsLayouts(t *testing.T) {
	for name, test := range map[string]struct {
		files         tree
		llvm, bitcode string
	}{
		"HIP SDK": {sdktest.WindowsHIPSDK(), ".", "amdgcn/bitcode"},
		"TheRock": {sdktest.WindowsTheRock(), "lib/llvm", "lib/llvm/amdgcn/bitcode"},
	} {
		t.Run(name, func(t *testing.T) {
			root := test.files.Write(t)
			p := planSearch(t, sdk.Search{Root: root, Options: onWindows})
			resource := filepath.Join(root, test.llvm, "lib/clang/22")
			assert.Equal(t, map[string]string{
				"bitcode":               filepath.Join(root, test.bitcode),
				"include/hip":           filepath.Join(root, "include/hip"),
				"lib/amdhip64.lib":      filepath.Join(root, "lib/amdhip64.lib"),
				"lib/amdhip64_7.dll":    filepath.Join(root, "bin/amdhip64_7.dll"),
				"llvm/bin/clang.exe":    filepath.Join(root, test.llvm, "bin/clang.exe"),
				"llvm/bin/lld.exe":      filepath.Join(root, test.llvm, "bin/lld.exe"),
				"llvm/resource/include": filepath.Join(resource, "include"),
				"llvm/resource/lib/windows/clang_rt.builtins-x86_64.lib": filepath.Join(resource, "lib/windows/clang_rt.builtins-x86_64.lib"),
			}, p.Links)
		})
	}
}

func TestACrossCompilerTakesAllElseFromTheWindowsSDK(t *testing.T) {
	root, linux := sdktest.WindowsTheRock().Write(t), sdktest.TheRock().Write(t)
	p := planSearch(t, sdk.Search{Root: root, Options: sdk.Options{TargetOS: "windows", TargetCPU: "x86_64", ExecOS: "linux", Clang: linux}})
	assert.Equal(t, filepath.Join(linux, "lib/llvm/bin/clang"), p.Links["llvm/bin/clang"])
	assert.Equal(t, filepath.Join(root, "lib/llvm/amdgcn/bitcode"), p.Links["bitcode"])
	assert.Equal(t, filepath.Join(root, "lib/llvm/lib/clang/22/lib/windows/clang_rt.builtins-x86_64.lib"), p.Links[p.rule("sdk").AttrString("builtins")])
}

func TestWindowsLibraries(t *testing.T) {
	headers := tree{"include/hipblas/hipblas.h": "", "include/hipblaslt/hipblaslt.h": ""}
	for name, test := range map[string]struct {
		files                         tree
		component, importLibrary, dll string
		data                          []string
	}{
		"the runtime opens comgr by name": {
			tree{"bin/amd_comgr0702.dll": sdktest.DLL(), "bin/unrelated.dll": sdktest.DLL()},
			"hip", "lib/amdhip64.lib", "lib/amdhip64_7.dll", []string{"lib/amd_comgr0702.dll"},
		},
		"imports are followed whatever their case, and kernels lie beside the DLL": {
			tree{
				"lib/hipblas.lib":           sdktest.ImportLibrary("hipblas.dll"),
				"bin/hipblas.dll":           sdktest.DLL("ROCBLAS.DLL", "KERNEL32.dll"),
				"bin/rocblas.dll":           sdktest.DLL("amdhip64_7.dll", "hipblas.dll"),
				"bin/rocblas/library/a.dat": "",
			},
			"hipblas", "lib/hipblas.lib", "lib/hipblas.dll", []string{"lib/rocblas.dll", "lib/amdhip64_7.dll", "lib/rocblas/library/**"},
		},
		"MinGW's kind of import library": {
			tree{"lib/libhipblaslt.dll.a": sdktest.ImportLibrary("libhipblaslt.dll"), "bin/libhipblaslt.dll": sdktest.DLL()},
			"hipblaslt", "lib/libhipblaslt.dll.a", "lib/libhipblaslt.dll", nil,
		},
		"an import library without its DLL is no library": {
			tree{"lib/hipblas.lib": sdktest.ImportLibrary("hipblas.dll")}, "hipblas", "", "", nil,
		},
		"nor is a damaged DLL": {
			tree{"lib/hipblas.lib": sdktest.ImportLibrary("hipblas.dll"), "bin/hipblas.dll": "MZ"}, "hipblas", "", "", nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := planSearch(t, sdk.Search{Root: sdktest.Join(sdktest.WindowsHIPSDK(), headers, test.files).Write(t), Options: onWindows})
			assert.Equal(t, test.importLibrary, p.rule(test.component).AttrString("import_library"))
			assert.Equal(t, test.dll, p.rule(test.component).AttrString("shared_library"))
			assert.ElementsMatch(t, test.data, p.globbed(test.component, "data"))
		})
	}
}
