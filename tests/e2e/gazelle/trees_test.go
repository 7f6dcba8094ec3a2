package gazelle_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// treeCase returns a project of trees/testdata.
func treeCase(t *testing.T, name string) files {
	t.Helper()
	content := files{}
	for file, text := range readFiles(t, filepath.Join("trees/testdata", name), func(string) bool { return true }) {
		content[strings.Replace(file, "BUILD.in", buildFile, 1)] = text
	}
	return content
}

func (s scratch) path(name string) string { return filepath.Join(s.dir, name) }

func (s scratch) read(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(s.path(name))
	require.NoError(t, err)
	return string(content)
}

func (s scratch) move(t *testing.T, from, to string) {
	t.Helper()
	require.NoError(t, os.Rename(s.path(from), s.path(to)))
}

// linkOutside moves a folder out of the workspace, and leaves a link to it under a name.
func (s scratch) linkOutside(t *testing.T, folder, link string) (target string) {
	t.Helper()
	target = filepath.Join(t.TempDir(), folder)
	require.NoError(t, os.Rename(s.path(folder), target))
	require.NoError(t, os.Symlink(target, s.path(link)))
	return target
}

var space = regexp.MustCompile(`\s+|# auto`)

// expectation is what a run has to give.
type expectation struct {
	// rules has parts of BUILD files, by their folders. Blanks and "# auto" do not count.
	rules map[string][]string
	// report has the parts of what is printed, one for each line.
	report []string
}

// expect also checks that a second run changes nothing.
func (s scratch) expect(t *testing.T, want expectation) {
	t.Helper()
	output := s.run(t)
	built := s.buildFiles(t)
	for folder, parts := range want.rules {
		for _, part := range parts {
			assert.Contains(t, space.ReplaceAllString(built[filepath.Join(folder, buildFile)], ""), space.ReplaceAllString(part, ""))
		}
	}
	assert.Equal(t, len(want.report), strings.Count(output, "\n"), output)
	for _, part := range want.report {
		assert.Contains(t, output, part)
	}
	s.run(t)
	assert.Equal(t, built, s.buildFiles(t), "the second run")
}

type rules = map[string][]string

func TestTrees(t *testing.T) {
	for name, test := range map[string]struct {
		prepare func(*testing.T, scratch)
		expectation
	}{
		"all_set_aside":     {nil, expectation{nil, []string{"app/conv_test.cu:1: set aside //app:conv_test"}}},
		"backslash_include": {nil, expectation{rules{"app": {`deps = ["//app/kernels:add"]`}}, nil}},
		"build_not_bazel": {func(t *testing.T, s scratch) {
			files{"app/BUILD": "nvcc\n", "docs/BUILD": "1042\n", "lib/BUILD/log.txt": "", "lib/build/log.txt": ""}.write(t, s.dir)
			t.Cleanup(func() {
				assert.Equal(t, "nvcc\n", s.read(t, "app/BUILD"))
				assert.Empty(t, s.read(t, "docs/"+buildFile))
			})
		}, expectation{rules{"app": {`hip_test(name = "app_test"`}, "lib": {`hip_test(name = "lib_test"`}}, nil}},
		"ctrl_z": {func(t *testing.T, s scratch) {
			files{"app/dos_test.cu": strings.ReplaceAll(s.read(t, "app/dos_test.cu"), "\n", "\r\n") + "\x1a"}.write(t, s.dir)
		}, expectation{rules{"app": {`hip_test(name = "dos_test"`}}, nil}},
		"in_source_cmake": {func(t *testing.T, s scratch) {
			files{"solver/CMakeCache.txt": "", "plain/CMakeCache.txt": "", "plain/CMakeFiles/id.cu": "int main() {}"}.write(t, s.dir)
			t.Cleanup(func() { assert.Len(t, s.buildFiles(t), 2) })
		}, expectation{rules{"solver": {`hip_test(name = "solver_test"`}, "plain": {`hip_test(name = "plain_test"`}}, nil}},
		"macro_main":      {nil, expectation{rules{"tests": {`hip_test(name = "add_test"`}}, nil}},
		"nearer_namesake": {nil, expectation{rules{"app": {`srcs = ["app_test.cu"], deps = ["//common:offset", "//common:scale", "//common:setup",],`}}, nil}},
		"non_ascii_folder": {func(t *testing.T, s scratch) { s.move(t, "accented", "données") },
			expectation{rules{".": {`hip_test(name = "accented_test", srcs = ["données/accented_test.cu"]`}}, nil}},
		"rename_keeps_attributes": {func(t *testing.T, s scratch) { s.move(t, "app/old_test.cu", "app/new_test.cu") },
			expectation{rules{"app": {`srcs = ["new_test.cu"], args = ["--thorough"]`}}, []string{"the new name of app/old_test.cu"}}},
		"repeated_names": {func(t *testing.T, s scratch) {
			require.NoError(t, os.CopyFS(s.path("other"), os.DirFS(s.path("sample"))))
		},
			expectation{rules{"sample": {`deps = [":steps", "//common:steps",]`}, "other": {`deps = [":steps", "//common:steps",]`}}, nil}},
		"self_registering": {nil, expectation{rules{"tests": {`deps = [":add_cases", ":registry",]`, `alwayslink = True`}}, nil}},
		"shift_jis_comment": {func(t *testing.T, s scratch) {
			files{"app/table_test.cu": strings.Replace(s.read(t, "app/table_test.cu"), "@TABLE@", "\x88\xea\x97\x97\x95\\", 1)}.write(t, s.dir)
		}, expectation{nil, []string{"app/table_test.cu:5: set aside //app:table_test: the comment ends in the byte 0x5c"}}},
		"symlinked_folder": {func(t *testing.T, s scratch) {
			target := s.linkOutside(t, "elsewhere", "more.kernels")
			t.Cleanup(func() { assert.NoFileExists(t, filepath.Join(target, buildFile)) })
		}, expectation{rules{".": {`hip_test(name = "linked_test", srcs = ["more.kernels/linked_test.cu"]`}}, nil}},
		"test_names": {nil, expectation{
			rules{"app": {`hip_test(name = "MulTest"`, `hip_test(name = "TestAdd"`}, "Tests": {`hip_test(name = "scale"`}}, []string{"app/old_test.CU: warning"}}},
		"two_rules_one_source": {nil, expectation{rules{"app": {`name = "scale_test"`, `name = "scale_by_three_test"`, `["FACTOR=3"]`}}, nil}},
		"utf16_source": {func(t *testing.T, s scratch) {
			var wide []byte
			for _, unit := range utf16.Encode([]rune("\ufeff" + s.read(t, "app/wide_test.cu"))) {
				wide = append(wide, byte(unit), byte(unit>>8))
			}
			files{"app/wide_test.cu": string(wide)}.write(t, s.dir)
		}, expectation{rules{"app": {`hip_test(name = "wide_test"`}}, nil}},
		"weak_override":    {nil, expectation{rules{"app": {`":tuned",`, `alwayslink = True`}}, nil}},
		"wrong_definition": {nil, expectation{rules{"sort": {`srcs = ["sort_test.cu"],)`}}, []string{"sort/sort_test.cu: warning: it uses setup"}}},
		"wrong_header":     {nil, expectation{nil, []string{"set aside //sort:sort_test: utils.h was not found; the project's own build makes it from sort/utils.h.in"}}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScratch(t, "", treeCase(t, name))
			if test.prepare != nil {
				test.prepare(t, s)
			}
			s.expect(t, test.expectation)
		})
	}
}

