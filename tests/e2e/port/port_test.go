// Package port follows a user from a folder of CUDA files to passing tests, with each way of getting the module.
package port

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/e2e/workspace"
)

// These count on a warp having 32 lanes.
var warpPrograms = []string{"ballot_popc", "divergent_scan", "shfl_mask32", "warp_reduce_literal32", "warpsize_builtin"}

const noGPU = "RULES_HIP_SYSTEM_ROOT=/nonexistent"

func TestPort(t *testing.T) {
	t.Setenv("PATH", os.Getenv("PATH")+":"+workspace.Provide(t, "cmake")+"/bin:"+workspace.Provide(t, "make")+"/bin")
	w := workspace.Empty(t)
	w.Env = []string{noGPU}
	port := os.Getenv("PORT")

	t.Run("a folder with no sources is left alone", func(t *testing.T) {
		result := w.Tool(t, port, ".")
		assert.Equal(t, 1, result.ExitCode)
		assert.Contains(t, result.Stderr, "has no CUDA, HIP, C or C++ source")
		assert.NoFileExists(t, w.Path("MODULE.bazel"))
	})

	t.Run("a project with no tests ends with no error", func(t *testing.T) {
		w.Write(t, "app.cu", "__global__ void Kernel() {}\nint main() { Kernel<<<1, 1>>>(); }\n")
		result := w.Tool(t, port, ".")
		require.Zero(t, result.ExitCode, result.Output())
		assert.Regexp(t, `Added +MODULE.bazel, BUILD.bazel, .bazelrc`, result.Stdout)
		assert.Contains(t, result.Stdout, " run -c opt //:app ")
		assert.NotRegexp(t, "ERROR|WARNING|Vendored", result.Output())
	})

	for _, name := range warpPrograms {
		source, err := os.ReadFile(filepath.Join("../../conformance/cases/testdata", name+"_test.cu"))
		require.NoError(t, err)
		w.Write(t, "warps/"+name+"_test.cu", string(source))
	}
	w.Write(t, "attention.cu", "#include <cudnn.h>\n")

	t.Run("builds, tests and reports", func(t *testing.T) {
		result := w.Tool(t, port, ".")
		require.Equal(t, 3, result.ExitCode, result.Output())
		assert.Contains(t, result.Stdout, "6 of 7 source files")
		assert.Contains(t, result.Stdout, "5 found, 5 ran, 5 passed; 5 on the CPU device")
		assert.Regexp(t, `Left out +//:attention\s+attention.cu:1: .*cuDNN`, result.Stdout)
		assert.Contains(t, w.Read(t, "hip_port_report.txt"), "PARTLY PORTED")

		// The next runs show that this is all it takes.
		w.Write(t, "BUILD.bazel", w.Read(t, "BUILD.bazel")+regexp.MustCompile(`# gazelle:hip_set_aside .*\n`).FindString(result.Stdout))
	})

	t.Run("odd folders, and other people's code", func(t *testing.T) { testOddFolders(t, w) })

	t.Run("with no GPU, tests are built and skipped", func(t *testing.T) {
		output := w.Bazel(t, "test", "//warps/...", "--config=rocm_gfx90a").Output()
		for _, name := range warpPrograms {
			assert.Regexp(t, fmt.Sprintf(`//warps:%s_test +SKIPPED`, name), output)
			assert.FileExists(t, w.Path("bazel-bin/warps/"+name+"_test.bin"))
		}
		assert.NotContains(t, output, "PASSED")
	})

	t.Run("they pass as a wave32 GPU too", func(t *testing.T) {
		output := w.Bazel(t, "test", "//warps/...", "--config=rocm_gfx1100", "--config=cpu").Output()
		assert.Equal(t, len(warpPrograms), strings.Count(output, "PASSED"))
	})

	t.Run("failures are reported with their cause", func(t *testing.T) {
		w.Write(t, "bad/typo.cu", "__global__ void Kernel() { no_such_function(); }\n")
		w.Write(t, "bad/wrong_test.cu", "__global__ void Kernel() {}\nint main() { Kernel<<<1, 1>>>(); return 1; }\n")
		result := w.Tool(t, port, ".")
		require.NoError(t, os.RemoveAll(w.Path("bad")))
		assert.Equal(t, 1, result.ExitCode)
		assert.Regexp(t, `Kept +MODULE.bazel`, result.Stdout)
		assert.Regexp(t, `//bad:typo\s+does not build for the GPU: bad/typo.cu:1:.*no_such_function`, result.Stdout)
		assert.Regexp(t, `//bad:wrong_test\s+FAILED`, result.Stdout)
	})

	t.Run("the manual", func(t *testing.T) { testManual(t, w) })
	t.Run("the manual's commands", func(t *testing.T) { testCommands(t, w) })
	t.Run("the tutorial", func(t *testing.T) { testTutorial(t, w) })
	t.Run("from a release", func(t *testing.T) { testRelease(t, w) })
}

// empty deletes the workspace's files. Its Bazel keeps what it has fetched and built.
func empty(t *testing.T, w *workspace.Workspace) {
	entries, err := os.ReadDir(w.Dir)
	require.NoError(t, err)
	for _, entry := range entries {
		require.NoError(t, os.RemoveAll(w.Path(entry.Name())))
	}
}

func testOddFolders(t *testing.T, w *workspace.Workspace) {
	for name, content := range map[string]string{
		"odd/données/accent_test.cu": "#include <z/z.h>\nint main() { return z(); }\n",
		"odd/lib/src/s.h":            "#pragma once\nstruct S { static int f(); };\n",
		"odd/lib/src/s.cu":           "#include \"s.h\"\nint S::f() { return 0; }\n",
		"odd/lib/src/s_test.cu":      "#include \"s.h\"\nint main() { return S::f(); }\n",
		"odd/lib/include/notes":      "",
		"odd/mirror_test.cu":         "#include <mylib/s.h>\nint main() { return S::f(); }\n",
		"odd/notes/BUILD":            "nvcc\n",
		"odd/z/MODULE.bazel":         "",
		"odd/z/src/BUILD.bazel":      `load("@absent//:defs.bzl", "their_test")`,
		"odd/z/include/z/z.h":        "int z();\n",
		"odd/z/src/z.cpp":            "#include <z/z.h>\nint z() { return 0; }\n",
		"odd/z/src/z_test.cpp":       "int main() { return 1; }\n",
	} {
		w.Write(t, name, content)
	}
	outside := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(outside, "linked_test.cpp"), []byte("int main() {}\n"), 0o644))
	require.NoError(t, os.Symlink(outside, w.Path("odd/linked")))
	require.NoError(t, os.Symlink("../src", w.Path("odd/lib/include/mylib")))

	result := w.Tool(t, os.Getenv("PORT"), ".")
	require.NoError(t, os.RemoveAll(w.Path("odd")))
	require.Zero(t, result.ExitCode, result.Output())
	assert.Contains(t, result.Stdout, "9 found, 9 ran, 9 passed")
	assert.Regexp(t, `Excluded +on purpose: //:attention\s+Vendored .*: odd/z\n`, result.Stdout)
}
