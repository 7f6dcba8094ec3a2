// Package settings holds what the hip_ directives say about a folder.
package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/label"
	"github.com/bmatcuk/doublestar/v4"

	"github.com/rules-hip/rules_hip/gazelle/internal/macro"
)

// The values of hip_sources.
const (
	AllSources  = "all"
	CUDASources = "cuda"
	NoSources   = "none"
)

// CompatOff is the value of hip_compat for plain HIP.
const CompatOff = "off"

// Settings are inherited by subfolders. Apply returns a changed copy, so folders can share one value.
type Settings struct {
	Compile Compile
	// Sources tells which files get targets.
	Sources string
	// GroupFolder asks for one library per folder rather than one per unit.
	GroupFolder bool
	// Roots are include roots, relative to the workspace.
	Roots []string
	// Tests are the patterns of hip_test_patterns, or nil for the default ones.
	Tests      []Pattern
	ThirdParty []ThirdParty
	SetAside   []SetAside
}

// Compile is what the directives add to a target that has sources. An empty string is the rules' default.
type Compile struct {
	// Defines are each NAME or NAME=VALUE.
	Defines, Copts                []string
	Compat, CUDAArch, CUDAVersion string
}

// ThirdParty says what code that includes a header from outside the workspace needs.
type ThirdParty struct {
	// Header is a glob over the header as #include spells it.
	Header          string
	Deps            []string
	Copts, Linkopts []string
}

// SetAside names sources that the user knows cannot build.
type SetAside struct {
	Files  Pattern
	Reason string
}

// Default returns the settings of a workspace with no directives.
func Default() *Settings { return &Settings{Sources: AllSources} }

var directives = map[string]func(s *Settings, dir string, args []string) error{
	"hip_compat": func(s *Settings, _ string, args []string) (err error) {
		s.Compile.Compat, err = oneOf(args, "warp32", "native", CompatOff)
		return err
	},
	"hip_copts": func(s *Settings, _ string, args []string) error {
		s.Compile.Copts = extend(s.Compile.Copts, args)
		return nil
	},
	"hip_cuda_arch": func(s *Settings, _ string, args []string) (err error) {
		s.Compile.CUDAArch, err = number(args, 100, "800")
		return err
	},
	"hip_cuda_version": func(s *Settings, _ string, args []string) (err error) {
		s.Compile.CUDAVersion, err = number(args, 1000, "12040")
		return err
	},
	"hip_defines": (*Settings).addDefines,
	"hip_group": func(s *Settings, _ string, args []string) error {
		mode, err := oneOf(args, "unit", "folder")
		s.GroupFolder = mode == "folder"
		return err
	},
	"hip_include_roots": (*Settings).addRoots,
	"hip_set_aside":     (*Settings).addSetAside,
	"hip_sources": func(s *Settings, _ string, args []string) (err error) {
		s.Sources, err = oneOf(args, AllSources, CUDASources, NoSources)
		return err
	},
	"hip_test_patterns": (*Settings).setTests,
	"hip_third_party":   (*Settings).addThirdParty,
}

// Directives lists the names of the directives.
func Directives() []string { return slices.Sorted(maps.Keys(directives)) }

// Apply returns the settings after a directive in the folder dir. Another language's directive changes nothing.
func (s *Settings) Apply(dir, key, value string) (*Settings, error) {
	apply, known := directives[key]
	if !known {
		if strings.HasPrefix(key, "hip_") {
			return nil, fmt.Errorf("there is no directive %s; there are %s", key, strings.Join(Directives(), ", "))
		}
		return s, nil
	}
	changed := *s
	args, err := fields(value)
	if err == nil {
		err = apply(&changed, dir, args)
	}
	if err != nil {
		return nil, fmt.Errorf("# gazelle:%s %s: %w", key, value, err)
	}
	return &changed, nil
}

// fields splits at the blanks outside double quotes. The quotes stay, since they are part of a macro's value.
func fields(value string) ([]string, error) {
	quoted, escaped := false, false
	args := strings.FieldsFunc(value, func(r rune) bool {
		quoted = quoted != (r == '"' && !escaped)
		escaped = r == '\\' && !escaped
		return !quoted && (r == ' ' || r == '\t')
	})
	if quoted {
		return nil, errors.New("a double quote is never closed")
	}
	return args, nil
}

