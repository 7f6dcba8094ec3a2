package pch

import (
	"bytes"
	"debug/elf"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/support/built"
)

// archive holds a library's host object and its bundled code objects.
func archive(t *testing.T, variant string) []byte {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(built.Path(t, variant), "*.a"))
	require.NoError(t, err)
	require.Len(t, paths, 1)
	content, err := os.ReadFile(paths[0])
	require.NoError(t, err)
	return content
}

func instructions(t *testing.T, variant string) []byte {
	t.Helper()
	_, bundle, found := bytes.Cut(archive(t, variant), []byte("__CLANG_OFFLOAD_BUNDLE__"))
	require.True(t, found)
	code, err := elf.NewFile(bytes.NewReader(bundle[bytes.Index(bundle, []byte(elf.ELFMAG)):]))
	require.NoError(t, err)
	text, err := code.Section(".text").Data()
	require.NoError(t, err)
	return text
}

func TestOutputsAreTheSameWithAndWithout(t *testing.T) {
	for _, library := range []string{"plain", "thrust", "ndebug", "header_macro"} {
		assert.True(t, bytes.Equal(archive(t, library+"_with"), archive(t, library+"_without")), library)
	}
}

// Otherwise the test above would pass with a header that ignores them.
func TestTheMacrosChangeTheCode(t *testing.T) {
	for _, library := range []string{"ndebug", "header_macro"} {
		assert.False(t, bytes.Equal(instructions(t, "plain_with"), instructions(t, library+"_with")), library)
	}
}
