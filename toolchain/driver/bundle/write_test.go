package bundle_test

import (
	"bytes"
	"debug/elf"
	"debug/pe"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/driver/bundle"
)

func TestWriteGivesTheBundlersBytes(t *testing.T) {
	want := build(t, []string{"k"}, "-c", "--cuda-device-only", "--offload-arch=gfx1100", "--offload-arch=gfx90a:xnack+")
	entries, err := bundle.Read(want)
	require.NoError(t, err)
	got := bundle.Write([]bundle.CodeObject{{"gfx1100", entries[0].Code}, {"gfx90a:xnack+", entries[1].Code}})
	assert.True(t, bytes.Equal(want, got))
}

func TestObjectsDefineWhatHostPassesNeed(t *testing.T) {
	unit := bundle.Unit("pkg/_hip/größe/a.cu")
	host, err := elf.NewFile(bytes.NewReader(build(t, []string{"k"}, "-c", "--cuda-host-only", "-fuse-cuid=none", "-Xclang", "-cuid="+unit.ID())))
	require.NoError(t, err)
	elfNames := func(file *elf.File) (names []string) {
		symbols, err := file.Symbols()
		require.NoError(t, err)
		for _, symbol := range symbols {
			names = append(names, symbol.Name)
		}
		return names
	}
	want := []string{unit.CodeSymbol(), unit.HandleSymbol()}
	assert.Subset(t, elfNames(host), want)

	linux, err := elf.NewFile(bytes.NewReader(bundle.ELFObject(elf.EM_X86_64, []byte("code"), []bundle.Unit{unit})))
	require.NoError(t, err)
	assert.Equal(t, want, elfNames(linux))
	windows, err := pe.NewFile(bytes.NewReader(bundle.COFFObject([]byte("code"), []bundle.Unit{unit})))
	require.NoError(t, err)
	assert.Equal(t, want, []string{windows.Symbols[0].Name, windows.Symbols[1].Name})
	for _, read := range []func() ([]byte, error){linux.Section(".hip_fatbin").Data, windows.Section(".hip_fatbin").Data} {
		code, err := read()
		require.NoError(t, err)
		assert.Equal(t, "code", string(code))
	}
}
