package import_test

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bazelbuild/buildtools/build"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tools/import/record"
)

const buildFile = "BUILD.bazel"

// rules returns each rule on one line, without its name, visibility and comments. One in a subfolder goes by its label.
func (p project) rules(t *testing.T) map[string]string {
	t.Helper()
	all := map[string]string{}
	for name, text := range p.read(t) {
		if path.Base(name) != buildFile {
			continue
		}
		f, err := build.ParseBuild(name, []byte(text))
		require.NoError(t, err)
		build.Walk(f, func(e build.Expr, _ []build.Expr) { *e.Comment() = build.Comments{} })
		for _, r := range f.Rules("") {
			label := strings.TrimPrefix(path.Dir(name)+":"+r.Name(), ".:")
			r.DelAttr("name")
			r.DelAttr("visibility")
			line := strings.Join(strings.Fields(build.FormatString(r.Call)), " ")
			all[label] = strings.NewReplacer("( ", "(", ", )", ")", "[ ", "[", ", ]", "]", "{ ", "{", ", }", "}").Replace(line)
		}
	}
	return all
}

// follow runs Gazelle, checks that a second run changes nothing, and returns the report.
func (p project) follow(t *testing.T) string {
	t.Helper()
	report := p.run(t, "GAZELLE")
	after := p.read(t)
	p.run(t, "GAZELLE")
	assert.Equal(t, after, p.read(t), "after a second run")
	return report
}

func (p project) edit(t *testing.T, name string, oldAndNew ...string) {
	t.Helper()
	text := p.read(t)[name]
	for i := 0; i < len(oldAndNew); i += 2 {
		require.Contains(t, text, oldAndNew[i])
		text = strings.Replace(text, oldAndNew[i], oldAndNew[i+1], 1)
	}
	p.write(t, files{name: text})
}

