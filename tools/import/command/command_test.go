package command

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tools/import/record"
)

func TestParse(t *testing.T) {
	cuda := []Input{{Path: "/p/a.cu", Language: record.CUDA}}
	for line, want := range map[string]Command{
		"nvcc -dc a.cu -o ../a.o -MD -MF a.d": {Stage: Compile, Output: "/a.o", DependencyFile: "/p/a.d", Inputs: cuda, Options: record.Options{Flags: []string{"-dc"}}},
		"nvcc a.cpp -x cu -c":                 {Stage: Compile, Inputs: []Input{{Path: "/p/a.cpp", Language: record.CUDA}}},
		"nvcc -ptx a.cu":                      {Stage: DeviceCode, Inputs: cuda},
		"nvcc -DA=1 -DB -DA=2 -UB a.cu":       {Inputs: cuda, Options: record.Options{Defines: []string{"A=2"}, Flags: []string{"-UB"}}},
		"nvcc -Xcompiler '-isystem x -DX -Wall' -I. -I /i a.cu": {Inputs: cuda, Options: record.Options{
			Defines: []string{"X"}, Includes: []string{"/p", "/i"}, SystemIncludes: []string{"/p/x"}, Flags: []string{"-Xcompiler=-Wall"},
		}},
		"g++ -c a.c":             {Stage: Compile, Inputs: []Input{{Path: "/p/a.c", Language: record.CXX}}},
		"g++ -c -x c++-header h": {Stage: Compile, Inputs: []Input{}},
		"cc -shared -Wl,-soname,m.so -Wl,-rpath -Wl,/x -Wl,--whole-archive a.a -Wl,--no-whole-archive -Llib -lm -Wl,--version-script,v": {
			Shared: true, Inputs: []Input{{Path: "/p/a.a", Whole: true}, {Library: "m"}}, LibraryDirs: []string{"/p/lib"},
			Options: record.Options{Flags: []string{"-Wl,--version-script=/p/v"}},
		},
	} {
		words := Words(line)
		got, err := Parse(words[0], "/p", words[1:])
		require.NoError(t, err)
		got.NVCC, got.cxx, got.dir, got.language = false, false, "", ""
		assert.Equal(t, want, got, line)
	}
}

func TestResponseFiles(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "a.rsp"), []byte("-I\"with space\"\n-DX"), 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "loop.rsp"), []byte("@loop.rsp"), 0o644))

	c, err := Parse("nvcc", dir, []string{"--options-file", "a.rsp"})
	require.NoError(t, err)
	assert.Equal(t, record.Options{Defines: []string{"X"}, Includes: []string{dir + "/with space"}}, c.Options)

	_, err = Parse("cc", dir, []string{"@loop.rsp"})
	assert.ErrorContains(t, err, "nest")
}

func FuzzCommandLine(f *testing.F) {
	f.Add(`-DT="a b" 'it'\''s' -Xcompiler ,"-g" -Wl,-z -I`)
	f.Fuzz(func(t *testing.T, line string) {
		assert.Equal(t, []string{line}, Words(Quote(line)))
		if !strings.Contains(line, "@") && !strings.Contains(line, "opt") {
			for _, compiler := range []string{"nvcc", "cc"} {
				_, _ = Parse(compiler, "/nowhere", Words(line))
			}
		}
	})
}
