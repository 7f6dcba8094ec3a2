package buildfile

import (
	"strings"
	"testing"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/rule"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/gazelle/internal/plan"
	"github.com/rules-hip/rules_hip/gazelle/internal/treetest"
)

type files = treetest.Files

// update returns the root's BUILD file after a run, on one line, and the notes.
func update(t *testing.T, before string, content files) (after, notes string) {
	t.Helper()
	f, err := rule.LoadData("BUILD.bazel", "", []byte(before))
	require.NoError(t, err)
	workspace, c := treetest.New(content), config.New()
	root := workspace.Dir("")
	root.HasBuild = true
	Read(workspace, treetest.Env, []File{{f, root, c}})
	w := &Writer{Tree: workspace, Plan: plan.New(workspace, treetest.Env), Env: treetest.Env}
	comments := CommentsOf(f)
	result := w.Write(c, root, f)
	for i, r := range result.Gen {
		pending := result.Imports[i].(*Pending)
		if w.SetDeps(pending, pending.Target.Deps); pending.rule == r {
			r.DelAttr("visibility")
			r.Insert(f)
		}
	}
	comments.Restore(f)
	return oneLineOf(t, f), strings.Join(append(w.Plan.Report.Notes, w.Notes...), "\n")
}

func oneLineOf(t *testing.T, f *rule.File) string {
	t.Helper()
	return strings.NewReplacer("( ", "(", ", )", ")", "[ ", "[", ", ]", "]", "{ ", "{", ", }", "}").Replace(oneLine(string(f.Format())))
}

