package bundle_test

import (
	"bytes"
	"debug/elf"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/driver/bundle"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
)

// Without HIP's headers a compile takes a moment, and the launch function has to be declared.
const prelude = `struct dim3 { unsigned x, y, z; };
extern "C" int hipLaunchKernel(const void*, dim3, dim3, void**, __SIZE_TYPE__, void*);
`

// build has clang's own driver make a fat file from kernels of the given names, one source each.
func build(t *testing.T, kernels []string, flags ...string) []byte {
	t.Helper()
	compiler := sdktest.Real(t).Compiler
	sources := sdktest.Tree{}
	args := append([]string{"--no-default-config", "-nogpuinc", "-nogpulib", "-nostdlib", "-w", "-o", "out"}, flags...)
	for _, name := range kernels {
		sources[name+".hip"] = prelude + `extern "C" __attribute__((global)) void ` + name + "() {}"
		args = append(args, name+".hip")
	}
	command := exec.Command(compiler.Real, append(args, "-fuse-ld=lld")...)
	command.Dir = sources.Write(t)
	output, err := command.CombinedOutput()
	require.NoError(t, err, string(output))
	data, err := os.ReadFile(filepath.Join(command.Dir, "out"))
	require.NoError(t, err)
	return data
}

func TestASharedLibraryOfTwoSources(t *testing.T) {
	ids := []string{"gfx11-generic", "gfx90a:sramecc-:xnack+"}
	entries, err := bundle.Read(build(t, []string{"first", "second"},
		"-shared", "-fPIC", "-no-hip-rt", "-mcode-object-version=6", "--offload-arch="+ids[0], "--offload-arch="+ids[1]))
	require.NoError(t, err)
	require.Len(t, entries, 4)
	assert.Equal(t, ids, bundle.TargetIDs(entries))
	for _, entry := range entries {
		assert.Equal(t, entry.LabelledTargetID(), entry.TargetID())
		kernels, err := entry.Kernels()
		require.NoError(t, err)
		assert.Equal(t, [][]string{{"first"}, {"second"}}[entry.Bundle], kernels)
	}
}

func TestAWindowsObject(t *testing.T) {
	entries, err := bundle.Read(build(t, []string{"k"}, "-c", "--target=x86_64-pc-windows-msvc", "--offload-arch=gfx1151"))
	require.NoError(t, err)
	assert.Equal(t, []string{"gfx1151"}, bundle.TargetIDs(entries))
}

func TestBundles(t *testing.T) {
	bundled := build(t, []string{"k"}, "-c", "--cuda-device-only", "--offload-arch=gfx1100")

	t.Run("a false label", func(t *testing.T) {
		entries, err := bundle.Read(bytes.Replace(bundled, []byte("gfx1100"), []byte("gfx1151"), 1))
		require.NoError(t, err)
		assert.Equal(t, "gfx1151", entries[0].LabelledTargetID())
		assert.Equal(t, "gfx1100", entries[0].Arch())
	})
	for want, data := range map[string][]byte{
		"bundle 0: it is cut short":   bundled[:len(bundled)-1],
		"it is cut short":             bundled[:40],
		"bundle 1: it does not start": slices.Concat(bundled, []byte("\x00\x00junk")),
		"not an AMDGPU ELF file":      bytes.Replace(bundled, []byte("\x7fELF"), []byte("BC\xc0\xde"), 1),
		"it is compressed":            []byte("CCOB"),
		"not an ELF, PE or COFF file": []byte("#!/bin/sh"),
	} {
		_, err := bundle.Read(data)
		assert.ErrorContains(t, err, want)
	}
}

func TestAFileWithNoGPUCode(t *testing.T) {
	program, err := os.Executable()
	require.NoError(t, err)
	entries, err := bundle.ReadFile(program)
	require.NoError(t, err)
	assert.Empty(t, entries)
}

func FuzzRead(f *testing.F) {
	code := bundle.ELFObject(elf.EM_AMDGPU, nil, nil)
	bundled := bundle.Write([]bundle.CodeObject{{TargetID: "gfx90a", Code: code}})
	for _, seed := range [][]byte{code, bundled, bundle.ELFObject(elf.EM_X86_64, bundled, nil), bundle.COFFObject(bundled, nil)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		entries, _ := bundle.Read(data)
		for _, entry := range entries {
			assert.NotEmpty(t, entry.TargetID())
			_, _ = entry.Kernels()
		}
	})
}
