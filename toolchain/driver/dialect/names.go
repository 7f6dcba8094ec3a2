package dialect

import (
	"bytes"
	"regexp"

	"github.com/rules-hip/rules_hip/toolchain/driver/dialect/syntax"
)

// keepOwnWarpSize mends a project's definition of warpSize, which to nvcc defines the built-in variable.
func keepOwnWarpSize(e *editor, f fault) {
	if name := f.token("warpSize"); name.Next().Is("=", "{", "(") {
		e.replace(name, "rules_hip_own_warp_size")
		e.after(name.StatementEnd(), `; static_assert(rules_hip_own_warp_size == warpSize, `+
			`"This is not the size of a warp. Give the constant another name, or set compat = \"warp32\".")`)
	}
}

var standardInteger = regexp.MustCompile(`^(u?int(\d+|ptr)|s?size|ptrdiff)_t$`)

// keepOwnInteger mends a project's own uint64_t or the like. HIP's headers bring the C library's, and NVIDIA's need not.
func keepOwnInteger(e *editor, f fault) {
	name := f.where(func(t syntax.Token) bool { return standardInteger.MatchString(t.Text()) })
	if previous := f.notesWith("previous definition"); !name.Valid() || len(previous) == 0 || previous[0].innermost().Valid() {
		return
	}
	for _, file := range e.files {
		for _, start := range file.Starts() {
			for t := range start.Onward() {
				if t.Is(name.Text()) && (!t.Prev().Is("::") || !t.Prev().Prev().Is("std")) {
					e.before(t, "rules_hip_own_")
				}
			}
		}
	}
}

// The names under which the compat headers keep what only HIP, or an old CUDA, declares.
var hiddenNames = map[string]string{"texture": "__hip_texture_reference", "uchar": "__hip_uchar", "ullong": "__hip_ullong"}

// revealName mends the use of such a name by a project that has not declared it.
func revealName(e *editor, f fault) {
	e.replace(f.token(f.match[1]), hiddenNames[f.match[1]])
}

// keepVotesInWarp gives `::__ballot` and its kin CUDA's meaning. The global ones span the wave, since rocPRIM needs
// that, also where a project has its own copy of it.
func keepVotesInWarp(e *editor) {
	for _, file := range e.files {
		if bytes.Contains(file.Text, []byte("ROCPRIM_")) {
			continue
		}
		for _, start := range file.Starts() {
			for t := range start.Onward() {
				if colons := t.Prev(); colons.Is("::") && t.Is("__ballot", "__any", "__all") && (t.NameStart() == colons || colons.Prev().Is("return", "else")) {
					e.before(t, "rules_hip::maskless::")
				}
			}
		}
	}
}
