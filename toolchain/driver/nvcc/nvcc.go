// Package nvcc turns the GNU-style flags of a target into a command for NVIDIA's compiler.
//
// nvcc splits its arguments at commas and hands them to a shell, which would run a macro's $(...). So the user's
// text goes into files that only the host compiler reads.
package nvcc

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// counterparts are clang's flags that nvcc spells in its own way.
var counterparts = map[string][]string{
	"-ffp-contract=off":                           {"--fmad=false", "-Xcompiler=-ffp-contract=off"},
	"-fgpu-default-stream=per-thread":             {"--default-stream=per-thread"},
	"-fgpu-flush-denormals-to-zero":               {"--ftz=true"},
	"-fno-hip-fp32-correctly-rounded-divide-sqrt": {"--prec-div=false", "--prec-sqrt=false"},
	// nvcc's own output has line markers that the host compiler would refuse.
	"-pedantic": nil, "-pedantic-errors": nil, "-Wpedantic": nil,
	"-w": {"-w"},
}

// amdOnly are the starts of the flags that say how clang makes code for AMD's GPUs.
var amdOnly = []string{"-fgpu-", "-fno-gpu-", "-fhip-", "-fno-hip-", "--gpu-", "--offload-", "-mcumode", "-mno-cumode", "-mwavefrontsize", "-mno-wavefrontsize", "-munsafe-fp-atomics", "-mno-unsafe-fp-atomics", "-fatomic-", "-fno-atomic-"}

// amdOnlyPairs take the next word with them.
var amdOnlyPairs = []string{"-mllvm", "-Xclang", "-Xarch_device"}

// A Translation is a target's flags, by who reads them.
type Translation struct {
	Own  []string
	Host []string
	// Macros come before CUDA's headers, and Includes after them. Both are lines of C.
	Macros, Includes []string
}

// Translate sorts flags. Those that it does not know are the host compiler's to take or refuse.
func Translate(flags []string) Translation {
	var t Translation
	for ; len(flags) > 0; flags = flags[1:] {
		flag := flags[0]
		if len(flags) > 1 && slices.Contains([]string{"-D", "-U", "-include"}, flag) {
			flags = flags[1:]
			flag += flags[0]
		}
		starts := func(prefix string) bool { return strings.HasPrefix(flag, prefix) }
		switch own, isKnown := counterparts[flag]; {
		case isKnown:
			t.Own = append(t.Own, own...)
		case slices.Contains(amdOnlyPairs, flag) && len(flags) > 1:
			flags = flags[1:]
		case slices.ContainsFunc(amdOnly, starts) || flag == "-Xarch_host":
		case starts("-D"):
			name, value, hasValue := strings.Cut(flag[2:], "=")
			if !hasValue {
				value = "1"
			}
			bare, _, _ := strings.Cut(name, "(")
			t.Macros = append(t.Macros, "#undef "+bare, "#define "+name+" "+value)
		case starts("-U"):
			t.Macros = append(t.Macros, "#undef "+flag[2:])
		case starts("-include"):
			t.Includes = append(t.Includes, `#include "`+flag[len("-include"):]+`"`)
		case starts("-std="):
			t.Own = slices.DeleteFunc(t.Own, func(other string) bool { return strings.HasPrefix(other, "-std=") })
			t.Own = append(t.Own, "-std="+standards.Replace(flag[len("-std="):]))
		default:
			t.Host = append(t.Host, flag)
		}
	}
	return t
}

var standards = strings.NewReplacer("gnu++", "c++", "1y", "14", "1z", "17", "2a", "20", "2b", "23")

var escape = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// Arguments writes the files into a folder, and returns nvcc's arguments.
func (t Translation) Arguments(folder string) ([]string, error) {
	macros, includes, host := filepath.Join(folder, "macros.h"), filepath.Join(folder, "includes.h"), filepath.Join(folder, "host")
	var quoted []string
	for _, flag := range append(slices.Clone(t.Host), "-imacros", macros) {
		quoted = append(quoted, `"`+escape.Replace(flag)+`"`)
	}
	for path, lines := range map[string][]string{
		// The last step compiles text that is preprocessed already, and has no __CUDACC__.
		macros:   slices.Concat([]string{"#ifdef __CUDACC__"}, t.Macros, []string{"#endif"}),
		includes: t.Includes,
		host:     quoted,
	} {
		// An empty line follows each, in case it ends in a backslash.
		if err := os.WriteFile(path, []byte(strings.Join(lines, "\n\n")+"\n"), 0o666); err != nil {
			return nil, err
		}
	}
	return append(slices.Clone(t.Own), "-Xcompiler=@"+host, "--pre-include="+includes), nil
}

// CheckPath refuses a path that nvcc's shell would not take as text.
func CheckPath(path string) error {
	if at := strings.IndexAny(path, "$`\"\\"); at >= 0 {
		return fmt.Errorf("nvcc cannot take the path %s, because of its %c. Rename it", path, path[at])
	}
	return nil
}

var refusal = regexp.MustCompile(`unsupported (?:GNU|clang) version! (.*?)(?: The nvcc flag|\n)`)

// Advice explains nvcc's output if it refuses the host compiler, and is "" otherwise.
func Advice(output, hostCompiler string) string {
	match := refusal.FindStringSubmatch(output)
	if match == nil {
		return ""
	}
	return fmt.Sprintf("nvcc refuses the host compiler %s: %s Install one that it takes and name it, as in --repo_env=CC=gcc-13, "+
		"or use a newer CUDA toolkit", hostCompiler, match[1])
}
