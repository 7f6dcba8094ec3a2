package gpu

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/support/built"
	"github.com/rules-hip/rules_hip/toolchain/driver/bundle"
)

func TestEachBinaryHasOneDeviceLink(t *testing.T) {
	for _, name := range []string{
		"cc_program/cc_program",
		"cc_shared/libcc_shared.so",
		"in_library_test.bin/in_library_test.bin",
		"in_program_test.bin/in_program_test.bin",
		"libhip_shared.so/libhip_shared.so",
	} {
		t.Run(name, func(t *testing.T) {
			entries, err := bundle.ReadFile(built.Path(t, name))
			require.NoError(t, err)
			require.Len(t, entries, 2)
			assert.Equal(t, []string{"gfx11-generic", "gfx90a:xnack+"}, bundle.TargetIDs(entries))
			for _, entry := range entries {
				assert.Equal(t, entry.LabelledTargetID(), entry.TargetID())
				kernels, err := entry.Kernels()
				require.NoError(t, err)
				require.Len(t, kernels, 2)
				assert.Contains(t, kernels[0], "BothSides")
				assert.Contains(t, kernels[1], "AddThousand")
			}
		})
	}
}

func TestAProgramDoesNotRepeatItsSharedLibrarysCode(t *testing.T) {
	entries, err := bundle.ReadFile(built.Path(t, "cc_shared_library_test.bin/cc_shared_library_test.bin"))
	require.NoError(t, err)
	assert.Empty(t, entries)
}
