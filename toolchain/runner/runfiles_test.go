package main

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
)

func TestFindRunfile(t *testing.T) {
	root := sdktest.Tree{
		"tree/main/both": "",
		"MANIFEST":       "main/both /elsewhere\r\nmain/listed /out/with space\r\n main/a\\sb /out/c\\bd\n",
	}.Write(t)
	env := map[string]string{"RUNFILES_DIR": filepath.Join(root, "tree"), "RUNFILES_MANIFEST_FILE": filepath.Join(root, "MANIFEST")}
	getenv := func(name string) string { return env[name] }
	for name, want := range map[string]string{"main/both": root + "/tree/main/both", "main/listed": "/out/with space", "main/a b": `/out/c\d`} {
		path, err := findRunfile(name, getenv)
		require.NoError(t, err)
		assert.Equal(t, filepath.FromSlash(want), path)
	}
	_, err := findRunfile("main/list", getenv)
	assert.ErrorContains(t, err, "main/list is not among")
}
