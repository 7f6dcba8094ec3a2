package link

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/rules-hip/rules_hip/gazelle/internal/preprocess"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
	"github.com/rules-hip/rules_hip/gazelle/internal/search"
	"github.com/rules-hip/rules_hip/gazelle/internal/treetest"
)

type files = treetest.Files

func roleByMain(u *preprocess.Unit) Role {
	if defines(u, "main", func(*scan.Item) bool { return true }) {
		return Program
	}
	return Library
}

// needsOf returns the sources that app/main.cu needs, with a ! after one that overrides, and the warnings.
func needsOf(content files) (sources, warnings string) {
	t := treetest.New(content)
	units := preprocess.Run(t, search.NewFinder(t, treetest.Env)).Units
	l := New(units, roleByMain)
	needs, _ := l.Needs(units[slices.IndexFunc(units, func(u *preprocess.Unit) bool { return u.File.Path == "app/main.cu" })])
	var paths []string
	for _, need := range needs {
		paths = append(paths, need.Source.File.Path+map[bool]string{true: "!"}[need.Overrides])
	}
	slices.Sort(paths)
	return strings.Join(paths, " "), strings.Join(l.Warnings, "\n")
}

func TestNeeds(t *testing.T) {
	const (
		calls      = "int f(int); int main() { return f(1); }"
		viaHeader  = "#include \"lib/api.h\"\nint main() { return f(1); }"
		definition = "int f(int n) { return n; }"
		included   = "#include \"lib/api.h\"\n"
		weak       = "__attribute__((weak)) "
		program    = "int main() {}"
	)
	for name, test := range map[string]struct {
		files         files
		want, warning string
	}{
		"by a prototype": {files{"app/main.cu": calls, "lib/a.cu": definition}, "lib/a.cu", ""},
		"never called":   {files{"app/main.cu": "int f(int); int main() {}", "lib/a.cu": definition}, "", ""},
		"its own":        {files{"app/main.cu": calls + "static " + definition, "lib/a.cu": definition}, "", ""},
		"in its folder":  {files{"app/main.cu": calls, "app/a.cu": definition, "lib/a.cu": definition}, "app/a.cu", ""},
		"a member": {files{"app/main.cu": included + "int main() { A a; }", "lib/api.h": "struct A { A(); };", "lib/a.cu": included + "A::A() {}"},
			"lib/a.cu", ""},
		"a type that is spelled otherwise": {files{"app/main.cu": calls, "lib/a.cu": "int f(int32_t n) {}"}, "lib/a.cu", ""},

		"a nearer overload":  {files{"app/main.cu": calls, "app/a.cu": "float f(float) {}", "lib/a.cu": definition}, "lib/a.cu", ""},
		"its own overload":   {files{"app/main.cu": calls + "float f(float) {}", "lib/a.cu": definition}, "lib/a.cu", ""},
		"a nearer namespace": {files{"app/main.cu": calls, "app/a.cu": "namespace n {" + definition + "}", "lib/a.cu": definition}, "lib/a.cu", ""},
		"a nearer program":   {files{"app/main.cu": calls, "app/b.cu": definition + program, "lib/a.cu": definition}, "lib/a.cu", ""},
		"an overload that sees the header": {
			files{"app/main.cu": viaHeader, "lib/api.h": "int f(int);", "lib/b.cu": included + "float f(float) {}", "far/a.cu": definition}, "far/a.cu lib/b.cu", ""},

		"a tie": {files{"app/main.cu": calls, "cpu/a.cu": definition, "gpu/a.cu": "int f(int other) {}"}, "cpu/a.cu", "f is also defined in gpu/a.cu"},
		"another program's": {files{"app/main.cu": calls, "blur/main.cu": program, "blur/a.cu": definition},
			"", "only another program's blur/a.cu defines"},
		"a library beside its demo": {files{"app/main.cu": calls, "blur/demo.cu": program, "blur/a.cu": definition}, "blur/a.cu", "f is taken from blur/a.cu"},
		"a library before another program's": {files{"app/main.cu": calls, "blur/main.cu": program, "blur/a.cu": definition, "lib/a.cu": definition},
			"lib/a.cu", ""},

		"strong over weak": {files{"app/main.cu": viaHeader, "lib/api.h": "int f(int);", "app/a.cu": included + weak + definition, "lib/b.cu": included + definition},
			"lib/b.cu!", ""},
		"strong that does not see the header": {
			files{"app/main.cu": viaHeader, "lib/api.h": "int f(int);", "lib/a.cu": included + weak + definition, "app/b.cu": definition}, "app/b.cu!", ""},
		"strong over its own weak": {files{"app/main.cu": weak + definition + "int main() { f(1); }", "app/b.cu": definition}, "app/b.cu!", ""},
		"weak alone":               {files{"app/main.cu": calls, "lib/a.cu": weak + definition}, "lib/a.cu", ""},
	} {
		t.Run(name, func(t *testing.T) {
			sources, warnings := needsOf(test.files)
			assert.Equal(t, test.want, sources)
			assert.Contains(t, warnings, test.warning)
			assert.Equal(t, test.warning == "", warnings == "", warnings)
		})
	}
}

// Past a few namesakes, the linker looks them up in other ways.
func TestManyNamesakes(t *testing.T) {
	for _, head := range []string{"#include \"common/steps.h\"\n", "void step();\n"} {
		content := files{"common/steps.h": "void step();", "app/main.cu": head + "int main() { step(); }"}
		for i := range 2 * maxRivals {
			content[fmt.Sprintf("s%d/main.cu", i)] = content["app/main.cu"]
			content[fmt.Sprintf("s%d/steps.cu", i)] = head + "void step() {}"
		}
		sources, warnings := needsOf(content)
		assert.Empty(t, sources)
		assert.Contains(t, warnings, "only another program's")
		for _, source := range []string{"z/steps.cu", "app/steps.cu"} {
			content[source] = head + "void step() {}"
			sources, warnings = needsOf(content)
			assert.Equal(t, source, sources)
			assert.Empty(t, warnings)
		}
	}
}
