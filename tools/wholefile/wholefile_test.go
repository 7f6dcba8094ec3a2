package wholefile

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWrite(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	holds := func(want string) {
		t.Helper()
		content, err := os.ReadFile(file)
		require.NoError(t, err)
		assert.Equal(t, want, string(content))
	}
	require.NoError(t, Write(file, []byte("new")))
	holds("new")

	require.NoError(t, os.Symlink("file", link))
	require.NoError(t, os.Chmod(file, 0o750))
	require.NoError(t, Write(link, []byte("through the link")))
	holds("through the link")
	info, err := os.Stat(file)
	require.NoError(t, err)
	assert.Equal(t, fs.FileMode(0o750), info.Mode().Perm())

	require.NoError(t, os.Chmod(file, 0o444))
	require.ErrorIs(t, Write(file, nil), fs.ErrPermission)
	holds("through the link")
	require.ErrorContains(t, Write(filepath.Join(dir, "missing", "file"), nil), "missing/file, so it is left as it was")

	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 2, "a temporary file is left")
}