func unquote(arg string) string { return strings.Trim(arg, `"`) }

// extend adds to an inherited list, which a directive with no arguments empties.
func extend(list, args []string) []string {
	if len(args) == 0 {
		return nil
	}
	return slices.Concat(list, args)
}

func oneOf(args []string, values ...string) (string, error) {
	if len(args) != 1 || !slices.Contains(values, args[0]) {
		return "", fmt.Errorf("want one of %s", strings.Join(values, ", "))
	}
	return args[0], nil
}

func number(args []string, smallest uint64, example string) (string, error) {
	n, err := strconv.ParseUint(strings.Join(args, " "), 10, 31)
	if err != nil || (n != 0 && n < smallest) {
		return "", fmt.Errorf("want a number such as %s, or 0 to leave the macro undefined", example)
	}
	return strconv.FormatUint(n, 10), nil
}

// SplitDefine returns the name of a define as -D takes it, and what would follow that name in a #define.
func SplitDefine(define string) (name, definition string) {
	head, value, assigned := strings.Cut(define, "=")
	if !assigned {
		value = "1"
	}
	name, _, _ = strings.Cut(head, "(")
	return name, head[len(name):] + " " + value
}

func (s *Settings) addDefines(_ string, args []string) error {
	if len(args) == 0 {
		s.Compile.Defines = nil
	}
	for _, arg := range args {
		define, removed := strings.CutPrefix(arg, "!")
		name, _ := SplitDefine(define)
		if !macro.IsName(name) {
			return fmt.Errorf("%s does not start with the name of a macro; write NAME, NAME=VALUE or !NAME, with no -D", arg)
		}
		s.Compile.Defines = slices.DeleteFunc(slices.Clone(s.Compile.Defines), func(old string) bool {
			oldName, _ := SplitDefine(old)
			return oldName == name
		})
		if !removed {
			s.Compile.Defines = append(s.Compile.Defines, define)
		}
	}
	return nil
}

func (s *Settings) addRoots(dir string, args []string) error {
	var roots []string
	for _, arg := range args {
		root := path.Join(".", dir, unquote(arg))
		if path.IsAbs(unquote(arg)) || !fs.ValidPath(root) {
			return fmt.Errorf("%s is not a folder of the workspace, relative to this one; for other headers use hip_third_party", arg)
		}
		roots = append(roots, root)
	}
	s.Roots = extend(s.Roots, roots)
	return nil
}

func (s *Settings) setTests(dir string, args []string) error {
	s.Tests = nil
	for _, arg := range args {
		pattern, err := newPattern(dir, unquote(arg))
		if err != nil {
			return err
		}
		s.Tests = append(s.Tests, pattern)
	}
	return nil
}

func (s *Settings) addSetAside(dir string, args []string) error {
	if len(args) < 2 {
		return errors.New("want a pattern of files and then the reason")
	}
	pattern, err := newPattern(dir, unquote(args[0]))
	s.SetAside = append(slices.Clip(s.SetAside), SetAside{pattern, strings.Join(args[1:], " ")})
	return err
}

func (s *Settings) addThirdParty(dir string, args []string) error {
	if len(args) == 0 || !doublestar.ValidatePattern(args[0]) {
		return errors.New("want a pattern of headers, such as boost/**, and then any labels and flags")
	}
	library := ThirdParty{Header: unquote(args[0])}
	for _, arg := range args[1:] {
		switch {
		case strings.HasPrefix(arg, "-I") || strings.HasPrefix(arg, "-isystem") || strings.HasPrefix(arg, "-D"):
			library.Copts = append(library.Copts, arg)
		case strings.HasPrefix(arg, "-"):
			library.Linkopts = append(library.Linkopts, arg)
		default:
			dep, err := label.Parse(arg)
			if err != nil || !strings.ContainsAny(arg[:1], "@/:") {
				return fmt.Errorf("%s is neither a label nor a flag such as -lz", arg)
			}
			library.Deps = append(library.Deps, dep.Abs("", dir).String())
		}
	}
	// The nearest directive comes first, and wins.
	s.ThirdParty = slices.Concat([]ThirdParty{library}, s.ThirdParty)
	return nil
}
