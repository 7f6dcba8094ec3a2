// Package sdktest gives tests an SDK or a machine: made up, or the real SDK of their build.
package sdktest

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/resolver/chosen"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdk"
)

// Real returns the build's SDK. Under plain `go test` on a machine with none, it skips the test.
func Real(t testing.TB) *sdk.SDK {
	t.Helper()
	result, err := chosen.SDK()
	require.NoError(t, err)
	if result.Problem() != nil && !chosen.ByBazel() {
		t.Skip("this test needs a ROCm SDK: set ROCM_PATH, or run it with Bazel")
	}
	require.Nil(t, result.Problem())
	return result.SDK
}

// Tree is a folder's contents by slash-separated path. Contents that start with "-> " make a symlink.
type Tree map[string]string

// Link is the contents of a symlink in a Tree.
func Link(target string) string { return "-> " + target }

// Join merges trees. Later ones win.
func Join(trees ...Tree) Tree {
	all := Tree{}
	for _, tree := range trees {
		maps.Copy(all, tree)
	}
	return all
}

// Without returns the tree less the paths that start with any of the prefixes.
func (tree Tree) Without(prefixes ...string) Tree {
	rest := maps.Clone(tree)
	for _, prefix := range prefixes {
		maps.DeleteFunc(rest, func(name, _ string) bool { return strings.HasPrefix(name, prefix) })
	}
	return rest
}

// Write puts the tree, with every file executable, into a new folder and returns that.
func (tree Tree) Write(t testing.TB) string {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	// TempDir's own removal needs a system call that Wine 8 lacks. If this one fails, that one says why.
	t.Cleanup(func() { removeEach(root) })
	return tree.WriteTo(t, root)
}

func removeEach(path string) {
	if os.Remove(path) == nil {
		return
	}
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		removeEach(filepath.Join(path, entry.Name()))
	}
	_ = os.Remove(path)
}

// WriteTo is Write for a given folder, which need not exist.
func (tree Tree) WriteTo(t testing.TB, root string) string {
	t.Helper()
	for name, contents := range tree {
		path := filepath.Join(root, filepath.FromSlash(name))
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		// Writing through a link would change the file that it leads to.
		require.NoError(t, os.RemoveAll(path))
		if target, isLink := strings.CutPrefix(contents, Link("")); isLink {
			require.NoError(t, os.Symlink(target, path))
		} else {
			require.NoError(t, os.WriteFile(path, []byte(contents), 0o755))
		}
	}
	return root
}

// HIP makes up the headers of a release, and its runtime in the folder lib.
func HIP(major, minor int, lib string) Tree {
	return Tree{
		"include/hip/hip_version.h": fmt.Sprintf("#define HIP_VERSION_MAJOR %d\n#define HIP_VERSION_MINOR %d\n#define HIP_VERSION_PATCH 1\n", major, minor),
		lib + "/libamdhip64.so":     ELF{Soname: fmt.Sprintf("libamdhip64.so.%d", major)}.String(),
	}
}

// LLVM makes up a compiler, which does not run, under the folder prefix.
func LLVM(prefix string, major int) Tree {
	return Tree{
		prefix + "/bin/clang": ELF{}.String(),
		prefix + "/bin/lld":   ELF{}.String(),
		fmt.Sprintf("%s/lib/clang/%d/include/__clang_hip_runtime_wrapper.h", prefix, major): "",
	}
}

// Bitcode makes up device libraries in a folder, as made by a release of clang.
func Bitcode(folder string, clangMajor int) Tree {
	return Tree{folder + "/ockl.bc": fmt.Sprintf("BC\xc0\xde AMD clang version %d.0.0git", clangMajor)}
}

// TheRock makes up the least SDK in the layout of AMD's archives.
func TheRock() Tree {
	return Join(HIP(7, 2, "lib"), LLVM("lib/llvm", 22), Bitcode("lib/llvm/amdgcn/bitcode", 22))
}

// Under returns the tree moved into a folder.
func (tree Tree) Under(folder string) Tree {
	moved := Tree{}
	for name, contents := range tree {
		moved[folder+"/"+name] = contents
	}
	return moved
}