func TestUpdate(t *testing.T) {
	const (
		program = "int main() {}"
		usesB   = "#include \"b.h\"\n"
		b       = ` hip_library(name = "b", hdrs = ["b.h"])`
	)
	for name, test := range map[string]struct {
		before string
		files  files
		// after is empty if nothing changes. note is a part of the notes, which are empty if this is.
		after, note string
	}{
		"a generated rule goes with its source": {
			"hip_library(\nname = \"gone\",\nsrcs = [\"gone.cu\"],\nrdc = True,  # auto\nvisibility = [\"//visibility:public\"])\nexports_files([])", nil, "exports_files([])", ""},
		"one with a name of the user's is set aside": {
			`hip_library(name = "maths", srcs = ["gone.cu"])`, nil, `hip_library(name = "maths", srcs = ["gone.cu"], # Set aside: gone.cu:1: the file is gone or excluded, ` +
				`and its rule stays for what was written in it by hand; move that elsewhere and delete the rule tags = ["manual"])`, ""},
		"a renamed source keeps its rule": {
			`hip_test(name = "old_test", srcs = ["old_test.cu"], args = ["-v"])`, files{"new_test.cu": program},
			`hip_test(name = "old_test", srcs = ["new_test.cu"], args = ["-v"])`, "new_test.cu: note: it is taken for the new name of old_test.cu"},
		"a renamed main among other sources": {
			`hip_binary(name = "app", srcs = ["b.cu", "old.cu"], args = ["-v"])`, files{"b.cu": "int b() {}", "new.cu": "int b(); int main() { b(); }"},
			`hip_binary(name = "app", srcs = ["new.cu"], args = ["-v"], deps = [":b"]) hip_library(name = "b", srcs = ["b.cu"])`, "the new name of old.cu"},
		"each program of one source has its own needs": {
			`hip_binary(name = "a", srcs = ["a.cu"])` + "\n" + `hip_binary(name = "a_with_b", srcs = ["a.cu"], local_defines = ["B"])`,
			files{"a.cu": "#ifdef B\n" + usesB + "#endif\n" + program, "b.h": ""},
			`hip_binary(name = "a", srcs = ["a.cu"]) hip_binary(name = "a_with_b", srcs = ["a.cu"], local_defines = ["B"], deps = [":b"])` + b, ""},
		"programs that share their main": {
			`hip_binary(name = "x", srcs = ["main.cu", "x.cu"])` + "\n" + `hip_binary(name = "y", srcs = ["main.cu", "y.cu"])`,
			files{"main.cu": "void f(); int main() { f(); }", "x.cu": "void f() {}", "y.cu": "void f() {}"}, "", ""},
		"a kept rule beside a generated one": {
			`hip_binary(name = "a", srcs = ["a.cu"])` + "\n# keep\n" + `hip_binary(name = "other", srcs = ["a.cu"])`, files{"a.cu": program}, "", ""},
		"two libraries of one source": {
			`hip_library(name = "fast", srcs = ["a.cu"], copts = ["-O3"])` + "\n" + `hip_library(name = "a", srcs = ["a.cu"])`, files{"a.cu": ""},
			disownedMark + ` hip_library(name = "fast", srcs = ["a.cu"], copts = ["-O3"]) hip_library(name = "a", srcs = ["a.cu"])`, ""},
		"a program's source in a library": {
			`hip_binary(name = "a", srcs = ["a.cu"])` + "\n" + `hip_library(name = "a_lib", srcs = ["a.cu"])`, files{"a.cu": program}, "", ""},
		"sources of unknown kinds": {
			`hip_library(name = "a", srcs = ["a.cu", "fast.S", "made_by_a_rule", "prebuilt.o"], hdrs = ["table.inc"])`,
			files{"a.cu": "#include \"table.inc\"", "fast.S": "", "prebuilt.o": "", "table.inc": ""}, "", ""},
		"deps that no source could call for": {
			`hip_library(name = "a", srcs = ["a.cu"], deps = [":flags", "@acme//:x"] + select({"//conditions:default": [":b"]}))` + "\n" + `cc_library(name = "flags")` + "\n" + b[1:],
			files{"a.cu": usesB, "b.h": ""}, "", ""},
		"a dependency with a comment": {
			"hip_library(name = \"a\", srcs = [\"a.cu\"], deps = [\n\":b\",  # For its flags.\n])\n" + b[1:], files{"a.cu": "", "b.h": ""}, "", ""},
		"a dependency that is not needed": {
			`hip_library(name = "a", srcs = ["a.cu"], deps = [":b"])` + "\n" + b[1:], files{"a.cu": "", "b.h": ""},
			`hip_library(name = "a", srcs = ["a.cu"])` + b, "its sources do not need :b"},
		"deps in a variable": {`hip_library(name = "a", srcs = ["a.cu"], deps = DEPS)` + "\n" + b[1:], files{"a.cu": usesB, "b.h": ""}, "", "it needs :b"},
		"the comment on a source that is gone": {
			"hip_library(name = \"a\", srcs = [\n\"a.cu\",\n\"gone.cu\",  # From the paper.\n])", files{"a.cu": ""},
			`hip_library(name = "a", srcs = ["a.cu"]) # From the paper.`, "gone.cu: note: the file is gone"},
		"a library of other people's that the user depends on": {
			`hip_library(name = "z", srcs = ["third_party/z.c"])` + "\n" + `cc_binary(name = "app", deps = [":z"])`, files{"third_party/z.c": ""}, "", ""},
		"the retired attribute": {
			"hip_library(\nname = \"a\",\nsrcs = [\"a.cu\"],\nsplit_chevrons = True,  # keep\n)\n# keep\nhip_library(name = \"x\", split_chevrons = True)", files{"a.cu": ""},
			`hip_library(name = "a", srcs = ["a.cu"]) # keep hip_library(name = "x")`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			if test.after == "" {
				f, err := rule.LoadData("BUILD.bazel", "", []byte(test.before))
				require.NoError(t, err)
				test.after = oneLineOf(t, f)
			}
			after, notes := update(t, test.before, test.files)
			assert.Equal(t, test.after, after)
			assert.Contains(t, notes, test.note)
			assert.Equal(t, test.note == "", notes == "", notes)
		})
	}
}

func TestIsBazels(t *testing.T) {
	for content, want := range map[string]bool{"": true, "# A package.": true, "exports_files([])": true, "nvcc": false, "1042": false, "CC = nvcc": false} {
		f, err := rule.LoadData("BUILD", "", []byte(content))
		require.NoError(t, err)
		assert.Equal(t, want, IsBazels(f), content)
	}
}
