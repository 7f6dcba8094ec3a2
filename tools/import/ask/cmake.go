package ask

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/tools/import/distill"
	"github.com/rules-hip/rules_hip/tools/import/record"
	"github.com/rules-hip/rules_hip/tools/import/scratch"
	"github.com/rules-hip/rules_hip/tools/import/standin"
)

const (
	cmakeFile = "CMakeLists.txt"
	cacheFile = "CMakeCache.txt"
	fileAPI   = ".cmake/api/v1"
)

var declaresProject = regexp.MustCompile(`(?im)^\s*(project|cmake_minimum_required)\s*\(`)

// cmakeSource returns the folder of the first CMakeLists.txt. Some projects keep that out of their top folder.
func (s *session) cmakeSource(b *distill.Build) string {
	aside := filepath.Join(b.Dir, "cmake")
	if !scratch.Exists(filepath.Join(b.Dir, cmakeFile)) && !s.hasMakefile(b.Dir) && declaresProject.MatchString(scratch.Read(filepath.Join(aside, cmakeFile))) {
		return aside
	}
	return b.Dir
}

// askCMake configures the project and then builds it, since only a build shows FindCUDA's flags and makes the files
// of custom commands. The File API adds the targets' names.
func (s *session) askCMake(b *distill.Build) error {
	// A file that declares no project is a part of a larger one, and CMake is left to say so only if there is nothing else.
	if text := scratch.Read(filepath.Join(s.cmakeSource(b), cmakeFile)); text == "" || !declaresProject.MatchString(text) && (b.Dir != s.Copy.Root || s.hasMakefile(b.Dir)) {
		return nil
	}
	s.begin(b, record.CMake)
	if err := errors.Join(s.provide("cmake"), s.provide("make")); err != nil {
		return err
	}
	out := filepath.Join(b.Dir, "build")
	if info, err := os.Stat(out); err == nil && !info.IsDir() {
		out += ".out"
	}
	err := s.buildWithCMake(b, out, cudaOption, testOption)
	if !slices.ContainsFunc(b.Entries, s.isWanted(b.Dir)) && exampleOption.MatchString(scratch.Read(filepath.Join(out, cacheFile))) {
		// A library of headers may have CUDA sources only among its examples.
		if err := os.RemoveAll(out); err != nil {
			return err
		}
		*b = distill.Build{Build: record.Build{Dir: b.Dir, System: b.System}}
		return s.buildWithCMake(b, out, cudaOption, testOption, exampleOption)
	}
	return err
}

// buildWithCMake switches on the project's options that match.
func (s *session) buildWithCMake(b *distill.Build, out string, options ...*regexp.Regexp) error {
	if err := s.configure(b, out, options); err != nil {
		return fmt.Errorf("%w\nInstall what it lacks, fetch the submodules, or give the project's options as -DNAME=VALUE", err)
	}
	programs, err := readCodeModel(b, s.cmakeSource(b), out)
	if err != nil {
		return err
	}
	build := func(args ...string) error {
		entries, err := s.run(out, nil, s.make(append(args, "--file=CMakeFiles/Makefile2", fmt.Sprint("--jobs=", runtime.NumCPU()))...)...)
		b.Entries = append(b.Entries, entries...)
		return err
	}
	buildErr := build("all")
	complete, err := s.listTests(b, out)
	if goals := programs.unbuilt(); err == nil && !complete && len(goals) > 0 {
		// Some tests' programs are left out of the default build.
		buildErr = cmp.Or(buildErr, build(goals...))
		_, err = s.listTests(b, out)
	}
	if err != nil {
		return err
	}
	b.Tests = slices.DeleteFunc(b.Tests, func(t distill.Test) bool {
		if len(t.Commands) == 0 {
			b.Gaps = append(b.Gaps, "CTest does not find the program of the test "+t.Name)
		}
		return len(t.Commands) == 0
	})
	return s.judge(b, buildErr)
}

const cudaOptionName = `\w*(?:(?:USE|WITH|ENABLE|BUILD)_?(?:CUDA|GPU)|(?:CUDA|GPU)_?(?:SUPPORT|ENABLED?))|CUDA|GPU`

// The options that switch CUDA code, tests and examples on. A port wants the first two, whatever the project's defaults.
var (
	cudaOption    = regexp.MustCompile(`(?im)^(` + cudaOptionName + `):BOOL=(?:OFF|FALSE|NO|0)$`)
	testOption    = regexp.MustCompile(`(?im)^(\w*(?:WITH|ENABLE|BUILD)_?(?:UNIT_?|ALL_?)?TEST(?:S|ING)?):BOOL=(?:OFF|FALSE|NO|0)$`)
	exampleOption = regexp.MustCompile(`(?im)^(\w*(?:WITH|ENABLE|BUILD)_?(?:EXAMPLES?|SAMPLES?)):BOOL=(?:OFF|FALSE|NO|0)$`)
)