func TestALinkToAnotherFolderIsHiddenFromBazel(t *testing.T) {
	s := newScratch(t, "", files{
		"src/f.h": "int f();\n", "src/f.cu": "#include \"f.h\"\nint f() { return 0; }\n", "include/notes": "", "docs/notes": "",
		"app/a_test.cu": "#include <mylib/f.h>\nint main() { return f(); }\n", "app/b_test.cu": "#include \"f.h\"\nint main() { return f(); }\n",
	})
	for link, target := range map[string]string{"include/mylib": "../src", "src/back": "../include", "manual": "docs"} {
		require.NoError(t, os.Symlink(target, s.path(link)))
	}
	s.expect(t, expectation{rules{"include": {`hdrs = ["mylib/f.h"]`}, "app": {`"//src:f",]`, `srcs = ["b_test.cu"], deps = ["//src:f"]`}}, nil})
	assert.Regexp(t, `^# auto.*\ninclude/mylib\n(# auto.*\nsrc/back\n)?$`, s.read(t, ".bazelignore"))

	require.NoError(t, os.Remove(s.path("include/mylib")))
	s.run(t)
	assert.NotContains(t, s.read(t, ".bazelignore"), "mylib")
}

func TestSourcesThatGetNoTargetAreNamed(t *testing.T) {
	const program = "int main() {}\n"
	s := newScratch(t, "", files{
		".ci/smoke_test.cu": program, ".github/notes.md": "", "testdata/input.cu": "",
		"env/pyvenv.cfg": "", "env/lib/module.c": "",
		"build/CMakeCache.txt": "", "build/CMakeFiles/id.cu": program,
		"suite/CMakeCache.txt": "", "suite/CMakeFiles/id.cu": program, "suite/unit/a_test.cu": program,
		"größe/" + buildFile: "", "größe/a_test.cu": program,
		"shared/" + buildFile: "", "shared/a_test.cu": program,
	})
	s.linkOutside(t, "shared", "linked")
	s.expect(t, expectation{report: []string{
		".ci: note: it is hidden", "testdata/input.cu: note: it is under testdata", "env: note: it is a Python environment",
		"suite: warning: it is taken for a CMake build tree", "größe: warning: Bazel 7 passes over", "add # gazelle:follow linked",
	}})
}

func TestABuildFileThatDoesNotParseIsExplained(t *testing.T) {
	output, err := newScratch(t, "", files{"a/BUILD": "Type make, then wait.\n", "a/a.cu": ""}).try()
	require.Error(t, err)
	assert.Regexp(t, `a/BUILD:1.*\n.*put an empty BUILD.bazel beside it`, output)
}
