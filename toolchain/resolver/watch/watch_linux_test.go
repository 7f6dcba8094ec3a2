package watch_test

import (
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
	"github.com/rules-hip/rules_hip/toolchain/resolver/watch"
)

func TestLog(t *testing.T) {
	tests := map[string]struct {
		look            func(*testing.T, *watch.Log, string)
		paths, listings []string
	}{
		"a file that is read, by its contents": {
			look: func(t *testing.T, log *watch.Log, root string) {
				_, err := fs.ReadFile(log.FS(root), "lib/big.so")
				require.NoError(t, err)
			},
			paths: []string{"lib/big.so"},
		},
		"a file that need only exist, by its folder": {
			look:     func(t *testing.T, log *watch.Log, root string) { assert.True(t, log.Exists(root+"/lib/big.so")) },
			listings: []string{"lib"},
		},
		"a file that may yet appear": {
			look:  func(t *testing.T, log *watch.Log, root string) { assert.False(t, log.Exists(root+"/no/such")) },
			paths: []string{"no/such"},
		},
		"a glob's folder, and a link in it that may come to lead somewhere": {
			look: func(t *testing.T, log *watch.Log, root string) {
				assert.Equal(t, []string{root + "/lib/big.so"}, log.Glob(root, "lib/*.so"))
			},
			paths:    []string{"lib/dangling.so"},
			listings: []string{"lib"},
		},
	}
	root := sdktest.Tree{"lib/big.so": "", "lib/dangling.so": sdktest.Link("gone")}.Write(t)
	absolute := func(names []string) (paths []string) {
		for _, name := range names {
			paths = append(paths, filepath.Join(root, name))
		}
		return paths
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			var log watch.Log
			test.look(t, &log, root)
			assert.Equal(t, watch.Log{Paths: absolute(test.paths), Listings: absolute(test.listings)}, log)
		})
	}
}
