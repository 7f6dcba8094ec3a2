package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/catalog/arch"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
	"github.com/rules-hip/rules_hip/toolchain/driver/repair"
	"github.com/rules-hip/rules_hip/toolchain/driver/repair/waits"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
)

// listing returns the machine code of a code object, with labels at the targets of its branches.
func (l llvm) listing(t *testing.T, path string) string {
	listing, err := exec.Command(l.tool("llvm-objdump"), "-d", "--symbolize-operands", "--no-leading-addr", path).Output()
	require.NoError(t, err)
	return string(listing)
}

// code compiles a source without HIP's headers.
func (l llvm) code(t *testing.T, source string, flags ...string) string {
	messages, err := l.compile(t, "amd", sdktest.Tree{"a.cu": source}, slices.Concat(bare, []string{"-O3"}, flags)...)
	require.NoError(t, err, messages)
	assert.Empty(t, messages)
	return l.listing(t, "out")
}

// withHIP returns the flags for a source that needs HIP's headers.
func (l llvm) withHIP(t *testing.T) []string {
	bitcode, err := filepath.Glob(filepath.Join(l.folder, "lib/clang/*/amdgcn/bitcode"))
	require.NoError(t, err)
	return []string{"--rocm-path=" + l.root, "--rocm-device-lib-path=" + bitcode[0], "-isystem", l.root + "/include"}
}

// codeFor compiles a source for a GPU of the test's choice.
func (l llvm) codeFor(t *testing.T, processor, source string, flags ...string) string {
	t.Chdir(sdktest.Tree{"a.cu": source, "bare.h": bareHeader}.Write(t))
	gpu, _ := arch.Lookup(processor)
	arguments := []string{"amd", "-o", "out", "-unit", "unit", "-processor", processor, "-wave", strconv.Itoa(gpu.Wave), "-lld", l.tool("lld"), "--"}
	flags = append([]string{"-O3", "--no-offload-arch=all", "--offload-arch=" + processor}, flags...)
	var messages strings.Builder
	require.NoError(t, run(slices.Concat(arguments, l.clang("amd", flags)), &messages), messages.String())
	return l.listing(t, "out")
}

// relocatable compiles a source to bitcode, and returns what the driver said.
func (l llvm) relocatable(t *testing.T, processor, source string) string {
	t.Chdir(sdktest.Tree{"a.cu": source, "bare.h": bareHeader}.Write(t))
	var messages strings.Builder
	gpu, _ := arch.Lookup(processor)
	arguments := []string{"amd", "-rdc", "-o", "a.bc", "-unit", "unit", "-processor", processor, "-wave", strconv.Itoa(gpu.Wave), "--"}
	flags := slices.Concat(bare, []string{"-O3", "-fgpu-rdc", "--no-offload-arch=all", "--offload-arch=" + processor})
	require.NoError(t, run(slices.Concat(arguments, l.clang("amd", flags)), &messages), messages.String())
	return messages.String()
}

func TestANegationStaysInItsBranch(t *testing.T) {
	const source = `struct alignas(16) Ray { float x, y, z, weight; };
__global__ void bounce(Ray* rays, int axis) {
  Ray ray = *rays;
  if (axis == 0) ray.x = -ray.x; else if (axis == 1) ray.y = -ray.y; else ray.z = -ray.z;
  *rays = ray;
}`
	// The faulty pass negates z before the comparison that should choose it, on one of the two ways there.
	check := func(t *testing.T, listing string) {
		assert.Equal(t, 3, strings.Count(listing, "0x80000000"), listing)
		for _, block := range regexp.MustCompile(`<L\d+>:|s_c?branch`).Split(listing, -1) {
			assert.False(t, strings.Contains(block, "0x80000000") && strings.Contains(block, "s_cmp"), listing)
		}
	}
	withEachLLVM(t, func(t *testing.T, l llvm) {
		check(t, l.code(t, source))
		check(t, l.code(t, source, "-g"))
		l.relocatable(t, "gfx90a", source)
		require.NoError(t, run([]string{
			"amd-link", "-o", "linked", "-unit", "unit", "-lld", l.tool("lld"), "-clang", l.tool("clang"),
			"-processor", "gfx90a", "-features=-xnack", "a.bc",
		}, io.Discard))
		check(t, l.listing(t, "linked"))
		notes, err := exec.Command(l.tool("llvm-readelf"), "--notes", "linked").Output()
		require.NoError(t, err)
		assert.Contains(t, string(notes), "gfx90a:xnack-")
	})
}

