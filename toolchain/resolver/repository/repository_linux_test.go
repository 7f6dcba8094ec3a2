package repository_test

import (
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/rules-hip/rules_hip/toolchain/resolver/sdk"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
)

type elf = sdktest.ELF

func plan(t *testing.T, root string) planned {
	t.Helper()
	return planSearch(t, sdk.Search{Root: root})
}

func TestOnlyWhatIsUsedIsMirrored(t *testing.T) {
	root := sdktest.Join(sdktest.TheRock(), tree{
		"include/stdio.h":       "",
		"include/rocprim/a.hpp": "",
		"lib/libc.so.6":         "",
		"lib/llvm/bin/opt":      elf{}.String(),
		"lib/llvm/bin/flang":    elf{}.String(),
	}).Write(t)
	p := plan(t, root)
	assert.Equal(t, []string{
		"bitcode", "include/hip", "include/rocprim", "lib/libamdhip64.so.7",
		"llvm/bin/clang", "llvm/bin/lld", "llvm/bin/opt", "llvm/resource/include",
	}, slices.Sorted(maps.Keys(p.Links)))
	assert.Equal(t, filepath.Join(root, "lib/libamdhip64.so"), p.Links["lib/libamdhip64.so.7"])
	assert.Equal(t, []string{":hip", ":rocprim"}, p.rule("sdk").AttrStrings("components"))
	assert.Equal(t, []string{"include/hip/**", "include/rules_hip/sdk_features.h"}, p.globbed("hip", "hdrs"))
	assert.Contains(t, p.Files, "include/rules_hip/sdk_features.h")
	assert.Contains(t, p.rule("sdk").AttrString("header_identifiers"), "HIP_VERSION_MAJOR")
	assert.Contains(t, p.log.Paths, filepath.Join(root, "include/hip/hip_version.h"))
}

func TestToolLibrariesAreGathered(t *testing.T) {
	root := sdktest.Join(sdktest.TheRock(), tree{
		"lib/llvm/bin/clang":                 sdktest.Link("clang-22"),
		"lib/llvm/bin/clang-22":              elf{Runpath: "$ORIGIN/../lib", Needed: []string{"libLLVM.so.22", "libc.so.6"}}.String(),
		"lib/llvm/lib/libLLVM.so.22":         elf{Runpath: "/usr/lib/x86_64-linux-gnu:/lib64:${ORIGIN}/../../sysdeps", Needed: []string{"libz.so.1", "libc.so.6"}}.String(),
		"lib/sysdeps/libz.so.1":              elf{Needed: []string{"libLLVM.so.22"}}.String(),
		"lib/llvm/lib/libnobody_needs_it.so": elf{}.String(),
	}).Write(t)
	p := plan(t, root)
	assert.Equal(t, []string{"llvm/lib/libLLVM.so.22", "llvm/lib/libz.so.1"}, p.rule("sdk").AttrStrings("tool_libraries"))
	assert.Equal(t, filepath.Join(root, "lib/sysdeps/libz.so.1"), p.Links["llvm/lib/libz.so.1"])
}

func TestWhatALibraryLoadsIsItsData(t *testing.T) {
	p := plan(t, sdktest.Join(sdktest.TheRock(), tree{
		"include/hipblas/hipblas.h":       "",
		"lib/libhipblas.so":               elf{Soname: "libhipblas.so.3", Needed: []string{"librocblas.so.5"}}.String(),
		"lib/librocblas.so.5":             elf{Runpath: "$ORIGIN/rocm_sysdeps/lib", Needed: []string{"libz.so.1"}}.String(),
		"lib/rocm_sysdeps/lib/libz.so.1":  elf{}.String(),
		"lib/rocblas/library/gfx90a.co":   "",
		"lib/hipblaslt/library/gfx950.co": "",
		"lib/librocdxg.so.1":              elf{}.String(),
		".kpack/blas_gfx90a.kpack":        "",
		"lib/libamd_comgr.so.3":           elf{}.String(),
		"lib/libamd_comgr.so.3.0.0":       elf{}.String(),
	}).Write(t))
	assert.Equal(t, "lib/libhipblas.so.3", p.rule("hipblas").AttrString("shared_library"))
	assert.ElementsMatch(t, []string{"lib/librocblas.so.5", "lib/rocm_sysdeps/lib/libz.so.1", "lib/rocblas/library/**", "lib/hipblaslt/library/**", ".kpack/**"}, p.globbed("hipblas", "data"))
	assert.Equal(t, []string{"lib/libamd_comgr.so.3", "lib/librocdxg.so.1"}, p.globbed("hip", "data"))
}

func TestAnUnreadableLibraryCountsAsAbsent(t *testing.T) {
	p := plan(t, sdktest.Join(sdktest.TheRock(), tree{"include/rccl/rccl.h": "", "lib/librccl.so": "cut short"}).Write(t))
	assert.Nil(t, p.rule("rccl").Attr("shared_library"))
	assert.Equal(t, "rocm_sdk", p.rule("sdk").Kind())
}

func TestAPathStaysText(t *testing.T) {
	const name = "a \"b\"), fail('c') \\n\n%s {d} é"
	root := filepath.Join(sdktest.TheRock().Under(name).Write(t), name)
	assert.Equal(t, root, plan(t, root).rule("sdk").AttrString("root"))

	absent := plan(t, root+"x")
	assert.Equal(t, "missing_rocm_sdk", absent.rule("sdk").Kind())
	assert.Contains(t, absent.rule("sdk").AttrString("message"), root+"x")
	assert.Empty(t, absent.Links)
}
