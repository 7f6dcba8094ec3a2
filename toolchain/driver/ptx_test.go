package main

import (
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
)

var asCUDA = slices.Concat(bare, []string{"-DRULES_HIP_PRELUDE=1"})

// What these compute is tested in tests/ptx, with one clang and optimised.
func TestPTXBuilds(t *testing.T) {
	sources := map[string]string{
		"more errors than clang shows": "__global__ void k(float* x) {\n" + strings.Repeat(`asm volatile("neg.f32 %0, %0;" : "+f"(*x));`+"\n", 600) + "}",
		"pasted constraints": `#define S(x) #x
#define X(x) S(x)
#define OUT "=d"
#define MOVE(type, kind, to, from) asm("mov." #type " %0, %1;" : "=" X(kind)(to) : \
    S(kind)(from))
__global__ void k(float* x, short* h, double* d) {
  MOVE(f32, f, x[0], x[1]); MOVE(b16, h, h[0], h[1]);
  asm("mov.b64 %0, %1;" : OUT(*d) : "l"(x));
  static_assert(S(f)[0] == 'f');
}`,
		"single percents": "#define READ(name) asm(\"mov.u32 %0, %\" #name \";\" : \"=r\"(*p))\r\n" +
			"__global__ void k(int* p) { READ(laneid);\r\nasm(R\"(mov.u32 %0, %tid.x;\r\n add.u32 %0, %0, 1; mov.u32 %0, %%smid; mov.u32 %0, %clock;)\" : \"=r\"(p[1])); }",
		"a carry through calls": `struct Big { long a[20]; };
__device__ Big first(Big b, int* p) { asm("add.cc.s64 %0, %0, %0;" : "+l"(b.a[*p])); return b; }
__device__ int next(int n) { asm("addc.s32 %0, %0, 0;" : "+r"(n)); return n > 1 ? next(n - 1) : n; }
__global__ void k(Big* b, int* p) { *b = first(*b, p); *p = next(*p); asm("bar.sync 1, 64;"); }`,
		"the host's and AMD's": `int f(int a, int b) { int d; asm("mull %2" : "+a"(a), "=d"(d) : "q"(b)); return d; }
__global__ void k(float* x) { asm("v_mov_b32 %0, 1.0" : "=v"(*x)); asm("neg.f32 %0, %0;" : "+f"(*x)); }`,
	}
	withEachLLVM(t, func(t *testing.T, l llvm) {
		for name, source := range sources {
			for _, flags := range [][]string{{"host"}, {"amd", "-O3"}, {"amd", "-O0", "-g"}} {
				messages, err := l.compile(t, flags[0], sdktest.Tree{"a.cu": source}, append(flags[1:], append(asCUDA, "-Wall", "-Werror")...)...)
				assert.NoError(t, err, name)
				assert.Empty(t, messages, name)
			}
		}
	})
}

func TestPTXErrorsNameTheLine(t *testing.T) {
	files := sdktest.Tree{
		"a.cu": "#include \"hopper.h\"\n__global__ void k(float* x) { used<1>(*x); used<2>(*x); }",
		"hopper.h": `__device__ void unused() { asm("tcgen05.fence::before_thread_sync;"); }
template <int> __device__ void used(float x) {
  asm("wgmma.wait_group.sync.aligned 0;" :: "f"(x));
}`,
	}
	withEachLLVM(t, func(t *testing.T, l llvm) {
		messages, err := l.compile(t, "amd", files, asCUDA...)
		assert.ErrorIs(t, err, errReported)
		assert.Regexp(t, "^(./)?hopper.h:3: error: inline PTX: `wgmma.wait_group.sync.aligned` cannot .*rocWMMA.*\n$", messages)
	})
}

func TestSimplePTXIsOneOrTwoInstructions(t *testing.T) {
	wanted := map[string]string{
		"bfe.u32 %0, %1, 5, 7;":                       "v_bfe_u32",
		"bfe.s32 %0, %1, 5, 7;":                       "v_bfe_i32",
		"and.b32 %0, %2, 15; bfe.u32 %0, %1, %0, 7;":  "v_and_b32 v_bfe_u32",
		"bfi.b32 %0, %1, %2, 8, 5;":                   "v_lshlrev_b32 v_bfi_b32",
		"prmt.b32 %0, %1, %2, 0x5170;":                "v_perm_b32",
		"lop3.b32 %0, %1, %2, %3, 0xea;":              "v_and_or_b32",
		"shf.r.wrap.b32 %0, %1, %2, %3;":              "v_alignbit_b32",
		"dp4a.u32.u32 %0, %1, %2, %3;":                "v_dot4_u32_u8",
		"ld.shared.u32 %0, [%1+8];":                   "ds_read_b32",
		"add.cc.u32 %0, %1, %2; addc.u32 %0, %0, %3;": "v_add_co_u32 v_addc_co_u32",
		"mov.u32 %0, %%laneid;":                       "v_mbcnt_lo_u32_b32 v_mbcnt_hi_u32_b32 v_and_b32",
	}
	// Scalar instructions load constants, wait and return.
	vector := regexp.MustCompile(`(?m)^\t((?:v|ds|buffer|scratch)_\w+?)(?:_e32|_e64)? `)
	withEachLLVM(t, func(t *testing.T, l llvm) {
		for text, want := range wanted {
			source := fmt.Sprintf(`__device__ __attribute__((used)) int f(int a, int b, int c) {
  int d; asm(%q : "=r"(d) : "r"(a), "r"(b), "r"(c)); return d; }`, text)
			messages, err := l.compile(t, "amd", sdktest.Tree{"a.cu": source}, append(bare, "-O3")...)
			require.NoError(t, err, messages)
			listing, err := exec.Command(l.tool("llvm-objdump"), "-d", "out").Output()
			require.NoError(t, err)
			var got []string
			for _, match := range vector.FindAllStringSubmatch(string(listing), -1) {
				got = append(got, match[1])
			}
			assert.Equal(t, want, strings.Join(got, " "), text)
		}
	})
}