func TestCodeAfterATrapCompiles(t *testing.T) {
	const source = `__global__ void k(long* p, long n, long m) {
  if (n < 0) __builtin_trap();
  p[0] = n + __builtin_amdgcn_workitem_id_x();
  if (m < 0) { p[1] = 0; __builtin_trap(); }
  p[2] = m + __builtin_amdgcn_workitem_id_y();
}`
	withEachLLVM(t, func(t *testing.T, l llvm) {
		for _, debug := range []string{"-g0", "-g"} {
			listing := l.codeFor(t, "gfx1100", source, append(slices.Clone(bare), debug)...)
			assert.Contains(t, listing, "s_trap 2")
			assert.Contains(t, listing, "v_add_co_u32")
		}
		l.relocatable(t, "gfx1100", source)
		require.NoError(t, run([]string{
			"amd-link", "-o", "linked", "-unit", "unit", "-lld", l.tool("lld"), "-clang", l.tool("clang"), "-processor", "gfx1100", "a.bc",
		}, io.Discard))
		assert.Contains(t, l.listing(t, "linked"), "s_trap 2")
	})
}

const locks = `__device__ inline int SWAP(int* p, int value) { return __hip_atomic_exchange(p, value, __ATOMIC_ACQ_REL, __HIP_MEMORY_SCOPE_AGENT); }
#define TAKE(p) (__sync_val_compare_and_swap(p, 0, 1) == 0)
`

func TestALockIsReleasedInTheLoopThatTakesIt(t *testing.T) {
	sources := []string{
		"__global__ void k(int* p) { p += __builtin_amdgcn_workitem_id_x() / 8; while (!TAKE(p)) {} p[1] *= 3; SWAP(p, 0); }",
		"__global__ void k(int* p) { for (bool done = false; !done;) if (TAKE(p)) { p[1] *= 3; SWAP(p, 0); done = true; } }",
		"__device__ __attribute__((noinline)) void lock(int* p) { while (!TAKE(p)) {} }\n__global__ void k(int* p) { lock(p); SWAP(p, 0); }",
	}
	withEachLLVM(t, func(t *testing.T, l llvm) {
		for _, source := range sources {
			for _, debug := range []string{"-g0", "-g"} {
				listing := l.code(t, locks+source, debug)
				assert.True(t, leadsTo(listing, "atomic_swap", "atomic_cmpswap"), listing)
			}
		}
	})
}

// leadsTo reports whether machine code can get from the first instruction that has one word to any that has another.
func leadsTo(listing, from, to string) bool {
	lines := strings.Split(listing, "\n")
	find := func(word string) int {
		return slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, word) })
	}
	seen := map[int]bool{}
	for work := []int{find(from)}; len(work) > 0; work = work[1:] {
		for at := work[0]; at >= 0 && !seen[at] && !strings.Contains(lines[at], "s_endpgm"); at++ {
			if seen[at] = true; strings.Contains(lines[at], to) {
				return true
			}
			if words := strings.Fields(lines[at]); strings.Contains(lines[at], "branch") {
				if work = append(work, find("<"+words[1]+">:")); words[0] == "s_branch" {
					break
				}
			}
		}
	}
	return false
}

func TestOnlyLoopsThatWaitAreChanged(t *testing.T) {
	source, err := os.ReadFile("testdata/loops.hip")
	require.NoError(t, err)
	defer func(original []pass.Pass) { passes = original }(passes)
	changed := map[string]bool{}
	passes = []pass.Pass{func(m *ir.Module, target pass.Target) []pass.Finding {
		text := func(f *ir.Function) string { return (&ir.Module{Functions: []*ir.Function{f}}).String() }
		before := map[string]string{}
		for _, f := range m.Functions {
			before[f.Name] = text(f)
		}
		findings := waits.Interleave(m, target)
		for _, f := range m.Functions {
			changed[f.Name] = !f.IsDeclaration() && text(f) != before[f.Name]
		}
		return findings
	}}
	withEachLLVM(t, func(t *testing.T, l llvm) {
		clear(changed)
		messages, err := l.compile(t, "amd", sdktest.Tree{"a.cu": string(source)}, append(l.withHIP(t), "-O3")...)
		require.NoError(t, err, messages)
		assert.Empty(t, messages)
		require.Contains(t, changed, "@waits_for_a_swap")
		for name, is := range changed {
			assert.Equal(t, strings.HasPrefix(name, "@waits_"), is, name)
		}
	})
}