func (s *session) configure(b *distill.Build, out string, options []*regexp.Regexp) error {
	query := filepath.Join(out, fileAPI, "query")
	if err := os.MkdirAll(query, 0o755); err != nil {
		return err
	}
	for _, kind := range []string{"codemodel-v2", "cmakeFiles-v1"} {
		if err := os.WriteFile(filepath.Join(query, kind), nil, 0o644); err != nil {
			return err
		}
	}
	// Modules must suit the Python that will run their tests.
	var users []string
	if python, err := exec.LookPath("python3"); err == nil {
		users = []string{"-DPYTHON_EXECUTABLE=" + python, "-DPython_EXECUTABLE=" + python, "-DPython3_EXECUTABLE=" + python}
	}
	// Python's packaging tools ask for a release build, so such a project may never have been built in any other way.
	if scratch.Exists(filepath.Join(b.Dir, "setup.py")) || scratch.Exists(filepath.Join(b.Dir, "pyproject.toml")) {
		users = append(users, "-DCMAKE_BUILD_TYPE=Release")
	}
	for _, arg := range s.args {
		if !strings.HasPrefix(arg, "-") && strings.Contains(arg, "=") {
			arg = "-D" + arg
		}
		users = append(users, s.Toolkit.Redirect(arg))
	}
	// A library such as NCCL is looked for in the usual places, and not in the toolkit.
	env := []string{standin.Probing + "=1", "CMAKE_PREFIX_PATH=" + strings.TrimPrefix(os.Getenv("CMAKE_PREFIX_PATH")+":"+string(s.Toolkit), ":")}
	run := func(more ...string) error {
		_, err := s.run(b.Dir, env, slices.Concat([]string{
			"cmake", "-S", s.cmakeSource(b), "-B", out, "--no-warn-unused-cli", "-Wno-dev", "-DCMAKE_POLICY_VERSION_MINIMUM=3.5",
			"-DCMAKE_RULE_MESSAGES=OFF", "-DCMAKE_TARGET_MESSAGES=OFF", "-DCMAKE_SUPPRESS_REGENERATION=ON",
		}, users, more, []string{"-G", "Unix Makefiles"})...)
		return err
	}
	if err := s.preferInstalled(run); err != nil {
		return err
	}
	for _, pattern := range options {
		var on, off []string
		for _, match := range pattern.FindAllStringSubmatch(scratch.Read(filepath.Join(out, cacheFile)), -1) {
			if s.isOwnOption(b.Dir, match[1]) {
				on, off = append(on, "-D"+match[1]+"=ON"), append(off, "-D"+match[1]+"=OFF")
			}
		}
		if len(on) == 0 {
			continue
		}
		err := run(on...)
		switch {
		case err == nil:
			b.SwitchedOn = append(b.SwitchedOn, on...)
		case pattern != testOption:
			return fmt.Errorf("with %s, %w", strings.Join(on, " "), err)
		default:
			s.addGap(b, "the project's tests are left out, since CMake fails with "+strings.Join(on, " "), err)
			if err := run(off...); err != nil {
				return err
			}
		}
	}
	return nil
}

//go:embed installed_first.cmake
var installedFirst []byte

// preferInstalled configures with installed libraries in place of FetchContent's downloads, since Bazel's build will
// use those. A project that needs the downloaded sources themselves then gets its way.
func (s *session) preferInstalled(configure func(...string) error) error {
	const variable = "CMAKE_PROJECT_TOP_LEVEL_INCLUDES"
	fetches := func(name string) bool {
		return scratch.IsBuildFile(name) && strings.Contains(strings.ToLower(scratch.Read(name)), "fetchcontent_makeavailable")
	}
	if strings.Contains(strings.Join(s.args, " "), variable) || !slices.ContainsFunc(s.Copy.Files, fetches) {
		return configure()
	}
	provider := filepath.Join(string(s.Toolkit), "installed_first.cmake")
	if err := os.WriteFile(provider, installedFirst, 0o644); err != nil {
		return err
	}
	err := configure("-D" + variable + "=" + provider)
	if err != nil && configure("-U"+variable) == nil {
		return nil
	}
	return err
}

// isOwnOption tells whether an option is the project's rather than a bundled library's, and the user has not set it.
func (s *session) isOwnOption(dir, name string) bool {
	set := regexp.MustCompile(`^(-D)?` + name + `[:=]`)
	declared := regexp.MustCompile(`(?i:option|set)\s*\(\s*` + name + `\b`)
	return !slices.ContainsFunc(s.args, set.MatchString) && slices.ContainsFunc(s.Copy.Files, func(file string) bool {
		return (filepath.Dir(file) == dir || filepath.Dir(file) == filepath.Join(dir, "cmake")) && scratch.IsBuildFile(file) && declared.MatchString(scratch.Read(file))
	})
}
