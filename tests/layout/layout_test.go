// Package layout checks the seams that docs/architecture.md promises.
package layout

import (
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/bazelbuild/buildtools/build"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/e2e/workspace"
)

// starlarkFiles parses the BUILD and .bzl files in some folders of the checkout.
func starlarkFiles(t *testing.T, folders ...string) (files []*build.File) {
	checkout := os.DirFS(workspace.Checkout(t))
	for _, folder := range folders {
		require.NoError(t, fs.WalkDir(checkout, folder, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.Name() == "testdata":
				return fs.SkipDir
			case entry.Name() != "BUILD.bazel" && path.Ext(name) != ".bzl":
				return nil
			}
			text, err := fs.ReadFile(checkout, name)
			require.NoError(t, err)
			file, err := build.Parse(name, text)
			files = append(files, file)
			return err
		}))
	}
	require.NotEmpty(t, files)
	return files
}

func TestToolchainLoadsNothingOfTheRules(t *testing.T) {
	for _, file := range starlarkFiles(t, "toolchain") {
		for _, statement := range file.Stmt {
			if load, ok := statement.(*build.LoadStmt); ok {
				assert.False(t, strings.HasPrefix(load.Module.Value, "//rules"), "%s loads %s", file.Path, load.Module.Value)
			}
		}
	}
}

func TestOnlyWhatUsersNameIsPublic(t *testing.T) {
	public := map[string]bool{}
	for _, file := range starlarkFiles(t, "cuda", "gazelle", "rocm", "rules", "toolchain", "tools") {
		build.Walk(file, func(expression build.Expr, _ []build.Expr) {
			if text, ok := expression.(*build.StringExpr); ok && text.Value == "//visibility:public" {
				public[path.Dir(file.Path)] = true
			}
		})
	}
	assert.Equal(t, map[string]bool{
		"cuda":                   true,
		"gazelle":                true,
		"gazelle/report":         true,
		"rocm":                   true,
		"rules":                  true,
		"rules/arch":             true,
		"rules/private":          true, // Macros put its labels into users' targets.
		"toolchain":              true,
		"toolchain/cpu":          true,
		"toolchain/windows":      true,
		"tools/compile_commands": true,
		"tools/import":           true,
	}, public, `give a new target the visibility "//:__subpackages__"`)
}
