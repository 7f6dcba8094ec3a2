package gpu

import (
	"debug/elf"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/support/built"
	"github.com/rules-hip/rules_hip/toolchain/driver/bundle"
)

const program = "parity_test.bin/parity_test.bin"

func needed(t *testing.T, name string) string {
	t.Helper()
	file, err := elf.Open(built.Path(t, name))
	require.NoError(t, err)
	defer file.Close()
	libraries, err := file.ImportedLibraries()
	require.NoError(t, err)
	return strings.Join(libraries, " ")
}

func TestTheCodeIsForGfx90a(t *testing.T) {
	entries, err := bundle.ReadFile(built.Path(t, program))
	require.NoError(t, err)
	require.NotEmpty(t, entries)
	for _, entry := range entries {
		assert.EqualValues(t, 0x3f, entry.Flags&0xff, "EF_AMDGPU_MACH_AMDGCN_GFX90A")
	}
}

func TestAProgramLinksOnlyWhatItUses(t *testing.T) {
	assert.Contains(t, needed(t, program), "libamdhip64.so.")
	assert.NotContains(t, needed(t, "no_gpu_code/no_gpu_code"), "hip")
}
