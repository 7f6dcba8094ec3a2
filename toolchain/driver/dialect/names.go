package dialect

import "bytes"

// keepOwnWarpSize mends a project's definition of warpSize, which to nvcc defines the built-in variable.
func keepOwnWarpSize(e *editor, f fault) {
	if name := f.token("warpSize"); name.Next().Is("=", "{", "(") {
		e.replace(name, "rules_hip_own_warp_size")
		e.after(name.StatementEnd(), `; static_assert(rules_hip_own_warp_size == warpSize, `+
			`"This is not the size of a warp. Give the constant another name, or set compat = \"warp32\".")`)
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
