package rtc

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var errOption = errors.New("invalid option")

// An option has two names, and says what it means to clang.
type option struct {
	long, short string
	// values matches what it takes, and is nil if that is nothing.
	values *regexp.Regexp
	flags  func(value string) []string
}

var (
	anything = regexp.MustCompile(`.`)
	boolean  = regexp.MustCompile(`^(true|false)$`)
	standard = regexp.MustCompile(`^c\+\+(03|11|14|17|20)$`)
	arch     = regexp.MustCompile(`^(?:sm|compute)_(\d{2,3})[af]?$`)
)

func always(flags ...string) func(string) []string { return func(string) []string { return flags } }

func prefixed(prefix string) func(string) []string {
	return func(value string) []string { return []string{prefix + value} }
}

func either(ifTrue, ifFalse string) func(string) []string {
	return func(value string) []string {
		return []string{map[string]string{"true": ifTrue, "false": ifFalse}[value]}
	}
}

// absolute is for a path of the program's, since the compiler runs in another folder.
func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// defaultDevice is a header that Prepare writes.
const defaultDevice = "rules_hip_default_device.h"

var options = []option{
	{"define-macro", "D", anything, prefixed("-D")},
	{"undefine-macro", "U", anything, prefixed("-U")},
	{"include-path", "I", anything, func(path string) []string { return []string{"-I" + absolute(path)} }},
	{"pre-include", "include", anything, func(name string) []string { return []string{"-include", name} }},
	// The compat headers need C++14, which takes nearly all older programs.
	{"std", "std", standard, func(name string) []string { return []string{"-std=gnu++" + max(name[3:], "14")} }},
	{"gpu-architecture", "arch", arch, func(name string) []string {
		return []string{"-URULES_HIP_CUDA_ARCH", "-DRULES_HIP_CUDA_ARCH=" + arch.FindStringSubmatch(name)[1] + "0"}
	}},
	{"device-as-default-execution-space", "default-device", nil, always("-include", defaultDevice)},
	{"disable-warnings", "w", nil, always("-w")},
	{"fmad", "fmad", boolean, either("-ffp-contract=fast-honor-pragmas", "-ffp-contract=off")},
	{"ftz", "ftz", boolean, either("-fgpu-flush-denormals-to-zero", "-fno-gpu-flush-denormals-to-zero")},
	{"use_fast_math", "use_fast_math", nil, always("-DRULES_HIP_FAST_MATH=1", "-fgpu-flush-denormals-to-zero")},

	// These permit less precision, or tune NVIDIA's code or its diagnostics.
	{"prec-div", "prec-div", boolean, always()},
	{"prec-sqrt", "prec-sqrt", boolean, always()},
	{"relocatable-device-code", "rdc", boolean, always()},
	{"builtin-move-forward", "builtin-move-forward", boolean, always()},
	{"builtin-initializer-list", "builtin-initializer-list", boolean, always()},
	{"maxrregcount", "maxrregcount", anything, always()},
	{"ptxas-options", "Xptxas", anything, always()},
	{"dopt", "dopt", anything, always()},
	{"split-compile", "split-compile", anything, always()},
	{"diag-suppress", "diag-suppress", anything, always()},
	{"diag-warn", "diag-warn", anything, always()},
	{"device-c", "dc", nil, always()},
	{"device-w", "dw", nil, always()},
	{"device-debug", "G", nil, always()},
	{"generate-line-info", "lineinfo", nil, always()},
	{"device-int128", "device-int128", nil, always()},
	{"extensible-whole-program", "ewp", nil, always()},
	{"extra-device-vectorization", "extra-device-vectorization", nil, always()},
	{"restrict", "restrict", nil, always()},
	{"minimal", "minimal", nil, always()},
	{"no-cache", "no-cache", nil, always()},
	{"no-source-include", "no-source-include", nil, always()},
}

var separator = regexp.MustCompile(`\s*=\s*|\s+`)

// lookUp finds the option in one of the program's strings, and the value that is joined to it.
func lookUp(word string) (*option, string) {
	word = strings.TrimSpace(word)
	parts := append(separator.Split(word, 2), "")
	if i := slices.IndexFunc(options, func(o option) bool { return parts[0] == "--"+o.long || parts[0] == "-"+o.short }); i >= 0 {
		return &options[i], parts[1]
	}
	for i, o := range options {
		if value, ok := strings.CutPrefix(word, "-"+o.short); ok && len(o.short) == 1 && o.values != nil {
			return &options[i], value
		}
	}
	return nil, ""
}

func translate(words []string) ([]string, error) {
	var flags []string
	for i := 0; i < len(words); i++ {
		word := words[i]
		o, value := lookUp(word)
		if o == nil {
			return nil, fmt.Errorf("%w: %s is unknown, or has no meaning for an AMD GPU", errOption, word)
		}
		if o.values != nil && value == "" && i+1 < len(words) {
			i++
			value = words[i]
		}
		if o.values == nil && value != "" || o.values != nil && !o.values.MatchString(value) {
			return nil, fmt.Errorf("%w: --%s cannot be %q", errOption, o.long, value)
		}
		flags = append(flags, o.flags(value)...)
	}
	return flags, nil
}
