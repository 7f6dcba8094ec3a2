package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/e2e/workspace"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
)

// Without HIP's headers a pass takes a moment, and what a launch needs has to be declared.
const bareHeader = `#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
struct dim3 { unsigned x, y, z; dim3(unsigned x) : x(x), y(1), z(1) {} };
extern "C" int __hipPushCallConfiguration(dim3, dim3, __SIZE_TYPE__ = 0, void* = 0);
extern "C" int hipLaunchKernel(const void*, dim3, dim3, void**, __SIZE_TYPE__, void*);
`

var bare = []string{"-nogpuinc", "-nogpulib", "-include", "bare.h"}

type llvm struct{ root, folder string }

// withEachLLVM runs a test with the oldest and the newest clang that we support.
func withEachLLVM(t *testing.T, test func(*testing.T, llvm)) {
	if os.Getenv("TEST_SRCDIR") == "" {
		t.Skip("this test needs the provided SDKs: run it with Bazel")
	}
	for _, part := range []string{"rocm", "rocm6"} {
		root := filepath.Join(workspace.Provide(t, part), "usr")
		folders, err := filepath.Glob(filepath.Join(root, "lib/llvm-*"))
		require.NoError(t, err)
		require.Len(t, folders, 1)
		t.Run(filepath.Base(folders[0]), func(t *testing.T) { test(t, llvm{root, folders[0]}) })
	}
}

func (l llvm) tool(name string) string { return filepath.Join(l.folder, "bin", name) }

func (l llvm) clang(command string, flags []string) []string {
	side := []string{"--cuda-device-only", "--offload-arch=gfx90a"}
	if command == "host" {
		side = []string{"--cuda-host-only"}
	}
	return slices.Concat([]string{l.tool("clang"), "--no-default-config", "--hip-version=6.4.0", "-fuse-cuid=none"}, side, flags, []string{"-x", "hip", "a.cu"})
}

// compile runs a pass over a.cu in a new folder, which it enters, and returns what the driver said.
func (l llvm) compile(t *testing.T, command string, files sdktest.Tree, flags ...string) (string, error) {
	t.Chdir(sdktest.Join(files, sdktest.Tree{"bare.h": bareHeader}).Write(t))
	arguments := []string{command, "-o", "out", "-unit", "unit"}
	if command == "amd" {
		arguments = append(arguments, "-processor", "gfx90a", "-wave", "64", "-lld", l.tool("lld"))
	}
	var messages strings.Builder
	err := run(slices.Concat(arguments, []string{"--"}, l.clang(command, flags)), &messages)
	return messages.String(), err
}

// opcodes counts the instructions of a code object, but for the padding between its functions.
func (l llvm) opcodes(t *testing.T, path string) map[string]int {
	listing, err := exec.Command(l.tool("llvm-objdump"), "-d", path).Output()
	require.NoError(t, err)
	counts := map[string]int{}
	for _, opcode := range regexp.MustCompile(`(?m)^\t(\w+)`).FindAllSubmatch(listing, -1) {
		counts[string(opcode[1])]++
	}
	delete(counts, "s_nop")
	require.NotEmpty(t, counts)
	return counts
}

func utf16LE(text string) string {
	return "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00"
}

func TestRespellings(t *testing.T) {
	const kernel = "__global__ void k() {}\n"
	projects := map[string]sdktest.Tree{
		"spaced launch":            {"a.cu": kernel + "void f() { k << <1, 1 >> > (); }"},
		"spaced launch in a macro": {"a.cu": kernel + "#include <on.h>\nvoid f() { k ON(1) (); }", "lib/on.h": "#define ON(n) << \\\n <n, n >> >"},
		"UTF-16":                   {"a.cu": utf16LE("#include \"k.h\"\r\nvoid f() { k << <1, 1 >> > (); }"), "k.h": utf16LE(kernel)},
		"Ctrl-Z":                   {"a.cu": "#include \"k.h\"\r\n\x1a", "k.h": kernel + "\x1a\r\n"},
		"Windows's includes": {
			"a.cu":        `#include "sub\Util.H"` + "\n#include <ON.h>\nvoid f() { k<<<one, two>>>(); }",
			"Sub/util.h":  `#include "..\new\k.h"` + "\nconst int one = 1;",
			"new/k.h":     kernel,
			"lib/on.h":    "const int two = 2;",
			"lib/other.h": "#error unused",
		},
	}
	withEachLLVM(t, func(t *testing.T, l llvm) {
		for name, files := range projects {
			for _, command := range []string{"host", "amd"} {
				messages, err := l.compile(t, command, files, append(bare, "-isystemlib")...)
				assert.NoError(t, err, name)
				assert.Empty(t, messages, name)
			}
		}
	})
}

func TestTheHostReadsATableThatOnlyThePreprocessorShows(t *testing.T) {
	files := sdktest.Tree{
		"a.cu": "#define HEADER \"t.h\"\n#include HEADER\nchar f(int i) { use(&onHost, &onDevice); return letters[i] + words[i][0]; }",
		"t.h": `__device__ const char letters[] = "the letters", *const words[] = {"a word", nullptr};
struct Empty {};
constexpr Empty onHost;
__device__ const Empty onDevice = {};
void use(const void*, const void*);`,
	}
	withEachLLVM(t, func(t *testing.T, l llvm) {
		for _, flag := range []string{"-O2", "-g", "-fgpu-rdc"} {
			messages, err := l.compile(t, "host", files, append(bare, "-DRULES_HIP_PRELUDE=1", flag)...)
			require.NoError(t, err, messages)
			object, err := os.ReadFile("out")
			require.NoError(t, err)
			assert.Contains(t, string(object), "the letters", flag)
			assert.Contains(t, string(object), "a word", flag)
		}
	})
}

