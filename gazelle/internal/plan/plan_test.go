package plan

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/gazelle/internal/treetest"
)

type files = treetest.Files

// describe renders the targets that compile something, as "kind label -> deps", and the report.
func describe(content files) (targets []string, report string) {
	t := treetest.New(content)
	p := New(t, treetest.Env)
	for _, dir := range t.Dirs {
		for _, target := range p.Targets[dir] {
			text := strings.TrimPrefix(target.Kind, "hip_") + " " + dir.Label(target.Name)
			if slices.Sort(target.Deps); target.Deps != nil {
				text += " -> " + strings.Join(slices.Compact(target.Deps), " ")
			}
			if target.AlwaysLink {
				text += " always"
			}
			if b := target.Blocker; b != nil {
				text += " aside"
				report += fmt.Sprintf("%s:%d: %s %s\n", b.File, b.Line, b.Reason, b.Fix)
			}
			if target.Srcs != nil {
				targets = append(targets, text)
			}
		}
	}
	return targets, report + strings.Join(p.Report.Lines(), "\n")
}

const (
	program  = "int main() {}\n"
	registry = "#include \"registry.h\"\n"
	harness  = "#include \"harness.h\"\n"
)

func TestPlan(t *testing.T) {
	for name, test := range map[string]struct {
		files files
		want  []string
		// report is a part of the report, which is empty if this is.
		report string
	}{
		"a header with its source": {
			files{"a.h": "int a();", "a.cu": "#include \"a.h\"\nint a() {}", "app/main.cu": "#include \"a.h\"\nint main() { a(); }"},
			[]string{"library //:a", "binary //app:app -> //:a"}, ""},

		"main from a macro of a macro": {
			files{"harness.h": "#define ENTRY(f) int main() { return f(); }\n#define run_test(f) ENTRY(f)", "a_test.cu": harness + "run_test(f);"},
			[]string{"test //:a_test -> :harness"}, ""},
		"a macro for the head of main": {
			files{"harness.h": "#define MAIN int main()\n#define NAME main", "a.cu": harness + "MAIN {}", "b.cu": harness + "int NAME(int, char**) {}"},
			[]string{"binary //:a -> :harness", "binary //:b -> :harness"}, ""},
		"main as a macro's argument": {files{"a.cu": "#define DEFINE(f) int f()\nDEFINE(main) {}"}, []string{"binary //:a"}, ""},
		"a macro whose main is switched off": {
			files{"harness.h": "#if 0\n#define RUN(f) int main() {}\n#else\n#define RUN(f)\n#endif", "a.cu": harness + "RUN(f)"},
			[]string{"library //:a -> :harness"}, ""},
		"a macro with main that is not used": {files{"a.cu": "#define RUN(f) int main() {}\nint f() {}"}, []string{"library //:a"}, ""},
		"TEST from a macro": {
			files{"gtest/gtest.h": "#define TEST(a, b) void a##b()", "harness.h": "#include \"gtest/gtest.h\"\n#define GPU_CASE(n) TEST(Gpu, n)", "a.cu": harness + "GPU_CASE(Add) {}"},
			[]string{"test //:a -> :harness"}, ""},
		"a test with no main": {files{"a_test.cu": "#if 0\n" + program + "#endif"}, []string{"library //:a_test"}, "a_test.cu: warning: it is named like a test"},

		"a registrar in another folder": {
			files{"lib/registry.h": "#define REGISTER(f) static int f##_ = add(f)", "app/main.cu": registry + program, "ops/add.cu": registry + "int sum() {}\nREGISTER(sum);"},
			[]string{"binary //app:app -> //lib:registry //ops:add", "library //ops:add -> //lib:registry always"}, "so it is linked with app/main.cu"},
		"a constructor function": {
			files{"registry.h": "", "run.cu": registry + program, "add.cu": registry + "__attribute__((constructor)) static void init() {}"},
			[]string{"library //:add -> :registry always", "binary //:run -> :add :registry"}, ""},
		"a registrar for one of two programs": {
			files{"registry.h": "struct R {};", "a.cu": registry + program, "b.cu": registry + program, "add.cu": registry + "static R r;"},
			[]string{"library //:add -> :registry always", "binary //:a -> :registry", "binary //:b -> :registry"}, "could be meant for a.cu or for b.cu"},
		"a global that registers nothing": {
			files{"registry.h": "", "run.cu": registry + program, "module.cu": registry + "std::string s(\"x\");\nPYTHON_MODULE(m) {}"},
			[]string{"library //:module -> :registry", "binary //:run -> :registry"}, ""},

		"a library that calls back into each program": {
			files{"common/run.h": "void run(); void step();", "common/run.cu": "#include \"run.h\"\nvoid run() { step(); }",
				"a/main.cu": "#include \"common/run.h\"\nint main() { run(); }", "a/step.cu": "void step() {}",
				"b/main.cu": "#include \"common/run.h\"\nint main() { run(); }", "b/step.cu": "void step() {}"},
			[]string{"library //a:step always", "binary //a:a -> //common:run :step", "library //b:step always", "binary //b:b -> //common:run :step", "library //common:run"}, ""},
		"a default that one program overrides": {
			files{"common/run.h": "void run();", "common/run.cu": "#include \"run.h\"\n[[gnu::weak]] void step() {}\nvoid run() { step(); }",
				"a/main.cu": "#include \"common/run.h\"\nint main() { run(); }", "a/step.cu": "void step() {}",
				"b/main.cu": "#include \"common/run.h\"\nint main() { run(); }"},
			[]string{"library //a:step always", "binary //a:a -> //common:run :step", "binary //b:b -> //common:run", "library //common:run"}, ""},

		"another program's header": {
			files{"blur/main.cu": program, "blur/utils.h": "", "sort/main.cu": "#include \"utils.h\"\n" + program},
			[]string{"binary //blur:blur", "binary //sort:sort aside"}, "blur/utils.h is another program's"},
		"another program's header, by its folder": {
			files{"all/blur/main.cu": program, "all/blur/utils.h": "", "sort/main.cu": "#include \"blur/utils.h\"\n" + program},
			[]string{"binary //all/blur:blur", "binary //sort:sort -> //all/blur:utils"}, ""},
		"a program's header in its tests": {
			files{"blur/main.cu": program, "blur/utils.h": "", "tests/a.cu": "#include \"utils.h\"\n" + program},
			[]string{"binary //blur:blur", "test //tests:a -> //blur:utils"}, "utils.h is taken to be blur/utils.h"},
		"a header that is yet to be generated": {
			files{"lib/config.h": "", "sort/config.h.in": "", "sort/a.cu": "#include \"config.h\"\n"}, []string{"library //sort:a aside"}, "sort/config.h.in"},

		"includes as Windows takes them": {
			files{"lib/Kernels/add.cuh": "", "inc/b.h": "", "app/a.cu": "#include \"..\\LIB\\kernels\\Add.cuh\"\n#include <B.H>\n"},
			[]string{"library //app:a -> //inc:b //lib/Kernels:add"}, ""},
		"and for the host compiler": {
			files{"lib/add.h": "", "a.cpp": "#include \"lib\\Add.h\"\n"}, []string{"library //:a -> //lib:add aside"}, "only on Windows; write lib/add.h"},
		"a standard header in another case": {files{"a.cu": "#include <Math.h>\n"}, []string{"library //:a aside"}, "only on Windows; write math.h"},
		"two files that differ in case": {
			files{"Add.h": "", "add.h": "", "a.cu": "#include \"ADD.h\"\n"}, []string{"library //:a aside"}, "could be Add.h or add.h"},
		"Ctrl-Z for the host compiler": {files{"a.h": "\x1a", "b.cpp": "#include \"a.h\"\n"}, []string{"library //:b -> :a aside"}, "a.h:1: the file is saved with a final Ctrl-Z"},

		"other people's code": {
			files{"third_party/z/z.h": "int z();", "third_party/z/z.c": "#include \"z.h\"\nint z() {}", "third_party/z/unused.c": "#include <gone.h>",
				"third_party/z/z_test.c": "#include \"z.h\"\n" + program, "app.cu": "#include <z.h>\nint main() { z(); }"},
			[]string{"binary //:app -> //third_party/z", "library //third_party/z:z"}, "other people's code"},
		"sources that no rule takes": {files{"a.CPP": program, "b.S": ""}, nil, "a.CPP: warning: compilers do not know the extension .CPP, so it gets no target; rename it to .cpp\nb.S: warning"},
	} {
		t.Run(name, func(t *testing.T) {
			targets, report := describe(test.files)
			assert.ElementsMatch(t, test.want, targets)
			assert.Contains(t, report, test.report)
			assert.Equal(t, test.report == "", report == "", report)
		})
	}
}

func TestIsGeneratedName(t *testing.T) {
	dir := &tree.Dir{Path: "blur/src"}
	for name, want := range map[string]bool{
		"add": true, "add_cu": true, "add_lib": true, "add_cu_src": true, "add_cu_2": true, "blur": true, "add_fast": false, "maths": false, "adder": false,
	} {
		assert.Equal(t, want, IsGeneratedName(&tree.Rule{Dir: dir, Name: name}, []string{"add.cu"}), name)
	}
}
