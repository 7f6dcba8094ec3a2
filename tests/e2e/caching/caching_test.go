// Package caching checks that builds do the least work, and that their outputs do not depend on where they ran.
package caching

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/e2e/workspace"
)

func newProject(t *testing.T) *workspace.Workspace {
	w := workspace.New(t)
	w.Write(t, "BUILD.bazel", `load("@rules_hip//rules:defs.bzl", "hip_binary", "hip_library")
hip_library(name = "kernel", srcs = ["kernel.cu"])
hip_binary(name = "main", srcs = ["main.cc"], deps = [":kernel"])
`)
	w.Write(t, "kernel.cu", `#include <assert.h>
static __global__ void Kernel(int* x) { assert(x); *x = __shfl_sync(0xffffffff, *x, sizeof(__DATE__ __TIME__)); }
const char* Launch() { Kernel<<<1, 32>>>(nullptr); return __FILE__ __TIME__; }
`)
	w.Write(t, "main.cc", "#include <cuda_runtime.h>\nconst char* Launch();\nint main() { return *Launch() + cudaDeviceSynchronize(); }\n")
	return w
}

// build returns the mnemonics of the actions that really ran. Debug information is where paths would show.
func build(t *testing.T, w *workspace.Workspace, flags ...string) (ran []string) {
	t.Helper()
	log := filepath.Join(t.TempDir(), "log.json")
	w.Bazel(t, append([]string{"build", "//:main", "--config=rocm_gfx90a", "-c", "dbg", "--disk_cache=", "--execution_log_json_file=" + log}, flags...)...)
	text, err := os.ReadFile(log)
	require.NoError(t, err)
	for decoder := json.NewDecoder(strings.NewReader(string(text))); decoder.More(); {
		var spawn struct {
			Mnemonic string
			CacheHit bool
		}
		require.NoError(t, decoder.Decode(&spawn))
		if !spawn.CacheHit {
			ran = append(ran, spawn.Mnemonic)
		}
	}
	return ran
}

func TestCaching(t *testing.T) {
	disk, remote := "--disk_cache="+t.TempDir(), "--remote_cache="+startRemoteCache(t)
	first, second := newProject(t), newProject(t)

	ran := build(t, first, disk, remote)
	program := first.Read(t, "bazel-bin/main")
	t.Run("one action for each pass, and no Go", func(t *testing.T) {
		assert.Subset(t, ran, []string{"HipPrecompile", "HipHostCompile", "HipDeviceCompile", "HipBundle"})
		assert.NotContains(t, strings.Join(ran, " "), "Go")
	})

	t.Run("another checkout gives the same bytes", func(t *testing.T) {
		assert.ElementsMatch(t, ran, build(t, second))
		assert.True(t, program == second.Read(t, "bazel-bin/main"), "the programs differ")
		for _, path := range []string{filepath.Dir(first.Dir), workspace.Checkout(t) + "/", workspace.Provide(t, "rocm")} {
			assert.False(t, strings.Contains(program, path), "the program holds the path %s", path)
		}
	})

	for name, cache := range map[string]string{"disk": disk, "remote": remote} {
		t.Run("another checkout compiles nothing with a "+name+" cache", func(t *testing.T) {
			second.Bazel(t, "clean")
			assert.Empty(t, build(t, second, cache))
			assert.True(t, program == second.Read(t, "bazel-bin/main"), "the programs differ")
		})
	}

	t.Run("a cached precompiled header serves new code", func(t *testing.T) {
		second.Write(t, "kernel.cu", second.Read(t, "kernel.cu")+"__global__ void Another() {}\n")
		ran := build(t, second, remote)
		assert.Contains(t, ran, "HipDeviceCompile")
		assert.NotContains(t, ran, "HipPrecompile")
	})

	t.Run("an added architecture compiles only its own passes", func(t *testing.T) {
		// With the same caches as before: Bazel 9 runs every action again when they change.
		assert.ElementsMatch(t, []string{"HipPrecompile", "HipDeviceCompile", "HipBundle", "CppLink"},
			build(t, first, disk, remote, "--@rules_hip//rules:archs=gfx90a,gfx1100"))
	})

	t.Run("compile_commands.json", func(t *testing.T) {
		result := first.Tool(t, os.Getenv("COMPILE_COMMANDS"))
		require.Zero(t, result.ExitCode, result.Output())
		var commands []struct {
			Directory, File string
			Arguments       []string
		}
		require.NoError(t, json.Unmarshal([]byte(first.Read(t, "compile_commands.json")), &commands))
		var files []string
		for _, entry := range commands {
			files = append(files, entry.File)
			// An editor only parses, so the folder of the outputs need not exist.
			check := exec.Command(entry.Arguments[0], append(entry.Arguments[1:], "-fsyntax-only", "-MF", os.DevNull)...)
			check.Dir = entry.Directory
			output, err := check.CombinedOutput()
			assert.NoError(t, err, "%s", output)
		}
		assert.ElementsMatch(t, []string{"kernel.cu", "main.cc"}, files)
	})
}
