package warp

import (
	"debug/elf"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// kernelSizes returns the bytes of machine code in each kernel of the code object that a variable names.
func kernelSizes(t *testing.T, variable string) map[string]uint64 {
	t.Helper()
	file, err := elf.Open(os.Getenv(variable))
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
	if os.Getenv("TEST_SRCDIR") == "" {
		t.Skip("needs the code objects that Bazel builds")
	}
	logical, byHand := kernelSizes(t, "WARP32"), kernelSizes(t, "BY_HAND")
	require.NotEmpty(t, byHand)
	require.Len(t, logical, len(byHand))
	for kernel, size := range byHand {
		t.Logf("%s: %d bytes, and %d by hand", kernel, logical[kernel], size)
		assert.Positive(t, logical[kernel], kernel)
		assert.LessOrEqual(t, logical[kernel], size, kernel)
	}
}