func TestFollow(t *testing.T) {
	for name, test := range map[string]struct {
		files  files
		want   map[string]string
		report string
	}{
		"a main that a build takes from another folder": {
			files: files{"common/main.cc": "int run();\nint main() { return run(); }", "one/k.cu": kernel, "one/Makefile": "app:\n\tnvcc ../common/main.cc k.cu -o $@\n"},
			want: map[string]string{
				"common_main_cc": `filegroup(srcs = ["common/main.cc"])`,
				"one:app":        `hip_binary(srcs = ["k.cu", "//:common_main_cc"])`,
			},
		},
		"two modules of one name": {
			files: files{"k.cu": kernel, "Makefile": "all:\n\tmkdir a b\n\tnvcc -ptx k.cu -o a/k.ptx\n\tnvcc -DB -ptx k.cu -o b/k.ptx\n"},
			want: map[string]string{
				"k_ptx":   `hip_module(srcs = ["k.cu"], out = "k.ptx")`,
				"k_ptx_2": `hip_module(srcs = ["k.cu"], out = "k.ptx_2/k.ptx", local_defines = ["B"])`,
			},
		},
		"flags of each language, and of one file": {
			files: files{"a.cu": program, "b.cpp": "", "c.c": "", "d.c": "", "Makefile": "app:\n\tnvcc -DALL -DGPU -arch=sm_86 --fmad=false --frob -dc a.cu\n" +
				"\tg++ -DALL -std=c++11 -std=c++20 -Werror -c b.cpp\n\tgcc -DALL -c c.c\n\tg++ -c d.c\n\tnvcc a.o b.o c.o d.o -lcufft -lm -o $@\n"},
			want: map[string]string{
				"app": `hip_binary(srcs = ["a.cu", "b.cpp", "c.c"], cuda_arch = 860, hipopts = ["-DGPU", "-ffp-contract=off"], host_cxxopts = ["-std=c++20"], ` +
					`linkopts = ["-lm"], local_defines = ["ALL"], rdc = True, deps = [":app_d"])`,
				"app_d": `hip_library(srcs = ["d.c"], copts = ["-xc++"], alwayslink = True)`,
			},
			report: "app has the flag --frob, which has no known meaning here",
		},
		"headers by the build's path, across packages": {
			files: files{"util.h": "", "other.cu": "#include \"util.h\"\n" + program, "inc/util.h": "#ifdef NEVER\n#include <cufft.h>\n#include \"rare.h\"\n#endif\n", "inc/rare.h": "",
				"app/a.cu": "#include \"util.h\"\n#include <cublas_v2.h>\n" + program, "app/Makefile": "app: a.cu\n\tnvcc -I../inc $< -o $@\n"},
			want: map[string]string{
				"app:app":     `hip_binary(srcs = ["a.cu", "//inc:headers"], copts = ["-Iinc"], deps = ["@rules_hip//cuda:cublas"])`,
				"inc:headers": `filegroup(srcs = ["rare.h", "util.h"])`,
				"other":       `hip_binary(srcs = ["other.cu"], deps = [":util"])`,
			},
		},
		"a header that is made beside the sources": {
			files: files{"src/a.cu": "#include \"made.h\"\n" + program, "Makefile": "app:\n\techo '#include <cudnn.h>' >src/made.h\n\tnvcc src/a.cu -o $@\n"},
			want: map[string]string{
				"app":    `hip_binary(srcs = ["src/a.cu", ":made_h"], copts = ["-iquote$(BINDIR)/hip_configured/src", "-iquotesrc"], tags = ["manual"])`,
				"made_h": `hip_configured_file(out = "hip_configured/src/made.h", lines = ["#include <cudnn.h>", ""])`,
			},
			report: "src/made.h:1: set aside //:app: cudnn.h is part of cuDNN",
		},
		"an #error that only the system's headers rule out": {
			files: files{"a.cu": "#include <signal.h>\n#ifndef SIGBUS\n#error\n#endif\n" + program, "Makefile": "app: a.cu\n\tnvcc $< -o $@\n"},
			want:  map[string]string{"app": `hip_binary(srcs = ["a.cu"])`},
		},
		"a module whose name starts with an underscore": {
			files: files{"k.cu": kernel, "Makefile": "_core.so:\n\tnvcc -shared k.cu -o $@\n"},
			want:  map[string]string{"_core.so": `hip_binary(srcs = ["k.cu"], linkshared = True)`},
		},
		"a PyTorch binding": {
			files: files{"bind.cu": "#include <torch/extension.h>\n", "k.cu": kernel, "Makefile": "ops.so:\n\tnvcc -shared bind.cu k.cu -o $@\n"},
			want: map[string]string{
				"ops.so": `hip_binary(srcs = ["bind.cu"], linkshared = True, tags = ["manual"], deps = [":ops_k"])`,
				"ops_k":  `hip_library(srcs = ["k.cu"], alwayslink = True)`,
			},
			report: "a binding needs a build of PyTorch for ROCm",
		},
		"CTest's verdicts": {
			files: files{"a.cu": program, "CMakeLists.txt": cmakeHead + `add_executable(app a.cu)
enable_testing()
add_test(NAME pass COMMAND app "" "$HOME a" --out=${CMAKE_BINARY_DIR}/out.txt)
add_test(NAME inverse COMMAND app)
add_test(NAME off COMMAND app)
set_tests_properties(pass PROPERTIES PASS_REGULAR_EXPRESSION "^a.{2};b[.]\\d" FAIL_REGULAR_EXPRESSION bad)
set_tests_properties(inverse PROPERTIES PASS_REGULAR_EXPRESSION good WILL_FAIL ON ENVIRONMENT "A=$1;B=2")
set_tests_properties(off PROPERTIES DISABLED ON)`},
			want: map[string]string{
				"pass": `hip_test(expected_exit = "any", expected_output = "\\Aa(?s:.)\\{2\\}|b[.]d", forbidden_output = "bad", ` +
					`script = ["'${PACKAGE}/build/app' '' '$HOME a' '--out=${PACKAGE}/build/out.txt'"], script_files = {":app": "build/app"}, working_directory = "build")`,
				"inverse": `hip_test(env = {"A": "$$1", "B": "2"}, expected_exit = "any", forbidden_output = "good", program = ":app")`,
				"off":     `hip_test(program = ":app", tags = ["manual"])`,
			},
			report: "the project disables it",
		},
		"a plug-in, a precompiled header, and the GPU of the machine": {
			files: files{"a.cpp": "int main() {}", "p.cu": kernel, "pch.h": "", "CMakeLists.txt": "set(CMAKE_CUDA_ARCHITECTURES native)\n" + cmakeHead + `add_library(plug MODULE p.cu)
add_executable(host a.cpp)
target_precompile_headers(host PRIVATE pch.h)
target_compile_definitions(host PRIVATE PLUG="$<TARGET_FILE:plug>")
enable_testing()
add_test(NAME loads COMMAND host)`},
			want: map[string]string{
				"host": `hip_binary(srcs = ["a.cpp", "pch.h", ":cmake_pch_hxx"], copts = ["-include$(BINDIR)/hip_configured/build/CMakeFiles/host.dir/cmake_pch.hxx", "-UNDEBUG"], ` +
					`local_defines = ["PLUG=\\\"./build/libplug.so\\\""])`,
				"loads": `hip_test(script = ["'${PACKAGE}/build/host'"], script_files = {":host": "build/host", ":libplug.so": "build/libplug.so"}, working_directory = ".")`,
			},
		},
		"directives": {
			files: files{"a.cu": program, "gone.cu": "", "Makefile": "app:\n\tnvcc -DN=1 -DM -arch=sm_70 a.cu gone.cu -o $@\n",
				buildFile: "# gazelle:hip_defines N=2\n# gazelle:hip_cuda_arch 750\n# gazelle:exclude gone.cu\n"},
			want: map[string]string{"app": `hip_binary(srcs = ["a.cu"], cuda_arch = 750, local_defines = ["M", "N=2"])`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, test.files)
			p.ask(t)
			if report := p.follow(t); test.report == "" {
				assert.Empty(t, report)
			} else {
				assert.Contains(t, report, test.report)
			}
			assert.Subset(t, p.rules(t), test.want)
		})
	}
}

