package nvidia

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/support/built"
)

func open(t *testing.T, folder string) *elf.File {
	paths, err := filepath.Glob(filepath.Join(built.Path(t, folder), "*"))
	require.NoError(t, err)
	file, err := elf.Open(paths[0])
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, file.Close()) })
	return file
}

// machineCode returns the architectures for which a program's fat binaries have an ELF file.
func machineCode(t *testing.T, file *elf.File) []string {
	const magic, elfKind = 0xba55ed50, 2
	order := binary.LittleEndian
	data, err := file.Section(".nv_fatbin").Data()
	require.NoError(t, err)
	archs := map[string]bool{}
	for ; len(data) > 0; data = bytes.TrimLeft(data, "\x00") {
		require.EqualValues(t, magic, order.Uint32(data))
		start := uint64(order.Uint16(data[6:]))
		end := start + order.Uint64(data[8:])
		for entry := data[start:end]; len(entry) > 0; entry = entry[uint64(order.Uint32(entry[4:]))+order.Uint64(entry[8:]):] {
			if order.Uint16(entry) == elfKind {
				archs[fmt.Sprint("sm_", order.Uint32(entry[28:]))] = true
			}
		}
		data = data[end:]
	}
	return slices.Sorted(maps.Keys(archs))
}

func TestProgramsHoldNVIDIAsCodeAndNoneOfAMDs(t *testing.T) {
	for _, name := range []string{"cc_shared", "classifier", "dot", "groups", "in_program", "parity"} {
		t.Run(name, func(t *testing.T) {
			file := open(t, name)
			assert.Equal(t, []string{"sm_80", "sm_90"}, machineCode(t, file))
			assert.Nil(t, file.Section(".hip_fatbin"))
			libraries, err := file.ImportedLibraries()
			require.NoError(t, err)
			assert.Regexp(t, `libcudart\.so`, libraries)
			// The driver's library is linked only where it is called, so that the others start on any machine.
			assert.NotRegexp(t, `libcuda\.so|hip`, libraries)
		})
	}
}

func TestLibrariesAreNVIDIAsOwn(t *testing.T) {
	libraries, err := open(t, "classifier").ImportedLibraries()
	require.NoError(t, err)
	assert.Regexp(t, `libcublas`, libraries)
}
