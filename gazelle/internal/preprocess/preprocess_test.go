package preprocess

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/gazelle/internal/search"
	"github.com/rules-hip/rules_hip/gazelle/internal/treetest"
)

// blockers preprocesses one folder, and returns where each source is blocked, or "".
func blockers(files map[string]string, copts ...string) map[string]string {
	t := treetest.New(files)
	t.Dir("").Settings.Compile.Copts = copts
	found := map[string]string{}
	for _, u := range Run(t, search.NewFinder(t, treetest.Env)).Units {
		if b := u.Blocker; b != nil {
			found[u.File.Path] = fmt.Sprintf("%s:%d", b.File, b.Line)
		} else if u.Compiled {
			found[u.File.Path] = ""
		}
	}
	return found
}

func TestWhatBlocksASource(t *testing.T) {
	const asCUDA = "#ifdef __CUDACC__\n#error\n#endif\n"
	headers := map[string]string{
		"late.h":   "#pragma once\n#ifdef LATE\n#error\n#endif\n",
		"outer.h":  "#pragma once\n#include \"late.h\"\n",
		"macros.h": "#define QUERY cudaOccupancyMaxActiveClusters\n",
		"shim.h":   "int cudaOccupancyMaxActiveClusters();\n",
	}
	for _, test := range []struct{ name, file, source, want string }{
		{"the includer's macro", "a.cu", "#define LATE\n#include \"outer.h\"", "late.h:3"},
		{"a macro that comes too late", "a.cu", "#include \"outer.h\"\n#define LATE\n#include \"late.h\"", ""},
		{"a macro that was undefined", "a.cu", "#define LATE\n#undef LATE\n#include \"outer.h\"", ""},
		{"a macro that may be defined", "a.cu", "#if __GNUC__ > 4\n#define LATE\n#endif\n#include \"outer.h\"", ""},
		{"the else of an unknown condition", "a.cu", "#if __GNUC__ > 4\n#else\n#error\n#endif", ""},
		{"a macro of the system's", "a.c", "#include <sys/syscall.h>\n#ifndef __NR_gettid\n#error\n#endif", ""},
		{"a guard of CUDA's headers", "a.cu", "#include <cuda_runtime.h>\n#ifndef __CUDA_RUNTIME_H__\n#error\n#endif", ""},
		{"the host pass", "a.cu", "#ifndef __CUDA_ARCH__\n#error\n#endif", "a.cu:2"},
		{"the device pass", "a.cu", "#if __CUDA_ARCH__ == 800\n#error\n#endif", "a.cu:2"},
		{"host C++", "a.cpp", "#if defined(__CUDACC__) || defined(CUDART_VERSION)\n#error\n#endif", ""},
		{"host C++ with CUDA's header", "a.cpp", "#include <cuda.h>\n#if CUDA_VERSION == 12040\n#error\n#endif", "a.cpp:3"},
		// The #error shows whether the source is taken for CUDA.
		{"C++ with a launch", "a.cpp", asCUDA + "void f() { k<<<1, 1>>>(); }", "a.cpp:2"},
		{"C++ with a kernel", "a.cpp", asCUDA + "#include <cuda_runtime.h>\n__global__ void k() {}", "a.cpp:2"},
		{"C++ that declares a kernel", "a.cpp", asCUDA + "#include <cuda_runtime.h>\n__global__ void k();", ""},
		{"C++ with a device method", "a.cpp", asCUDA + "struct V { __device__ void f(); };", "a.cpp:2"},
		{"C++ with CUDA's header for the qualifiers", "a.cpp", asCUDA + "#include <cuda_runtime.h>\n__device__ void f();", ""},
		{"C++ that defines the qualifiers away", "a.cpp", asCUDA + "#define __device__\n__device__ void f();", ""},
		{"C++ with a qualifier in a macro", "a.cpp", asCUDA + "#define HD __device__", ""},
		{"C++ with a launch for nvcc alone", "a.cpp", asCUDA + "#ifdef __CUDACC__\n__global__ void f() { k<<<1, 1>>>(); }\n#endif", ""},
		{"C", "a.c", "#ifndef __cplusplus\n#error\n#endif", "a.c:2"},
		{"an optional library that cannot be ported", "a.cu", "#if __has_include(<cudnn.h>)\n#include <cudnn.h>\n#endif", ""},
		{"an optional library that is there in part", "a.cu", "#if __has_include(<nvml.h>)\n#error\n#endif", ""},
		{"the part of NVML that is there", "a.c", "#include <nvml.h>\nnvmlDevice_t nvmlDevice;\nint f() { return nvmlDeviceGetCount_v2(&nvmlDeviceCount); }", ""},
		{"a sensor of NVML's", "a.c", "#include <nvml.h>\nint f() { return nvmlDeviceGetPowerUsage(0, 0); }", "a.c:2"},
		{"NVML that is opened at run time", "a.cu", "#include <cuda.h>\nint f() { return table.nvmlDeviceGetPowerUsage(0, 0); }", ""},
		{"a missing name in an unused macro", "a.cu", "#include \"macros.h\"", ""},
		{"a missing name in a used macro", "a.cu", "#include \"macros.h\"\nint n = QUERY();", "macros.h:1"},
		{"a missing name that the project has", "a.cu", "#include \"shim.h\"\nint n = cudaOccupancyMaxActiveClusters();", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			files := maps.Clone(headers)
			files[test.file] = test.source
			assert.Equal(t, test.want, blockers(files)[test.file])
		})
	}
}

