package scaffold

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/bazelbuild/buildtools/build"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAdd(t *testing.T) {
	const module = `bazel_dep(name = "rules_hip", version = "0.1.0")`
	for name, c := range map[string]struct {
		existing    map[string]string
		added, kept []string
		err         string
	}{
		"bare project": {added: []string{"MODULE.bazel", "BUILD.bazel", ".bazelrc"}},
		"own files stay": {
			existing: map[string]string{"MODULE.bazel": module, "BUILD": "# mine", ".bazelrc": "# mine"},
			kept:     []string{"MODULE.bazel", "BUILD", ".bazelrc"},
		},
		"a folder named BUILD is no BUILD file": {
			existing: map[string]string{"BUILD/notes": "", "MODULE.bazel": Module("/checkout")},
			added:    []string{"BUILD.bazel", ".bazelrc"},
			kept:     []string{"MODULE.bazel"},
		},
		"no gazelle target without the module": {
			existing: map[string]string{"MODULE.bazel": module},
			added:    []string{".bazelrc"},
			kept:     []string{"MODULE.bazel"},
		},
		"nor with the module under another name": {
			existing: map[string]string{"MODULE.bazel": module + "\n" + `bazel_dep(name = "gazelle", repo_name = "bazel_gazelle")`},
			added:    []string{".bazelrc"},
			kept:     []string{"MODULE.bazel"},
		},
		"module without rules_hip": {existing: map[string]string{"MODULE.bazel": "# " + module}, err: "Add these lines"},
		"broken module":            {existing: map[string]string{"MODULE.bazel": "bazel_dep("}, err: "syntax error"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			for file, content := range c.existing {
				require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, file)), 0o755))
				require.NoError(t, os.WriteFile(filepath.Join(dir, file), []byte(content), 0o644))
			}

			added, kept, err := Add(dir, "/checkout")

			if c.err == "" {
				require.NoError(t, err)
			} else {
				require.ErrorContains(t, err, c.err)
			}
			assert.Equal(t, c.added, added)
			assert.Equal(t, c.kept, kept)
			entries, err := os.ReadDir(dir)
			require.NoError(t, err)
			assert.Len(t, entries, len(c.existing)+len(c.added))
			for file, content := range c.existing {
				after, err := os.ReadFile(filepath.Join(dir, file))
				require.NoError(t, err)
				assert.Equal(t, content, string(after))
			}
		})
	}
}

func TestTheCheckoutPathStaysText(t *testing.T) {
	const path = `/home/o'neil/a "b") fail("$x`
	module, err := build.ParseModule("MODULE.bazel", []byte(Module(path)))
	require.NoError(t, err)
	assert.Equal(t, path, module.Rules("local_path_override")[0].AttrString("path"))
}
