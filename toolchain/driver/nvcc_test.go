package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
)

// The programs of tests/conformance/dialect show what the respelled code does. These show that the oldest clang's
// messages are understood too, and what a real error costs.

const spacesHeader = `#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
inline void* operator new(__SIZE_TYPE__, void* place) { return place; }
__device__ inline void* operator new(__SIZE_TYPE__, void* place) { return place; }
namespace rules_hip { template <class T> struct Bare { using type = T; };
template <class T> struct Bare<T*> : Bare<T> {};
template <class T> struct Bare<T&> : Bare<T> {};
template <class F> int call(const F& f) { return f(1); }
template <class T> using ClassOf = typename Bare<T>::type; }
`

// compileCUDA runs a pass in nvcc's dialect, and also returns how often clang's front end ran.
func (l llvm) compileCUDA(t *testing.T, command string, files sdktest.Tree) (messages string, runs int, err error) {
	log := filepath.Join(t.TempDir(), "headers")
	t.Setenv("CC_PRINT_HEADERS", "1")
	t.Setenv("CC_PRINT_HEADERS_FILE", log)
	flags := append([]string{"-DRULES_HIP_PRELUDE=1", "-isystemtoolchain", "-isystemlib"}, bare...)
	// With this folder, the header is the toolchain's and not the project's.
	toolchain := sdktest.Tree{"toolchain/rules_hip/spaces.h": spacesHeader}
	messages, err = l.compile(t, command, sdktest.Join(files, toolchain), append(flags, "-include", "rules_hip/spaces.h")...)
	headers, readErr := os.ReadFile(log)
	require.NoError(t, readErr)
	return messages, strings.Count(string(headers), "spaces.h"), err
}

func TestNvccsDialect(t *testing.T) {
	sources := map[string]string{
		"a definition without spaces":   "__host__ __device__ int f(); int f() { return 1; } __global__ void k() { f(); }",
		"a device function's":           "__device__ int f(); int f() { return 1; } __global__ void k() { f(); }",
		"that the host calls too":       "__device__ int f(); int f() { return 1; } int g() { return f(); }",
		"a member's":                    "struct S { __device__ int f(); }; int S::f() { return 1; } __global__ void k() { S().f(); }",
		"a member's, in a library":      "#include <member.h>\n__global__ void k() { S().f(); }",
		"a specialisation":              "template <class T> __device__ void f(T) {} template <> void f(int) {} __global__ void k() { f(1); }",
		"HIP's overloads":               "__device__ int f() { return 1; } int f() { return 2; } __global__ void k() { f(); } int g() { return f(); }",
		"a call of the host":            "int h(); __host__ __device__ int f() { return h(); }",
		"a call of the device":          "__device__ int d() { return 1; } __host__ __device__ int f() { return d(); }",
		"constexpr":                     "__device__ constexpr int f() { return 1; } int g() { return f(); }",
		"an attribute after the name":   "int f __device__(int x) { return x; } __global__ void k() { f(1); }",
		"a dependent base":              "template <class T> struct B { void f(T); }; template <class T> struct D : B<T> { void g(T x) { f(x); } }; template struct D<int>;",
		"a missing template":            "template <class T> struct B { template <class> void f(int); }; template <class T> struct D : B<T> { void g() { this->f<T>(1); } };",
		"a constant through this":       "template <int> void f(); struct S { static const int n = 1; void g() { f<this->n>(); } };",
		"an incomplete class":           "struct S; template <class T> int f(S* s) { return s->n; }",
		"a template that is never used": "struct S {}; template <int> void f() { S(1, 2); }",
		"a jump":                        "__device__ int f(int x) { switch (x) { case 0: int y = x; return y; default: return 1; } }",
		"braces in a launch":            "__global__ void k() {} void f() { k<<<{1}, {2}>>>(); }",
		"pointers":                      "__device__ unsigned f(int* p) { return p > 0 ? reinterpret_cast<unsigned>(p) : 0; }",
		"a functor that is not const":   "struct F { int operator()(int x) { return x; } }; int n = rules_hip::call(F());",
		"a header for clang alone":      "#define __CUDACC__\n#include <traits.h>\nint n = kIntrinsic;",
		"a header for both vendors":     "#define __NVCC__\n#define __CUDACC__\n#include <both.h>",
	}
	withEachLLVM(t, func(t *testing.T, l llvm) {
		for name, source := range sources {
			for _, command := range []string{"host", "amd"} {
				files := sdktest.Tree{
					"a.cu":         source,
					"lib/member.h": "struct S { __device__ int f(); }; inline int S::f() { return 1; }",
					"lib/traits.h": "#if defined(__clang__) && defined(__has_feature) && !defined(__CUDACC__)\nenum { kIntrinsic };\n#endif",
					"lib/both.h":   "#if defined(__NVCC__) && defined(__HIP__)\n#error both\n#endif\n#ifdef __CUDACC__\nint a;\n#endif\n#ifdef __HIP__\nint a;\n#endif",
				}
				messages, _, err := l.compileCUDA(t, command, files)
				assert.NoError(t, err, "%s, %s: %s", name, command, messages)
			}
		}
	})
}

func TestARealErrorIsClangsOwnAndComesSoon(t *testing.T) {
	sources := map[string]string{
		"int h();\n__global__ void k() { h(); }":                                             "a.cu:2:23: error: no matching function for call to 'h'",
		"int h(); __host__ __device__ int f() {\nreturn h(); } __global__ void k() { f(); }": "a.cu:2:8: error: reference to __host__ function 'h'",
		"struct S;\nint f(S* s) { return s->n; }":                                            "a.cu:2:23: error: member access into incomplete type",
		"struct S; template <class T> int f(S* s) {\nreturn s->n; } int n = f<int>(0);":      "a.cu:2:9: error: member access into incomplete type",
		"template <int> void f(); struct S { int n; void g() {\nf<this->n>(); } };":          "a.cu:2:1: error: no matching function for call to 'f'",
		"__global__ void k() {\n__shared__ int n = 1; }":                                     "a.cu:2:16: error: initialization is not supported",
		"#if defined(__NVCC__) || defined(__HIP__)\n#error no GPU\n#endif":                   "a.cu:2:2: error: no GPU",
	}
	withEachLLVM(t, func(t *testing.T, l llvm) {
		for source, want := range sources {
			messages, runs, err := l.compileCUDA(t, "amd", sdktest.Tree{"a.cu": source})
			assert.ErrorIs(t, err, errReported, source)
			assert.Contains(t, messages, want)
			assert.Contains(t, []int{1, 2}, runs, source)
		}
		_, runs, err := l.compileCUDA(t, "host", sdktest.Tree{"a.cu": "__global__ void k() {}"})
		assert.NoError(t, err)
		assert.Equal(t, 1, runs)
	})
}