func TestFlagsDefineMacros(t *testing.T) {
	for flag, name := range map[string]string{"-mavx2": "__AVX2__", "-march=native": "__FMA__", "-fopenmp": "_OPENMP"} {
		files := map[string]string{"a.cpp": "#ifndef " + name + "\n#error\n#endif"}
		assert.Equal(t, "a.cpp:2", blockers(files)["a.cpp"], name)
		assert.Empty(t, blockers(files, flag)["a.cpp"], flag)
	}
}

// model is a preprocessor that remembers nothing, for files whose lines are those that randomFile writes.
type model struct {
	files   map[string]string
	defined map[string]bool
	entered map[string]bool
}

func (m model) firstError(name string) string {
	lines := strings.Split(m.files[name], "\n")
	if lines[0] == "#pragma once" && m.entered[name] {
		return ""
	}
	m.entered[name] = true
	live := true
	for i, line := range lines {
		switch directive, operand, _ := strings.Cut(line, " "); {
		case directive == "#ifdef" || directive == "#ifndef":
			live = m.defined[operand] == (directive == "#ifdef")
		case directive == "#endif":
			live = true
		case !live:
		case directive == "#define" || directive == "#undef":
			m.defined[operand] = directive == "#define"
		case directive == "#error":
			return fmt.Sprintf("%s:%d", name, i+1)
		case directive == "#include":
			if place := m.firstError(strings.Trim(operand, `"`)); place != "" {
				return place
			}
		}
	}
	return ""
}

func randomFile(random *rand.Rand, headers, changes int) string {
	var text strings.Builder
	for range 1 + random.IntN(6) {
		name := "ABC"[random.IntN(3):][:1]
		include := fmt.Sprintf("#include \"h%d.h\"\n", random.IntN(headers))
		switch choice := random.IntN(8 + changes); {
		case choice < 5:
			text.WriteString(include)
		case choice < 7:
			fmt.Fprintf(&text, "%s %s\n%s#endif\n", []string{"#ifdef", "#ifndef"}[random.IntN(2)], name, include)
		case choice < 8:
			fmt.Fprintf(&text, "#ifdef %s\n#error\n#endif\n", name)
		default:
			fmt.Fprintf(&text, "%s %s\n", []string{"#define", "#define", "#undef"}[random.IntN(3)], name)
		}
	}
	return text.String()
}

func TestSummariesChangeNoOutcome(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 2000 {
		files := map[string]string{}
		headers := 2 + random.IntN(8)
		for i := range headers {
			files[fmt.Sprintf("h%d.h", i)] = "#pragma once\n" + randomFile(random, headers, random.IntN(2))
		}
		want := map[string]string{}
		for i := range 4 {
			name := fmt.Sprintf("s%d.cpp", i)
			files[name] = randomFile(random, headers, 6)
			want[name] = model{files, map[string]bool{}, map[string]bool{}}.firstError(name)
		}
		require.Equal(t, want, blockers(files), "%q", files)
	}
}
