// Package headers checks what a Bazel target cannot: the compilers' diagnostics, and two SDKs at once.
package headers

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/bazelbuild/rules_go/go/runfiles"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/e2e/workspace"
	"github.com/rules-hip/rules_hip/toolchain/compat"
	"github.com/rules-hip/rules_hip/toolchain/resolver/features"
)

// sdk compiles host files against one of the provided SDKs.
type sdk struct {
	root  string
	clang string
	flags []string
}

func provide(t *testing.T, part string) sdk {
	root := filepath.Join(workspace.Provide(t, part), "usr")
	clangs, err := filepath.Glob(filepath.Join(root, "lib/llvm-*/bin/clang"))
	require.NoError(t, err)
	require.Len(t, clangs, 1)

	probed := t.TempDir()
	text, err := features.Header(os.DirFS(filepath.Join(root, "include")), compat.Probes())
	require.NoError(t, err)
	require.NoError(t, os.Mkdir(filepath.Join(probed, filepath.Dir(features.HeaderPath)), 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(probed, features.HeaderPath), []byte(text), 0o644))

	flags := []string{"-fsyntax-only", "-D__HIP_PLATFORM_AMD__", "-isystem", probed, "-isystem", filepath.Join(root, "include")}
	for _, root := range []string{"overlay", "include"} {
		// Not -isystem, which would hide warnings about our headers.
		flags = append(flags, "-I", filepath.Join(workspace.Checkout(t), "toolchain/compat", root))
	}
	return sdk{root: root, clang: clangs[0], flags: flags}
}

// compile returns the compiler's messages, and whether it succeeded.
func (s sdk) compile(t *testing.T, compiler, file, source string, flags ...string) (string, bool) {
	command := exec.Command(compiler, append(append(flags, s.flags...), file)...)
	command.Dir = t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(command.Dir, file), []byte(source), 0o644))
	output, err := command.CombinedOutput()
	require.NotNil(t, command.ProcessState, "%s did not start: %v", compiler, err)
	return string(output), err == nil
}

func TestHostHeadersStandAlone(t *testing.T) {
	// Each header, and an expression that it must provide.
	headers := map[string]string{
		"builtin_types.h":          "sizeof(dim3)",
		"cuComplex.h":              "cuCrealf(make_cuComplex(1, 2))",
		"cublasLt.h":               "cublasLtCreate(0)",
		"cublas_v2.h":              "cublasCreate(0)",
		"cuda.h":                   "cuInit(0)",
		"cuda_profiler_api.h":      "cudaProfilerStart()",
		"cuda_runtime.h":           "make_int2(1, 2).x",
		"cuda_runtime_api.h":       "cudaFree(0)",
		"cufft.h":                  "cufftCreate(0)",
		"cufftXt.h":                "cufftXtExec(0, 0, 0, CUFFT_FORWARD)",
		"curand.h":                 "curandCreateGenerator(0, CURAND_RNG_PSEUDO_DEFAULT)",
		"cusolverDn.h":             "cusolverDnCreate(0)",
		"cusolverSp.h":             "cusolverSpCreate(0)",
		"cusparse.h":               "cusparseCreate(0)",
		"math_constants.h":         "CUDART_PI_F",
		"nccl.h":                   "ncclGroupStart()",
		"nvToolsExt.h":             `nvtxRangePush("range")`,
		"nvtx3/nvToolsExtCudaRt.h": `(nvtxNameCudaStreamA(0, "stream"), 0)`,
	}
	for _, part := range []string{"rocm", "rocm6"} {
		sdk := provide(t, part)
		for header, use := range headers {
			if part == "rocm6" && header == "nccl.h" {
				continue // That SDK has no RCCL.
			}
			source := "#include <" + header + ">\nint main(void) { return (int)" + use + "; }\n"
			for file, standard := range map[string]string{"main.c": "-std=c99", "main.cc": "-std=c++14"} {
				output, ok := sdk.compile(t, "gcc", file, source, standard, "-Wall", "-Wextra", "-Werror")
				assert.True(t, ok, "%s in %s on %s:\n%s", header, file, part, output)
			}
		}
	}
}

func TestCHeadersMayBeInsideExternC(t *testing.T) {
	const source = "extern \"C\" {\n#include <cuda.h>\n#include <cuda_runtime_api.h>\n}\n"
	output, ok := provide(t, "rocm").compile(t, "gcc", "main.cc", source)
	assert.True(t, ok, output)
}

func TestHostHeadersAreCXX11(t *testing.T) {
	const source = "#include <cuComplex.h>\n#include <cublas_v2.h>\n#include <cuda.h>\n#include <cuda_fp16.h>\n#include <cuda_runtime.h>\n"
	output, ok := provide(t, "rocm").compile(t, "gcc", "main.cc", source, "-std=c++11", "-Wall", "-Werror")
	assert.True(t, ok, output)
}

func TestAProjectsHeadersDoNotReplaceOurs(t *testing.T) {
	own := t.TempDir()
	for _, name := range []string{"cuda.h", "vector_functions.h", "vector_types.h"} {
		require.NoError(t, os.WriteFile(filepath.Join(own, name), []byte("#error the project's\n"), 0o644))
	}
	output, ok := provide(t, "rocm").compile(t, "gcc", "main.cc", "#include <cudaProfiler.h>\n#include <cuda_runtime.h>\n", "-I", own)
	assert.True(t, ok, output)
}

