package schedule

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/lit"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

var kindNames = []string{"converge", "exchange", "vote", "barrier", "loop", "spin", "call"}

// The text that the tests check lists the warnings, the kernels and the sites, and then the module.
func TestScheduling(t *testing.T) {
	lit.Run(t, os.DirFS("testdata"), "*.ll", func(m *ir.Module, has func(string) bool) (string, error) {
		result, err := Module(m, Options{WaveSize: 32, Threaded: has("threaded"), RedZones: has("asan"), LibraryFolders: []string{"sdk"}})
		lines := result.Warnings
		for _, kernel := range result.Kernels {
			lines = append(lines, fmt.Sprintf("kernel %+v", kernel))
		}
		for i, site := range result.Sites {
			lines = append(lines, fmt.Sprintf("site %d: %s at %s", i, kindNames[site.Kind], site.Place))
		}
		return strings.Join(append(lines, m.String()), "\n"), err
	})
}

func TestOnlyAnOverwriteInACalleeAsksForInlining(t *testing.T) {
	for file, want := range map[string]bool{"testdata/overwrite.ll": false, "testdata/overwrite_in_callee.ll": true} {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		m, err := ir.Parse(string(text))
		require.NoError(t, err)
		assert.Equal(t, want, MarkOverwrites(m), file)
		assert.False(t, MarkOverwrites(m), "the second time")
	}
}
