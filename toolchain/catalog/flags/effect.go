package flags

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/catalog/nvcc"
)

// Effect is what the flags of one command mean for a hip_ target.
type Effect struct {
	Copts, Linkopts []string
	// NVCCOpts are the flags that mean something only for NVIDIA's GPUs.
	NVCCOpts      []string
	FastMath, RDC bool
	// Unknown are the flags that no table has. They are left out.
	Unknown []string

	cuda          bool
	architectures []int
}

// Translate returns the meaning of flags, each of which is a Flag's Word. They were given to nvcc or else to the
// host compiler, and are for a CUDA file or else for a C or C++ file or a link.
func Translate(words []string, byNVCC, cuda bool) Effect {
	e := Effect{cuda: cuda}
	for _, word := range words {
		if !byNVCC || strings.HasPrefix(word, "-Wl,") {
			e.addHost(word)
			continue
		}
		for _, f := range SplitNVCC([]string{word}) {
			if known, ok := nvccFlags()[f.Name]; !ok {
				e.addHost(f.Word)
			} else if known.apply != nil {
				known.apply(&e, f.Value)
			} else if cuda && (known.why == whyTuning || known.why == whyExact) {
				e.NVCCOpts = append(e.NVCCOpts, f.Word)
			}
		}
	}
	return e
}

var architecture = regexp.MustCompile(`(?:sm|compute|lto)_(\d{2,3})`)

func (e *Effect) addArchitectures(value string) {
	for _, match := range architecture.FindAllStringSubmatch(value, -1) {
		number, _ := strconv.Atoi(match[1])
		e.architectures = append(e.architectures, 10*number)
	}
}

// oldestArch is the first with every atomic function. Code for older GPUs defines its own, which collide with HIP's.
const oldestArch = 600

// CUDAArch returns what __CUDA_ARCH__ should claim: the newest architecture of the flags that is no newer than the
// default, or else their oldest. It is 0 where the default serves.
func (e Effect) CUDAArch() int {
	claimed := nvcc.Default().Arch
	if len(e.architectures) == 0 || !e.cuda {
		return 0
	}
	best := slices.Min(e.architectures)
	for _, arch := range e.architectures {
		if arch <= claimed {
			best = max(best, arch)
		}
	}
	if best == claimed {
		return 0
	}
	return max(best, oldestArch)
}

// fate is what becomes of a flag of the host compiler.
type fate uint8

const (
	dropped fate = iota
	// kept is for both passes of a CUDA file, since the flag changes macros or types.
	kept
	// hostSide is kept, but must not reach device code.
	hostSide
	// gccOnly is kept for C and C++ files. Clang, which compiles CUDA files, may not know it.
	gccOnly
	linked
	openMP
)

// hostRows has the flags of GCC and Clang. The first row that matches holds.
var hostRows = []struct {
	pattern *regexp.Regexp
	fate    fate
}{
	// Bazel lays out the link, and decides what is static.
	{whole(`-Wl,(--?(no-)?as-needed|--(en|dis)able-new-dtags|--(start|end)-group|-[()]|-B(static|dynamic)|--gc-sections|-O\d|-s|` +
		`--(strip|sort|build-id|hash-style).*)`), dropped},
	{whole(`-Wl,.*|-z.*|-rdynamic|-pthread`), linked},
	{whole(`-static.*|-s|-(no-)?pie|-fuse-ld=.*|-f(no-)?(PIC|pic|PIE|pie)|-M.*|-m64|-pipe|-v`), dropped},
	{whole(`-Ofast|-ffast-math|-funsafe-math-optimizations|-ffinite-math-only|-ffp-contract=.*`), hostSide},
	// Bazel's --compilation_mode and --config=asan decide these.
	{whole(`-O.*|-g.*|-pg?|--coverage|--param.*|-f(no-)?(lto.*|fat-lto-objects|use-linker-plugin|sanitize.*|profile-.*|test-coverage|` +
		`omit-frame-pointer|stack-.*|(function|data)-sections|unroll-.*|inline.*|tree-.*|(debug|file|macro)-prefix-map.*)|-mtune=.*`), dropped},
	// Another compiler has other warnings, and -Werror would make those fatal.
	{whole(`-W.*|-w|--?pedantic.*|-f(no-)?(diagnostics-.*|color-diagnostics|message-length.*|max-errors.*|opt-info.*)`), dropped},
	{whole(`-[fq]openmp(=.*)?`), openMP},
	{whole(`--?std=.*|-ansi|-[DU].+|-m(arch=.*|(no-)?(sse|ssse|avx|fma|f16c|bmi|popcnt|lzcnt|aes|pclmul|mmx|cx16).*)|-f(no-)?(exceptions|rtti|` +
		`strict-aliasing|wrapv|(un)?signed-char|short-enums|ms-extensions|visibility.*|template-depth.*|constexpr-depth.*|math-errno|common|openmp-simd)`), kept},
	{whole(`-[fm].+`), gccOnly},
}

func whole(pattern string) *regexp.Regexp { return regexp.MustCompile("^(?:" + pattern + ")$") }

func (e *Effect) addHost(word string) {
	for _, r := range hostRows {
		switch {
		case !r.pattern.MatchString(word):
			continue
		case r.fate == linked:
			e.Linkopts = append(e.Linkopts, word)
		case r.fate == openMP:
			e.Copts, e.Linkopts = append(e.Copts, "-fopenmp"), append(e.Linkopts, "-fopenmp")
		case r.fate == hostSide && e.cuda:
			e.Copts = append(e.Copts, "-Xarch_host", word)
		case r.fate == gccOnly && e.cuda:
			e.Unknown = append(e.Unknown, word)
		case r.fate != dropped:
			e.Copts = append(e.Copts, strings.Replace(word, "--std", "-std", 1))
		}
		return
	}
	e.Unknown = append(e.Unknown, word)
}
