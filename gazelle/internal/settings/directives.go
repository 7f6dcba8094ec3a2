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
	"github.com/rules-hip/rules_hip/toolchain/catalog/nvcc"
)

// Directive is a hip_ directive, with its row of the manual. Meaning is Markdown.
type Directive struct {
	Name, Arguments, Default, Meaning string

	apply func(s *Settings, dir string, args []string) error
}

// Directives are in the manual's order.
var Directives = []Directive{
	{
		Name: "hip_defines", Arguments: "NAME NAME=VALUE !NAME ...",
		Meaning: "Macros for `#if` and for the compiler, the same on host and device. They add to the parent's. `!NAME` drops one, " +
			"and an empty directive drops all. Double quotes are part of a value: `TITLE=\"a b\"`.",
		apply: (*Settings).addDefines,
	},
	{
		Name: "hip_compat", Arguments: "warp32|native|off", Default: nvcc.Default().Compat,
		Meaning: "The `compat` attribute. Use `off` for a project's own HIP path.",
		apply: func(s *Settings, _ string, args []string) (err error) {
			s.Compile.Compat, err = oneOf(args, "warp32", "native", CompatOff)
			return err
		},
	},
	{
		Name: "hip_cuda_arch", Arguments: "N", Default: strconv.Itoa(nvcc.Default().Arch),
		Meaning: "What `__CUDA_ARCH__` claims: `700` for sm_70. `0` leaves it undefined. A lower number often switches off PTX that is not translated.",
		apply: func(s *Settings, _ string, args []string) (err error) {
			s.Compile.CUDAArch, err = number(args, 100, nvcc.Default().Arch)
			return err
		},
	},
	{
		Name: "hip_cuda_version", Arguments: "N", Default: strconv.Itoa(nvcc.Default().Version),
		Meaning: "What `CUDART_VERSION` claims. `0` leaves it undefined.",
		apply: func(s *Settings, _ string, args []string) (err error) {
			s.Compile.CUDAVersion, err = number(args, 1000, nvcc.Default().Version)
			return err
		},
	},
	{
		Name: "hip_copts", Arguments: "FLAG ...",
		Meaning: "Compiler flags, such as `-std=c++20` or `-mavx2`. They add to the parent's, and an empty directive drops all.",
		apply: func(s *Settings, _ string, args []string) error {
			s.Compile.Copts = extend(s.Compile.Copts, args)
			return nil
		},
	},
	{
		Name: "hip_include_roots", Arguments: "DIR ...",
		Meaning: "Folders to search for headers, in order, relative to this one. Roots are inferred, so this is needed only when a " +
			"header is ambiguous, or has the name of a standard one. An empty directive drops the parent's.",
		apply: (*Settings).addRoots,
	},
	{
		Name: "hip_third_party", Arguments: "HEADERS [LABEL|FLAG ...]",
		Meaning: "Says that the headers which match a glob come from outside the workspace, and what their users need. `-I`, " +
			"`-isystem` and `-D` flags go to the compiler, and others to the linker. Write each as one word.",
		apply: (*Settings).addThirdParty,
	},
	{
		Name: "hip_group", Arguments: "unit|folder", Default: "unit",
		Meaning: "One library for each header with its sources, or one for each folder. Programs are always apart.",
		apply: func(s *Settings, _ string, args []string) error {
			mode, err := oneOf(args, "unit", "folder")
			s.GroupFolder = mode == "folder"
			return err
		},
	},
	{
		Name: "hip_test_patterns", Arguments: "GLOB ...",
		Meaning: "Which programs are tests. By default, or after an empty directive, those with the word \"test\" in the file's name, or at " +
			"the end of a folder's, in any letter case: `add_test.cu`, `TestAdd.cu`, `UnitTests/add.cu`.",
		apply: (*Settings).setTests,
	},
	{
		Name: "hip_set_aside", Arguments: "GLOB REASON",
		Meaning: "Tags the sources that match `manual`, with whatever needs them. For a failure that Gazelle cannot foresee.",
		apply:   (*Settings).addSetAside,
	},
	{
		Name: "hip_vendored", Arguments: "DIR !DIR ...",
		Meaning: "Says that a folder below this one is [other people's code](porting.md#vendored-code), or with `!` that it is the project's own.",
		apply:   (*Settings).addVendored,
	},
	{
		Name: "hip_sources", Arguments: "all|cuda|none", Default: AllSources,
		Meaning: "Which files get targets. `cuda` takes only `.cu`, `.cuh` and `.hip` files and leaves C and C++ to another " +
			"language, and `none` leaves everything.",
		apply: func(s *Settings, _ string, args []string) (err error) {
			s.Sources, err = oneOf(args, AllSources, CUDASources, NoSources)
			return err
		},
	},
}

// DirectiveNames lists the directives in alphabetical order.
func DirectiveNames() (names []string) {
	for _, directive := range Directives {
		names = append(names, directive.Name)
	}
	slices.Sort(names)
	return names
}

// Apply returns the settings after a directive in the folder dir. Another language's directive changes nothing.
func (s *Settings) Apply(dir, key, value string) (*Settings, error) {
	known := slices.IndexFunc(Directives, func(d Directive) bool { return d.Name == key })
	if known < 0 {
		if strings.HasPrefix(key, "hip_") {
			return nil, fmt.Errorf("there is no directive %s; there are %s", key, strings.Join(DirectiveNames(), ", "))
		}
		return s, nil
	}
	changed := *s
	args, err := fields(value)
	if err == nil {
		err = Directives[known].apply(&changed, dir, args)
	}
	if err != nil {
		return nil, fmt.Errorf("# gazelle:%s %s: %w", key, value, err)
	}
	return &changed, nil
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

func (s *Settings) addVendored(dir string, args []string) error {
	if len(args) == 0 {
		return errors.New("want one folder or more")
	}
	vendored := map[string]bool{}
	maps.Copy(vendored, s.Vendored)
	for _, arg := range args {
		name, own := strings.CutPrefix(arg, "!")
		if name = path.Clean(unquote(name)); name == "." || !fs.ValidPath(name) {
			return fmt.Errorf("%s is not a folder below this one", arg)
		}
		vendored[path.Join(dir, name)] = !own
	}
	s.Vendored = vendored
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
