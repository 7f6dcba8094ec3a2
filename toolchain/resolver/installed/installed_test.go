//go:build unix

package installed

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func write(t *testing.T, root string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o644))
	}
}

func TestSearch(t *testing.T) {
	root := t.TempDir()
	write(t, root, map[string]string{
		"usr/include/plain.h": "", "usr/include/eigen3/Eigen/Core": "", "usr/include/python3.11/Python.h": "", "usr/include/python3.11/token.h": "",
		"usr/lib/x/mpi/mpi.h": "", "usr/lib/x/libmpi.so": "", "usr/lib/x/libmpi.a": "",
		"usr/lib/pkgconfig/ompi.pc": "dir=${pcfiledir}/../x\nCflags: -I${dir}/mpi # remark\nLibs: -L${dir} -lmpi\nRequires: base >= 1, ompi\n",
		"usr/lib/pkgconfig/base.pc": "Libs: -lbase\n",
		"own/include/any.h":         "", "own/include/plain.h": "", "own/lib/libown.so.2": "",
		"found/any.h": "", "found/split/one.h": "", "usr/include/split/other.h": "",
	})
	env := map[string]string{"CMAKE_PREFIX_PATH": root + "/own"}
	m := Search(Memory{IncludeDirs: []string{root + "/found"}}, func(name string) string { return env[name] }, []string{root + "/usr/include"})

	for header, want := range map[string]string{
		"any.h": "found", "plain.h": "own/include", "Eigen/Core": "usr/include/eigen3", "Python.h": "usr/include/python3.11", "mpi.h": "usr/lib/x/mpi",
		"split/other.h": "found", "token.h": "", "Eigen/Absent": "", "Eigen": "",
	} {
		entry, found := m.Find(header)
		if assert.Equal(t, want != "", found, header) && found {
			assert.Equal(t, filepath.Join(root, want), m.Headers[entry].Dirs[0])
		}
	}
	entry, _ := m.Find("token.h", "Python.h")
	assert.Equal(t, "Python.h", entry, "a folder that the build names has all of its headers")
	assert.Equal(t, []string{"mpi", "base"}, m.Headers["mpi.h"].Libraries)
	assert.Equal(t, map[string]Library{"mpi": {Path: root + "/usr/lib/x/libmpi.so"}, "own": {Path: root + "/own/lib/libown.so.2"}}, m.Libraries)
}

func TestAFolderMayHoldBothHeadersAndLibraries(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, map[string]string{"flat.h": "", "libflat.a": ""})
	m := Search(Memory{IncludeDirs: []string{dir}, LibraryDirs: []string{dir}}, func(string) string { return "" }, nil)
	assert.Equal(t, []string{dir}, m.Headers["flat.h"].Dirs)
	assert.Equal(t, filepath.Join(dir, "libflat.a"), m.Libraries["flat"].Path)
}

func TestRecall(t *testing.T) {
	t.Setenv("RULES_HIP_CACHE", t.TempDir())
	write(t, "/", map[string]string{
		MemoryFile("/w"):       `{"arguments": ["A=/a"], "include_dirs": ["/a"]}`,
		MemoryFile("/w/below"): `{"arguments": ["B=/b"], "include_dirs": ["/b"]}`,
		MemoryFile("/broken"):  "{",
	})
	m, err := Recall("/w")
	require.NoError(t, err)
	assert.Equal(t, []string{"A=/a"}, m.Arguments)
	assert.ElementsMatch(t, []string{"/a", "/b"}, m.IncludeDirs)

	m, err = Recall("/other")
	require.NoError(t, err)
	assert.Zero(t, m)

	_, err = Recall("/broken")
	assert.ErrorContains(t, err, "Delete it")
}

func FuzzParsePackage(f *testing.F) {
	f.Add("a=${a}${a}x\nCflags: -I /${a}\nLibs: -l -L\nRequires: ,")
	f.Fuzz(func(t *testing.T, text string) {
		for _, dir := range parsePackage("p", "/", text).includes {
			assert.True(t, filepath.IsAbs(dir))
		}
	})
}