func TestWaitsThatCannotBeMadeSafeAreReported(t *testing.T) {
	sources := map[string]string{
		"__device__ void lock(int* p) {\nwhile (!TAKE(p)) {} }":                                                            "a.cu:4: warning: this loop waits",
		"static __device__ void lock(int* p) {\nwhile (!TAKE(p)) {} }\n__device__ auto pointer = lock;":                    "a.cu:4: warning: this loop waits",
		"__device__ void work();\n__global__ void k(int* p) { while (!TAKE(p)) {}\nwork(); SWAP(p, 0); }":                  "a.cu:5: warning: after a loop that waits",
		"__device__ void count(int* p) { while (!TAKE(p)) {} ++p[1]; SWAP(p, 0); }":                                        "",
		"__device__ void work();\n__global__ void k(int* p) { work(); while (!TAKE(p)) {} ++p[1]; SWAP(p, 0); work(); }":   "",
		"__device__ void lock(int* p) { while (!TAKE(p)) {} }\n__global__ void k(int* p) { lock(p); ++p[1]; SWAP(p, 0); }": "a.cu:3: warning: this loop waits",
		"__global__ void k(int* p) { while (!TAKE(p)) {}\np[1] = __builtin_amdgcn_readfirstlane(p[2]); SWAP(p, 0); }":      "a.cu:4: warning: after a loop that waits",
		"static __device__ void lock(int* p) { while (!TAKE(p)) {} }\n__global__ void k(int* p) { lock(p); SWAP(p, 0); }":  "",
	}
	withEachLLVM(t, func(t *testing.T, l llvm) {
		for source, want := range sources {
			messages := l.relocatable(t, "gfx90a", locks+source)
			assert.True(t, strings.HasPrefix(messages, want) && (want == "") == (messages == ""), "%s\n%s", source, messages)
		}
	})
}

func TestFloatsAreAddedByOneInstructionWhereThatIsRight(t *testing.T) {
	const source = `#include <hip/hip_runtime.h>
__global__ void k(float* x) {
  __shared__ float near[64];
  x[1] = atomicAdd(x + threadIdx.x, atomicAdd(near + threadIdx.x, 1.5f));
}`
	cases := []struct{ processor, macro, want string }{
		{"gfx90a", "NOTHING", "global_atomic_cmpswap"},
		{"gfx90a", repair.DeviceMemoryOnly, "global_atomic_add_f32"},
		{"gfx1100", repair.DeviceMemoryOnly, "global_atomic_add_f32"},
		{"gfx942", "NOTHING", "global_atomic_add_f32"},
	}
	withEachLLVM(t, func(t *testing.T, l llvm) {
		for _, c := range cases {
			listing := l.codeFor(t, c.processor, source, append(l.withHIP(t), "-D"+c.macro)...)
			assert.Equal(t, []string{"ds_add_rtn_f32", c.want}, regexp.MustCompile(`ds_\w+|global_atomic\w+`).FindAllString(listing, -1), c)
		}
	})
}

func TestAtomicsReachHostMemory(t *testing.T) {
	const source = `#define DO(what, p) __hip_atomic_fetch_##what(p, 5, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)
__global__ void k(int* p, unsigned long* q) {
  __attribute__((shared)) int near[64];
  const int i = __builtin_amdgcn_workitem_id_x();
  p[i] = DO(max, p + i) + DO(min, q + i) + DO(or, p + 2 * i) + DO(add, p + 3 * i) + DO(max, near + i) +
         __builtin_amdgcn_atomic_inc32((unsigned*)p + 4 * i, 9, __ATOMIC_RELAXED, "agent");
}`
	atomics := func(listing string) []string {
		return slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`_atomic_[a-z]+|ds_max`).FindAllString(listing, -1))))
	}
	withEachLLVM(t, func(t *testing.T, l llvm) {
		assert.Equal(t, []string{"_atomic_add", "_atomic_cmpswap", "ds_max"}, atomics(l.code(t, source)))
		assert.Equal(t, []string{"_atomic_add", "_atomic_inc", "_atomic_or", "_atomic_smax", "_atomic_umin", "ds_max"},
			atomics(l.code(t, source, "-D"+repair.DeviceMemoryOnly)))
	})
}
