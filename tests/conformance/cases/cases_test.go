package cases

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/support/built"
	"github.com/rules-hip/rules_hip/toolchain/driver/bundle"
)

func TestEveryCaseHasKernelsForEveryArchitecture(t *testing.T) {
	programs, err := filepath.Glob(filepath.Join(built.Path(t, "built"), "*"))
	require.NoError(t, err)
	require.NotEmpty(t, programs)
	for _, program := range programs {
		t.Run(filepath.Base(program), func(t *testing.T) {
			entries, err := bundle.ReadFile(program)
			require.NoError(t, err)
			assert.ElementsMatch(t, strings.Fields(os.Getenv("ARCHS")), bundle.TargetIDs(entries))
			for _, entry := range entries {
				kernels, err := entry.Kernels()
				require.NoError(t, err)
				assert.NotEmpty(t, kernels, entry.Arch())
			}
		})
	}
}
