package tree_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/gazelle/internal/treetest"
)

func TestRelative(t *testing.T) {
	for _, test := range [][3]string{{"", "a/b", "a/b"}, {"a", "a/b", "b"}, {"a", "a", "."}, {"a/b", "a/c/d", "../c/d"}, {"a", "ab", "../ab"}, {"a/b", "", "../.."}} {
		assert.Equal(t, test[2], tree.Relative(test[0], test[1]), "from %q to %q", test[0], test[1])
	}
}

func TestKinship(t *testing.T) {
	const program = "int main() {}"
	workspace := treetest.New(treetest.Files{
		"blur/main.cu": program, "blur/a.h": "", "blur/kernels/b.h": "", "sort/sort_test.cu": program,
		"edge/src/main.cu": program, "edge/include/c.h": "", "edge/tests/t.cu": program,
		"common/tool.cu": program, "common/d.h": "", "solver/demo.cu": program, "solver/e.h": "",
		"maths/maths_test.cu": program, "maths/f.h": "", "tests/t.cu": program, "python/bind.cu": "",
	})
	workspace.LoadAll(func([]byte) bool { return false })
	for _, test := range []struct {
		from, file string
		want       tree.Kinship
	}{
		{"blur/kernels", "blur/a.h", tree.Related}, {"edge/src", "edge/include/c.h", tree.Related}, {"edge/tests", "edge/include/c.h", tree.Related},
		{"blur", "common/d.h", tree.Related}, {"blur", "maths/f.h", tree.Related},
		{"blur", "solver/e.h", tree.Doubtful}, {"tests", "blur/a.h", tree.Doubtful}, {"python", "blur/a.h", tree.Doubtful},
		{"sort", "blur/a.h", tree.Unrelated}, {"sort", "blur/kernels/b.h", tree.Unrelated}, {"blur/kernels", "edge/include/c.h", tree.Unrelated},
	} {
		assert.Equal(t, test.want, workspace.Dir(test.from).KinshipOf(workspace.File(test.file)), "%s to %s", test.file, test.from)
	}
	for byUser, want := range map[bool]tree.Kinship{false: tree.Doubtful, true: tree.Related} {
		workspace.Dir("sort").Uses = map[string]bool{"blur": byUser}
		assert.Equal(t, want, workspace.Dir("sort").KinshipOf(workspace.File("blur/a.h")), "a dependency that is there already")
	}
}

func TestClaimKeepsFoldersFromBecomingPackages(t *testing.T) {
	workspace := treetest.New(treetest.Files{"a/b/x.h": "", "c/y.h": ""})
	workspace.Dir("c").HasBuild = true
	r := &tree.Rule{Dir: workspace.Dir("")}
	for _, f := range workspace.Files {
		r.Claim(f, true)
	}
	assert.Equal(t, []*tree.File{workspace.File("a/b/x.h")}, r.Files)
	assert.Same(t, workspace.Dir(""), workspace.Dir("a/b").Package())
	assert.Same(t, workspace.Dir("c"), workspace.Dir("c").Package())
}

func TestVariants(t *testing.T) {
	test, binary := &tree.Rule{Name: "test", Kind: tree.Test, Ours: true}, &tree.Rule{Name: "binary", Kind: tree.Binary, Ours: true}
	library, kept := &tree.Rule{Name: "library", Kind: tree.Library, Ours: true}, &tree.Rule{Name: "kept", Kind: tree.Test}
	assert.Equal(t, []tree.Rules{nil}, (&tree.File{}).Variants())
	assert.Equal(t, []tree.Rules{{test}, {binary}}, (&tree.File{Rules: tree.Rules{test, binary}}).Variants())
	assert.Equal(t, []tree.Rules{{library, kept}, {test}}, (&tree.File{Rules: tree.Rules{test, library, kept}}).Variants())
}

func TestAFileThatCannotBeReadHasAnEmptyOutline(t *testing.T) {
	workspace := treetest.New(treetest.Files{"notes.txt": "int a;"})
	gone := workspace.AddFile(workspace.Dir(""), "gone.cu")
	workspace.LoadAll(func([]byte) bool { return false })
	require.ErrorContains(t, gone.Err, "the file cannot be read")
	assert.Empty(t, gone.Outline.Items)
	assert.Nil(t, workspace.File("notes.txt").Outline, "it is read only if something includes it")
}
