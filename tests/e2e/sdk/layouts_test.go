package sdk_test

import (
	"archive/tar"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/e2e/workspace"
	"github.com/rules-hip/rules_hip/toolchain/resolver/loader"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdk"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
	"github.com/rules-hip/rules_hip/toolchain/resolver/watch"
)

// provided opens one of bazelw's SDKs, which are in Debian's layout.
func provided(t *testing.T, part string) *sdk.SDK {
	t.Helper()
	found, err := sdk.Open(filepath.Join(workspace.Provide(t, part), "usr"), sdk.Options{}, new(watch.Log))
	require.NoError(t, err)
	return found
}

// relaid lays a real SDK out anew, as links, with its compiler and bitcode in the given folders and with
// HIP, hipBLAS and hipFFT for components.
func relaid(t *testing.T, real *sdk.SDK, llvm, bitcode string) sdktest.Tree {
	t.Helper()
	compiler := real.Compiler
	// A link would lead the resolver back to the compiler's first place. The program itself is small.
	clang, err := os.ReadFile(compiler.Real)
	require.NoError(t, err)
	linker := compiler.Tool(sdk.Linker, new(watch.Log))
	resource := fmt.Sprintf("%s/lib/clang/%d/", llvm, compiler.Major)
	tree := sdktest.Tree{
		llvm + "/bin/clang":                                    string(clang),
		llvm + "/bin/" + sdk.Linker:                            sdktest.Link(linker),
		resource + "include":                                   sdktest.Link(filepath.Join(compiler.Resource, "include")),
		resource + "lib/linux/" + filepath.Base(real.Builtins): sdktest.Link(real.Builtins),
		bitcode: sdktest.Link(real.DeviceLibs.Dir),
	}
	libraries, err := loader.Closure([]string{compiler.Real, linker}, new(watch.Log))
	require.NoError(t, err)
	for _, library := range libraries {
		tree[llvm+"/lib/"+filepath.Base(library)] = sdktest.Link(library)
	}
	for _, name := range []string{"hip", "hipblas", "hipfft"} {
		component := real.Component(name)
		tree["lib/"+filepath.Base(component.Library)] = sdktest.Link(component.Library)
		for _, folder := range component.Headers {
			tree = sdktest.Join(tree, linksTo(t, filepath.Join(real.Include, folder)).Under("include/"+folder))
		}
	}
	return tree
}

// linksTo links to each of a folder's entries, so that a test can replace one.
func linksTo(t *testing.T, folder string) sdktest.Tree {
	t.Helper()
	entries, err := os.ReadDir(folder)
	require.NoError(t, err)
	tree := sdktest.Tree{}
	for _, entry := range entries {
		tree[entry.Name()] = sdktest.Link(filepath.Join(folder, entry.Name()))
	}
	return tree
}

func asAMDPackages(t *testing.T, real *sdk.SDK) sdktest.Tree {
	t.Helper()
	return relaid(t, real, "llvm", "amdgcn/bitcode")
}

func asTheRock(t *testing.T, real *sdk.SDK) sdktest.Tree {
	t.Helper()
	return sdktest.Join(relaid(t, real, "lib/llvm", "lib/llvm/amdgcn/bitcode"), sdktest.Tree{
		".info/version": "7.99.0\n",
		// TheRock's configuration file adds flags that no action declares.
		"lib/llvm/bin/clang.cfg":   "--no-such-flag\n",
		"lib/llvm/bin/clang++.cfg": "--no-such-flag\n",
	})
}

// pack writes a folder to a tar file, under the name top and with files in place of links, and returns its hash.
func pack(t *testing.T, folder, top, archive string) string {
	t.Helper()
	file, err := os.Create(archive)
	require.NoError(t, err)
	hash := sha256.New()
	writer := tar.NewWriter(io.MultiWriter(file, hash))
	packInto(t, writer, folder, top)
	require.NoError(t, writer.Close())
	require.NoError(t, file.Close())
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func packInto(t *testing.T, writer *tar.Writer, from, name string) {
	t.Helper()
	file, err := os.Open(from)
	require.NoError(t, err)
	defer file.Close()
	info, err := file.Stat()
	require.NoError(t, err)
	if !info.IsDir() {
		require.NoError(t, writer.WriteHeader(&tar.Header{Name: name, Size: info.Size(), Mode: int64(info.Mode().Perm())}))
		_, err = io.Copy(writer, file)
		require.NoError(t, err)
		return
	}
	entries, err := os.ReadDir(from)
	require.NoError(t, err)
	for _, entry := range entries {
		packInto(t, writer, filepath.Join(from, entry.Name()), path.Join(name, entry.Name()))
	}
}
