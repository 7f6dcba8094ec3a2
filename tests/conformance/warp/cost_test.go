package warp

import (
	"debug/elf"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/support/built"
)

// kernelSizes returns the bytes of machine code in each kernel of the one code object in a folder.
func kernelSizes(t *testing.T, folder string) map[string]uint64 {
	t.Helper()
	objects, err := filepath.Glob(filepath.Join(built.Path(t, folder), "*"))
	require.NoError(t, err)
	require.Len(t, objects, 1)
	file, err := elf.Open(objects[0])
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, file.Close()) })
	symbols, err := file.DynamicSymbols()
	require.NoError(t, err)
	sizes := map[string]uint64{}
	for _, symbol := range symbols {
		if elf.ST_TYPE(symbol.Info) == elf.STT_FUNC {
			sizes[symbol.Name] = symbol.Size
		}
	}
	return sizes
}

func TestLogicalWarpsCostNothingOnWave32(t *testing.T) {
	logical, byHand := kernelSizes(t, "code_warp32"), kernelSizes(t, "code_off")
	require.NotEmpty(t, byHand)
	require.Len(t, logical, len(byHand))
	for kernel, size := range byHand {
		t.Logf("%s: %d bytes, and %d by hand", kernel, logical[kernel], size)
		assert.Positive(t, logical[kernel], kernel)
		assert.LessOrEqual(t, logical[kernel], size, kernel)
	}
}
