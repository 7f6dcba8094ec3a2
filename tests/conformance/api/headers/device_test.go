package headers

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// devicePass compiles a .cu file for gfx90a, with the prelude.
func (s sdk) devicePass(t *testing.T, source string, flags ...string) (string, bool) {
	bitcode, err := filepath.Glob(filepath.Join(s.root, "lib/llvm-*/lib/clang/*/amdgcn/bitcode"))
	require.NoError(t, err)
	require.Len(t, bitcode, 1)
	return s.compile(t, s.clang, "main.cu", source, append(flags,
		"-x", "hip", "--cuda-device-only", "--offload-arch=gfx90a",
		"--rocm-path="+s.root, "--rocm-device-lib-path="+bitcode[0],
		"-DRULES_HIP_PRELUDE=1", "-include", "rules_hip/prelude.h")...)
}

func TestDeviceCodeThatCannotBePortedSaysWhereAndWhy(t *testing.T) {
	sdk := provide(t, "rocm")

	// Each mistake is on a line of its own, and wants patterns that begin at that line's number.
	for name, test := range map[string]struct {
		flags  []string
		source string
		want   []string
	}{
		"under warp32": {
			source: `#include <cooperative_groups.h>
__device__ void f(int v, unsigned long mask, cudaSurfaceObject_t s) {
  __shfl_xor_sync(~0ull, v, 1);
  __ballot_sync(mask, v);
  surf2Dwrite(double4(), s, 0, 0);
  cooperative_groups::this_cluster();
}`,
			want: []string{
				`3:\d+: error: .* set compat = "native"`,
				`4:\d+: error: .* set compat = "native"`,
				`5:\d+: note: in instantiation of .*surf2Dwrite`,
				`6:\d+: error: 'this_cluster' .* Use this_thread_block`,
			},
		},
		"under native, with mixed waves": {
			flags: []string{"-DRULES_HIP_COMPAT_NATIVE=1", "-DRULES_HIP_MIXED_WAVES=1"},
			source: `__device__ int f(int v) { return __shfl_sync(0xffffffff, v, 0); }
int lanes[RULES_HIP_WAVE_SIZE];
#if RULES_HIP_WAVE_SIZE == 64
#endif`,
			want: []string{
				`1:\d+: error: .* set compat = "warp32"`,
				`2:\d+: error: RULES_HIP_WAVE_SIZE has no one value`,
				`3:\d+: error: RULES_HIP_WAVE_SIZE has no one value`,
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			output, ok := sdk.devicePass(t, test.source, test.flags...)
			assert.False(t, ok)
			for _, want := range test.want {
				assert.Regexp(t, `(?m)^main\.cu:`+want, output)
			}
		})
	}
}

func TestDeviceHeadersStandAloneInHostFiles(t *testing.T) {
	// Each header, and an expression that it must provide.
	headers := map[string]string{
		"cooperative_groups.h":       "0",
		"cuda/atomic":                "cuda::atomic<int>(1).load()",
		"cuda_bf16.h":                "__bfloat162float(__float2bfloat16_rn(1))",
		"cuda_fp16.h":                "__high2float(__floats2half2_rn(1, 2))",
		"cuda_fp8.h":                 "__nv_fp8_e5m2(1.0f).__x",
		"device_launch_parameters.h": "sizeof(uint3)",
		"vector_functions.h":         "make_float3(1, 2, 3).z",
	}
	for _, part := range []string{"rocm", "rocm6"} {
		sdk := provide(t, part)
		for header, use := range headers {
			source := "#include <" + header + ">\nint main() { return (int)" + use + "; }\n"
			output, ok := sdk.compile(t, "gcc", "main.cc", source, "-std=c++14", "-Wall", "-Wextra", "-Werror")
			assert.True(t, ok, "%s on %s:\n%s", header, part, output)
		}
	}
}

// The rules give the headers as system headers, which would hide both kinds of fault.
func TestDeviceHeadersGiveNoWarningAndSurviveShortMacros(t *testing.T) {
	source := ""
	for _, header := range []string{
		"cooperative_groups/memcpy_async.h", "cooperative_groups/reduce.h", "cooperative_groups/scan.h",
		"cuda/pipeline", "cuda_fp8.h", "cuda_pipeline.h", "mma.h",
	} {
		source += "#include <" + header + ">\n"
	}
	source += `__global__ void copy(cudaSurfaceObject_t s) { surf2Dwrite(surf2Dread<float4>(s, 0, 0), s, 0, 1, cudaBoundaryModeZero); }`
	for _, part := range []string{"rocm", "rocm6"} {
		output, ok := provide(t, part).devicePass(t, source, "-Wall", "-Wextra", "-DM=1", "-DN=1", "-DK=1")
		assert.True(t, ok, part)
		assert.Empty(t, output, part)
	}
}