// There is no OpenGL here, so the program stands in for HIP's side, with a buffer's number as its resource.
func TestBuffersOfOpenGLByNumber(t *testing.T) {
	const source = `#include <cuda_gl_interop.h>
#include <assert.h>
long mapped;
hipError_t hipGraphicsGLRegisterBuffer(hipGraphicsResource** r, GLuint buffer, unsigned) { *r = (hipGraphicsResource*)long(buffer); return hipSuccess; }
hipError_t hipGraphicsUnregisterResource(hipGraphicsResource_t) { return hipSuccess; }
hipError_t hipGraphicsMapResources(int, hipGraphicsResource_t* r, hipStream_t) { mapped += long(*r); return hipSuccess; }
hipError_t hipGraphicsUnmapResources(int, hipGraphicsResource_t* r, hipStream_t) { mapped -= long(*r); return hipSuccess; }
hipError_t hipGraphicsResourceGetMappedPointer(void** p, size_t*, hipGraphicsResource_t r) { *p = r; return hipSuccess; }
int main() {
  void* p;
  assert(!cudaGLRegisterBufferObject(3) && !cudaGLRegisterBufferObject(5) && !cudaGLMapBufferObject(&p, 3) && long(p) == 3 && mapped == 3);
  assert(!cudaGLUnmapBufferObject(3) && mapped == 0 && !cudaGLUnregisterBufferObject(3));
  assert(cudaGLMapBufferObject(&p, 3) == cudaErrorInvalidResourceHandle && !cudaGLMapBufferObject(&p, 5));
}
`
	dir, linking := t.TempDir(), provide(t, "rocm")
	require.NoError(t, os.Mkdir(filepath.Join(dir, "GL"), 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "GL/gl.h"), nil, 0o644))
	linking.flags = slices.DeleteFunc(linking.flags, func(flag string) bool { return flag == "-fsyntax-only" })
	output, ok := linking.compile(t, "g++", "main.cc", source, "-Wall", "-Werror", "-I", dir, "-o", filepath.Join(dir, "main"))
	require.True(t, ok, output)
	said, err := exec.Command(filepath.Join(dir, "main")).CombinedOutput()
	assert.NoError(t, err, string(said))
}

func TestOpaqueTypesMayBeDeclaredFirst(t *testing.T) {
	const source = `struct Held { struct cudaArray* array; struct cudaGraphicsResource* resource; struct cublasContext* blas; };
#include <cublas_v2.h>
void release(Held h) { cudaFreeArray(h.array); cudaGraphicsUnregisterResource(h.resource); cublasCreate(&h.blas); }
`
	output, ok := provide(t, "rocm").compile(t, "gcc", "main.cc", source)
	assert.True(t, ok, output)
}

// Programs turn a status into text with a switch over every code.
func TestStatusCodesAreDistinct(t *testing.T) {
	source := "#include <cuda.h>\n#include <cufft.h>\n#include <curand.h>\n#include <cusolverDn.h>\n#define CASE(code) case code:\n"
	for _, table := range []string{"RUNTIME", "DRIVER", "CUBLAS", "CUFFT", "CURAND", "CUSOLVER", "CUSPARSE"} {
		source += fmt.Sprintf("void in_%s(int status) { switch (status) { RULES_HIP_EACH_%[1]s_CODE(CASE) break; } }\n", table)
	}
	for _, part := range []string{"rocm", "rocm6"} {
		sdk := provide(t, part)
		output, ok := sdk.compile(t, sdk.clang, "main.cc", source)
		assert.True(t, ok, "%s:\n%s", part, output)
	}
}

func TestWhatCannotBePortedSaysWhereAndWhy(t *testing.T) {
	newest, oldest := provide(t, "rocm"), provide(t, "rocm6")
	advice, err := runfiles.Rlocation("_main/cuda/unsupported/cudnn.h")
	require.NoError(t, err)
	const inMacro = "#include <cuda_runtime.h>\n#define CHECK(call) (call)\nint f(void) { return CHECK(cudaOccupancyMaxActiveClusters(0, 0, 0)); }\n"
	const clusters = "cudaOccupancyMaxActiveClusters has no counterpart in HIP. AMD GPUs have no thread block clusters."

	for name, test := range map[string]struct {
		sdk              sdk
		compiler, source string
		want             []string
	}{
		"a function, under clang": {newest, newest.clang, inMacro, []string{"main.c:3:28: error: " + clusters}},
		"a function, under gcc":   {newest, "gcc", inMacro, []string{"main.c:3:", clusters}},
		"a type of the driver": {
			newest, newest.clang, "#include <cuda.h>\nCUtensorMap map;\n",
			[]string{"main.c:2:1: error: CUtensorMap has no counterpart in HIP. AMD GPUs have no tensor memory"},
		},
		"a name that only ROCm 7 has": {
			oldest, oldest.clang, "#include <cuda_runtime.h>\ncudaLaunchMemSyncDomain domain;\n",
			[]string{"main.c:2:1: error: cudaLaunchMemSyncDomain has no counterpart in this ROCm. Use ROCm 7"},
		},
		"a header in angle brackets": {
			newest, newest.clang, "\n#include <cudnn.h>\n",
			[]string{"main.c:2:", "cudnn.h cannot be ported to AMD GPUs (cuDNN). Use MIOpen"},
		},
		"a header in quotes": {newest, "gcc", "\n#include \"nvjpeg.h\"\n", []string{"main.c:2", "Use rocJPEG"}},
	} {
		t.Run(name, func(t *testing.T) {
			output, ok := test.sdk.compile(t, test.compiler, "main.c", test.source, "-iquote", filepath.Dir(advice))
			assert.False(t, ok)
			for _, want := range test.want {
				assert.Contains(t, output, want)
			}
		})
	}

	t.Run("a project's own header wins", func(t *testing.T) {
		own := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(own, "npp.h"), []byte("enum { own };\n"), 0o644))
		const source = "#include \"npp.h\"\nint value = own;\n"
		output, ok := newest.compile(t, newest.clang, "main.c", source, "-iquote", filepath.Dir(advice), "-I", own)
		assert.True(t, ok, output)
	})
}