func TestOpenMPWithoutItsRuntimeIsExplained(t *testing.T) {
	withEachLLVM(t, func(t *testing.T, l llvm) {
		files := sdktest.Tree{"a.cu": "void f() {\n#pragma omp parallel\n{}\n}"}
		messages, err := l.compile(t, "host", files, append(bare, "-DRULES_HIP_PRELUDE=1", "-Werror=source-uses-openmp")...)
		require.Error(t, err)
		assert.Regexp(t, `(?s)a.cu:2:.*no libomp.so`, messages)
	})
}

func TestARespelledFileKeepsItsName(t *testing.T) {
	files := sdktest.Tree{
		"a.cu": "#include \"lib/launch.h\"",
		"lib/launch.h": `__global__ void k() {}
void f() { k << <1, 1 >> > (); }
static_assert(__LINE__ == 3 && __builtin_strcmp(__FILE__, "./lib/launch.h") == 0);
#warning here`,
	}
	withEachLLVM(t, func(t *testing.T, l llvm) {
		messages, err := l.compile(t, "host", files, append(bare, "-g", "-MD", "-MF", "deps")...)
		require.NoError(t, err, messages)
		assert.Equal(t, 1, strings.Count(messages, "./lib/launch.h:4:2: warning: here"), messages)
		for _, output := range []string{"deps", "out"} {
			contents, err := os.ReadFile(output)
			require.NoError(t, err)
			assert.Contains(t, string(contents), "launch.h")
			assert.NotContains(t, string(contents), "respelled")
		}
	})
}

func TestErrorsNameTheUsersLine(t *testing.T) {
	projects := map[string]sdktest.Tree{
		"a.cu:3:9: error: use of undeclared identifier 'b'": {"a.cu": "__global__ void k() {}\nvoid f() { k << <1, 1 >> > (); }\nint a = b;"},
		"a.cu:1:10: error: expected ';'":                    {"a.cu": "int a = 1"},
		"a.cu:1:10: fatal error: 'TWO.h' file not found":    {"a.cu": `#include "TWO.h"`, "two.h": "", "Two.h": ""},
		"a.cu:2:27: error: invalid instruction":             {"a.cu": "\n" + `__global__ void k() { asm("v_nothing"); }`},
	}
	withEachLLVM(t, func(t *testing.T, l llvm) {
		for want, files := range projects {
			messages, err := l.compile(t, "amd", files, bare...)
			assert.ErrorIs(t, err, errReported)
			assert.Contains(t, messages, want)
			assert.Equal(t, 1, strings.Count(messages, "error:"), messages)
			assert.NotContains(t, messages, "fix-it")
		}
	})
}

func TestFindingsArePlacedWithoutDebugInformation(t *testing.T) {
	defer func(original []pass.Pass) { passes = original }(passes)
	passes = []pass.Pass{func(m *ir.Module, target pass.Target) (findings []pass.Finding) {
		for _, f := range m.Functions {
			for in := range f.Instructions() {
				if in.Op() == "fdiv" {
					findings = append(findings, pass.Finding{At: in, Message: "a division for " + target.Processor})
				}
			}
		}
		return findings
	}}
	source := "template <class T> __global__ void k(T* p) {\n*p = 1 / *p; }\ntemplate __global__ void k(float*);\ntemplate __global__ void k(double*);"
	withEachLLVM(t, func(t *testing.T, l llvm) {
		messages, err := l.compile(t, "amd", sdktest.Tree{"a.cu": source}, bare...)
		assert.ErrorIs(t, err, errReported)
		assert.Equal(t, "a.cu:2: error: a division for gfx90a\n", messages)
	})
}

// This takes each clang's IR for HIP's headers and the device libraries through our reader and our printer.
func TestTheCodeIsClangsOwn(t *testing.T) {
	defer func(original []pass.Pass) { passes = original }(passes)
	passes = nil
	source, err := os.ReadFile("testdata/constructs.hip")
	require.NoError(t, err)
	withEachLLVM(t, func(t *testing.T, l llvm) {
		bitcode, err := filepath.Glob(filepath.Join(l.folder, "lib/clang/*/amdgcn/bitcode"))
		require.NoError(t, err)
		sdk := []string{"--rocm-path=" + l.root, "--rocm-device-lib-path=" + bitcode[0], "-isystem", l.root + "/include"}
		for _, mode := range [][]string{{"-O3"}, {"-O3", "-g"}} {
			flags := slices.Concat(sdk, mode)
			messages, err := l.compile(t, "amd", sdktest.Tree{"a.cu": string(source)}, flags...)
			require.NoError(t, err, messages)
			whole := l.clang("amd", append(flags, "--no-gpu-bundle-output", "-c", "-o", "whole"))
			output, err := exec.Command(whole[0], whole[1:]...).CombinedOutput()
			require.NoError(t, err, string(output))
			assert.Equal(t, l.opcodes(t, "whole"), l.opcodes(t, "out"), mode)
		}
	})
}

func TestBadArguments(t *testing.T) {
	assert.ErrorContains(t, run([]string{"link"}, io.Discard), "must be one of amd, amd-link, ")
	assert.ErrorContains(t, run([]string{"host", "-o", "out", "--", "clang"}, io.Discard), "-unit")
}
