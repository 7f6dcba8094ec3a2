package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// What these compute is tested in tests/ptx, and nvcuda::wmma's machine code in tools/bench/gpu.
func TestPTXMultipliesOnTheMatrixCores(t *testing.T) {
	const source = `#define MMA(form) asm volatile("mma.sync.aligned." form " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" \
  : "+r"(p[0]), "+r"(p[1]), "+r"(p[2]), "+r"(p[3]) : "r"(p[4]), "r"(p[5]), "r"(p[6]), "r"(p[7]), "r"(p[8]), "r"(p[9]))
__global__ void k(int* p) {
  p += 10 * __builtin_amdgcn_workitem_id_x();
  MMA("m16n8k16.row.col.f32.f16.f16.f32");
  MMA("m16n8k16.row.col.f32.bf16.bf16.f32");
  MMA("m16n8k32.row.col.s32.s8.s8.s32");
}`
	const onRDNA = "f32_16x16x16_bf16 f32_16x16x16_f16 i32_16x16x16_iu8"
	cases := []struct{ processor, macro, want string }{
		{"gfx906", "NOTHING", ""},
		{"gfx908", "NOTHING", "f32_16x16x16f16 f32_16x16x4f32 i32_16x16x16i8"},
		{"gfx90a", "NOTHING", "f32_16x16x16bf16_1k f32_16x16x4f32 i32_16x16x16i8"},
		{"gfx90a", "RULES_HIP_MATRIX_FLUSHES_HALVES", "f32_16x16x16bf16_1k f32_16x16x16f16 i32_16x16x16i8"},
		{"gfx942", "NOTHING", "f32_16x16x16_bf16 f32_16x16x16_f16 i32_16x16x32_i8"},
		{"gfx1100", "NOTHING", onRDNA},
		{"gfx1100", "RULES_HIP_NO_MATRIX_CORES", ""},
		{"gfx1201", "NOTHING", onRDNA},
	}
	withEachLLVM(t, func(t *testing.T, l llvm) {
		for _, c := range cases {
			var got []string
			listing := l.codeFor(t, c.processor, source, append(bare, "-D"+c.macro)...)
			for _, match := range regexp.MustCompile(`v_(?:mf|wm)ma_(\w+)`).FindAllStringSubmatch(listing, -1) {
				got = append(got, match[1])
			}
			assert.Equal(t, c.want, strings.Join(slices.Compact(slices.Sorted(slices.Values(got))), " "), c)
		}
	})
}