func TestLifeOfARecord(t *testing.T) {
	p := newProject(t, files{
		"src/main.cu": "#include \"k.h\"\nint main() { k(); }\n", "src/k.h": "#include \"base.h\"\nvoid k();\n", "src/k.cu": "#include \"k.h\"\nvoid k() {}\n",
		"src/base.h": "", "src/extra.cu": "#include \"extra.h\"\n", "src/extra.h": "",
		"Makefile": "app: src/main.cu src/k.cu\n\tnvcc -DN=1 $^ -o $@\ntest: app\n\t./app 1\n",
	})
	p.follow(t)
	p.edit(t, "src/"+buildFile, `name = "main"`, `name = "mine"`)
	p.write(t, files{buildFile: `sh_library(name = "users", data = ["//src:k"])`})

	t.Log("the record takes over from inference")
	p.ask(t)
	assert.Contains(t, p.follow(t), "src/extra.cu: note: the project's own build does not compile it")
	rules := p.rules(t)
	assert.Equal(t, `hip_binary(srcs = ["base.h", "k.cu", "k.h", "main.cu"], copts = ["-UNDEBUG"], local_defines = ["N=1"])`, rules["src:mine"])
	assert.Equal(t, `hip_test(args = ["1"], program = "//src:mine")`, rules["test"])
	assert.Contains(t, rules, "src:base", "what the user's rule needs stays")
	assert.NotContains(t, rules, "src:extra")

	t.Log("edits by hand outlast a new record")
	p.edit(t, buildFile, `name = "test",`, `name = "smoke", size = "small",`)
	p.edit(t, "src/"+buildFile, "\"N=1\",  # auto", `"N=5",`, `"main.cu",`, "\"main.cu\",\n\"extra.cu\",  # keep")
	p.edit(t, "Makefile", "./app 1", "./app 2", "-DN=1", "-DN=2 -DM")
	assert.Contains(t, p.run(t, "GAZELLE"), "hip_build.json: warning: it is stale, since the project's build files have changed")
	strict, strictErr := p.try(t, "GAZELLE", "-hip_strict")
	require.Error(t, strictErr)
	assert.Contains(t, strict, "the run is strict and hip_build.json is stale")
	p.ask(t)
	assert.NotContains(t, p.follow(t), "stale")
	rules = p.rules(t)
	assert.Equal(t, `hip_binary(srcs = ["base.h", "extra.cu", "extra.h", "k.cu", "k.h", "main.cu"], copts = ["-UNDEBUG"], local_defines = ["M", "N=5"])`, rules["src:mine"])
	assert.Equal(t, `hip_test(size = "small", args = ["2"], program = "//src:mine")`, rules["smoke"])

	t.Log("a broken or newer record changes nothing")
	good := p.read(t)[record.Name]
	for want, text := range map[string]string{"it is broken": good[:len(good)/2], "Upgrade rules_hip": strings.Replace(good, `"format": 1`, `"format": 2`, 1)} {
		p.write(t, files{record.Name: text})
		before := p.read(t)
		output, err := p.try(t, "GAZELLE")
		require.Error(t, err)
		assert.Contains(t, output, want)
		assert.Equal(t, before, p.read(t))
	}

	t.Log("without it, inference takes over again")
	require.NoError(t, os.Remove(filepath.Join(p.dir, record.Name)))
	assert.Contains(t, p.follow(t), "set aside //:smoke: the project's build no longer has it")
	assert.Contains(t, p.rules(t)["src:mine"], `local_defines = ["N=5"]`)
}

func TestWithoutARecord(t *testing.T) {
	prefix := project{dir: t.TempDir()}
	prefix.write(t, files{
		"inc/fast/api.h": "", "lib/libquick.so": "", "pc/fast.pc": "Cflags: -I@DIR@/inc\nLibs: -L@DIR@/lib -lquick -lm\n",
		"python/Python.h": "", "pc/python3.pc": "Cflags: -I@DIR@/python\n",
	})
	p := newProject(t, files{
		"uses.cu": "#include <fast/api.h>\n" + program, "gpu.cu": "void on_gpu() {}\n", "bind.c": "#include <Python.h>\nPyMODINIT_FUNC PyInit_ops(void) { return 0; }\n",
		"main.cpp": "int main() {\n#ifdef _HAS_K_\non_gpu();\n#endif\n#ifdef VERBOSE\nputs(\"\");\n#endif\n}\n",
	})
	p.env = append(p.env, "PKG_CONFIG_PATH="+prefix.dir+"/pc")
	report := p.follow(t)
	assert.Contains(t, report, "a program is linked with no GPU code, since _HAS_K_ is undefined at line 2")
	assert.NotContains(t, report, "VERBOSE")
	assert.Subset(t, p.rules(t), map[string]string{
		"uses":           `hip_binary(srcs = ["uses.cu"], linkopts = ["-lm"], deps = [":installed_fast"])`,
		"installed_fast": `hip_installed_library(headers = ["fast"], libraries = ["quick"])`,
		"ops.so":         `hip_binary(srcs = ["bind.c"], linkshared = True, deps = [":installed_python"])`,
	})
}
