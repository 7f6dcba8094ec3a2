package main

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/e2e/workspace"
	"github.com/rules-hip/rules_hip/toolchain/catalog/libraries"
	"github.com/rules-hip/rules_hip/toolchain/catalog/names"
)

const regenerate = "run the command at the top of toolchain/compat/generate/main.go"

func checkout(t *testing.T, folder string) fs.FS {
	root := "../../.."
	if os.Getenv("TEST_SRCDIR") != "" {
		root = workspace.Checkout(t)
	}
	return os.DirFS(path.Join(root, folder))
}

func committedDigest(t *testing.T) string {
	list, err := fs.ReadFile(checkout(t, "."), listPath)
	require.NoError(t, err)
	return between(string(list), "# SDKs: ", "\n")
}

func TestFilesFollowTheList(t *testing.T) {
	for file, want := range render(names.All(), committedDigest(t)) {
		got, err := fs.ReadFile(checkout(t, "."), file)
		require.NoError(t, err)
		// Not assert.Equal, which would print thousands of lines.
		assert.True(t, string(got) == want, "%s is out of date: %s", file, regenerate)
	}
}

func TestListFollowsTheWrappers(t *testing.T) {
	wrapped, err := wrappedNames(checkout(t, includeDir))
	require.NoError(t, err)
	listed := map[string]bool{}
	for _, name := range names.All() {
		if name.Fate == names.Wrapped {
			listed[name.CUDA] = true
		}
	}
	assert.Equal(t, wrapped, listed, regenerate)
}

// The provided SDKs are whatever Debian has on offer. Other releases than those that the list came from may have
// more names, but must still bear out every rename.
func TestListFollowsTheSDKs(t *testing.T) {
	sdk := func(part string) fs.FS { return os.DirFS(path.Join(workspace.Provide(t, part), "usr")) }
	rocm, err := readSDKs(sdk("rocm"), sdk("rocm6"))
	require.NoError(t, err)
	wrapped, err := wrappedNames(checkout(t, includeDir))
	require.NoError(t, err)
	fresh := resolve(rocm, wrapped)
	assert.Empty(t, lost(names.All(), fresh), regenerate)
	if rocm.digest() == committedDigest(t) {
		assert.True(t, slices.Equal(fresh, names.All()), "names.tsv is out of date: %s", regenerate)
	}
}

// lost returns the committed renames that the fresh list does not have.
func lost(committed, fresh []names.Name) []names.Name {
	twins := map[string]string{}
	for _, name := range fresh {
		twins[name.CUDA] = name.HIP
	}
	return slices.DeleteFunc(slices.Clone(committed), func(n names.Name) bool { return n.HIP == "" || twins[n.CUDA] == n.HIP })
}

// Gazelle finds a file's dependencies in the table, so it has to list exactly what the tree holds.
func TestTableListsTheHeaders(t *testing.T) {
	entries, err := fs.ReadDir(checkout(t, includeDir), ".")
	require.NoError(t, err)
	present := []string{"thrust/"} // Those are rocThrust's own, and the overlay's.
	for _, entry := range entries {
		switch name := entry.Name(); {
		// Our own pieces, and the headers that are there for the sake of ROCm's and clang's.
		case name == "rules_hip", name == "hip", name == "omp.h", strings.HasPrefix(name, "__clang"):
		case entry.IsDir():
			present = append(present, name+"/")
		default:
			present = append(present, name)
		}
	}
	var listed []string
	for _, library := range libraries.Get().CUDA {
		if !library.Partial {
			listed = append(listed, library.Headers...)
		}
	}
	assert.ElementsMatch(t, present, listed, "in toolchain/catalog/libraries/libraries.bzl")
	for _, unsupported := range libraries.Get().Unsupported {
		for _, header := range unsupported.Headers {
			assert.NotContains(t, present, header, "it is listed as unsupported too")
		}
	}
}
