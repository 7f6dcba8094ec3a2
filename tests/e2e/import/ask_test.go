package import_test

import (
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tools/import/record"
)

const (
	makeApp   = "app: a.cu\n\tnvcc $< -o $@\n"
	cmakeHead = "cmake_minimum_required(VERSION 3.18)\nproject(p LANGUAGES CXX CUDA)\n"
	makesPTX  = `add_custom_command(OUTPUT k.ptx COMMAND ${CMAKE_CUDA_COMPILER} -ptx ${CMAKE_CURRENT_SOURCE_DIR}/k.cu -o k.ptx)
get_filename_component(name ${CMAKE_CURRENT_SOURCE_DIR} NAME)
add_custom_target(${name} ALL DEPENDS k.ptx)`
)

var builds = map[string]struct {
	files files
	args  []string
	want  []string
}{
	"a toolkit that the Makefile looks for": {
		files: files{"a.cu": program, "Makefile": "CUDA = /usr/local/cuda-12.2\nifeq ($(wildcard $(CUDA)/bin/nvcc),)\n$(error no CUDA)\nendif\n" +
			"app: a.cu\n\t$(CUDA)/bin/nvcc -ccbin g++-99 -I$(CUDA)/include -DV=$(shell nvcc --version | grep -c release) $< -L$(CUDA)/lib64 -lcudart -o $@\n"},
		want: []string{"program :app a.cu -DV=1"},
	},
	"a path to nvcc that is put together": {
		files: files{"a.cu": program, "b.cc": "", "Makefile": "SDK = /site/hpc\nSHELL = /bin/bash\napp: a.cu b.cc\n\tg++-99 -c b.cc\n\t$(SDK)/bin/nvcc a.cu b.o -o $@\n"},
		want:  []string{"program :app a.cu b.cc"},
	},
	"the machine's GPU, and a script through $(SHELL)": {
		files: files{"a.cu": program, "go.sh": "./app $1\n", "Makefile": "SM = $(shell nvidia-smi --query-gpu=compute_cap --format=csv,noheader | tr -d .)\n" +
			"app: a.cu\n\tnvcc -DSM=$(SM) $< -o $@\ntest: app\n\t$(SHELL) go.sh 1\n"},
		want: []string{"program :app a.cu -DSM=80", "test test in . $ bash go.sh 1 :app"},
	},
	"a program that asks for the GPU": {
		files: files{"a.cu": program, "Makefile": "SM := $(shell nvcc sm.cu -o sm && ./sm)\napp: a.cu\n\tnvcc -DSM=$(SM) $< -o $@\n",
			"sm.cu": "#include <stdio.h>\nint main() { cudaDeviceProp p; if (cudaGetDeviceProperties(&p, 0)) puts(cudaGetErrorString(cudaGetLastError())); printf(\"%d\", p.major); }"},
		want: []string{"program :app a.cu -DSM=8"},
	},
	"options, and a file as Windows saves it": {
		files: files{"a.cu": program, "Makefile": "\ufeffBITS = 32\r\napp: a.cu\r\n\tnvcc -DBITS=$(BITS) \\\r\n $< -o $@\r\n"},
		args:  []string{"BITS=64"},
		want:  []string{"program :app a.cu -DBITS=64"},
	},
	"what an earlier build left": {
		files: files{"a.cu": program, "a.o": "\x7fELF", "a.d": "a.o: /gone.h\n", "app": "\x7fELF", "Makefile": "app: a.o\n\tnvcc $< -o $@\na.o: a.cu\n\tnvcc -c $<\n-include a.d\n"},
		want:  []string{"program :app a.cu"},
	},
	"a build that writes everywhere": {
		files: files{"a.cu": "#include \"v.h\"\n" + program, "old.txt": "", "Makefile": "$(shell rm old.txt; echo 'int v;' >$(CURDIR)/v.h)\n" + makeApp},
		want:  []string{"program :app a.cu", "file v.h int v;"},
	},
	"shared objects, and a goal outside the default": {
		files: files{"a.cu": program, "b.cu": program, "k.cu": kernel, "Makefile": "a: a.cu k.o\n\tnvcc $^ -o $@\nb: b.cu k.o\n\tnvcc $^ -o $@\nk.o: k.cu\n\tnvcc -c $<\n" +
			"install: b.cu\n\tnvcc $< -o installed\n"},
		want: []string{"program :a a.cu :k_objects", "program :b b.cu :k_objects", "objects :k_objects k.cu"},
	},
	"the order of archives": {
		files: files{"a.cu": program, "x.c": "", "y.c": "", "z.c": "", "lib/libp.a": "!<arch>\n", "Makefile": "app: a.cu libz.a libx.a liby.a\n" +
			"\tnvcc a.cu -L. -lz -lx -ly -lx -Llib -lp -o $@\nlib%.a: %.o\n\tar rc $@ $<\n"},
		want: []string{"program :app a.cu :z :x :y lib/libp.a", "static :x x.c whole", "static :y y.c :x", "static :z z.c :y"},
	},
	"device code": {
		files: files{"a.cu": program, "k.cu": kernel, "Makefile": "all: app k.ptx\nk.ptx: k.cu\n\tnvcc -ptx $<\n" + makeApp},
		want:  []string{"program :app a.cu", "device_code :k.ptx k.cu"},
	},
	"device code that custom commands make in two folders": {
		files: files{"a/k.cu": kernel, "b/k.cu": kernel, "a/CMakeLists.txt": makesPTX, "b/CMakeLists.txt": makesPTX, "CMakeLists.txt": cmakeHead + "add_subdirectory(a)\nadd_subdirectory(b)"},
		want:  []string{"device_code a:k.ptx a/k.cu", "device_code b:k.ptx b/k.cu"},
	},
	"runs that are tests": {
		files: files{"a.cu": program, "Makefile": makeApp + "export MODE = fast\nrun: app\n\t@echo running\n\tfor n in 1 2; do N=$$n ./app 'a b' || exit; done\ncheck: run\n"},
		want:  []string{"program :app a.cu", "test check in . :app map[MODE:fast N:1] a b", "test check_2 in . :app map[MODE:fast N:2] a b"},
	},
	"a test that builds again": {
		files: files{"a.cu": program, "Makefile": "build:\n\tls a.cu\n\tnvcc a.cu -o app\ntest: build\n\t./app 1\n"},
		want:  []string{"program :app a.cu", "test test in . :app 1"},
	},
	"commands with a verdict of their own": {
		files: files{"a.cu": program, "Makefile": makeApp + "test: app\n\t./app | grep -q FAIL && exit 1 || true\ncheck: app\n\t! ./app\nrun: app\n\t./app made.bin\n\t./app -r made.bin\n"},
		want: []string{"program :app a.cu", "test test in . $ ./app | grep -q FAIL && exit 1 || true :app", "test check in . $ ! ./app :app",
			"test run in . $ ./app made.bin $ ./app -r made.bin :app"},
	},
	"a goal that only builds a test, and a script that nothing runs": {
		files: files{"a.cu": program, "t.cu": program, "t/test_app.sh": "../app -x\n", "Makefile": makeApp + "test: unit\nunit: t.cu\n\tnvcc $< -o $@\n"},
		want:  []string{"program :app a.cu", "program :unit t.cu", "test unit in . :unit", "test test_app in t $ bash test_app.sh :app"},
	},
	"what cannot be followed": {
		files: files{"a.cu": program, "Makefile": "all: app extra\nextra:\n\tpip install something\ntest:\n\tlint-it\n" + makeApp},
		want: []string{"gap `make test` runs `lint-it`, which uses nothing that the build makes, so it is no test here",
			"gap the build fails at extra, so what needs that has no target", "program :app a.cu"},
	},
	"a goal for each GPU, whose recipe names the source": {
		files: files{"a.cu": program, "Makefile": "pick:\n\t@echo make new\nnew:\n\tnvcc -DNEW a.cu -o app\nold:\n\tnvcc a.cu -o app\ntest:\n\t@echo \"a -> b\"\n"},
		want:  []string{"program :app a.cu -DNEW"},
	},
	"Make's variables for CUDA": {
		files: files{"a.c": "", "k.cu": kernel, "Makefile": "GPU = 0\nifeq ($(GPU), 1)\nCFLAGS = -DGPU\nendif\nifeq ($(BACKEND),cuda)\nK = k.o\nendif\n" +
			"app: a.o $(K)\n\tcc $^ -o $@\nk.o: k.cu\n\tnvcc -c $<\n"},
		want: []string{"program :app a.c -DGPU k.cu"},
	},
	"a run under NVIDIA's profilers": {
		files: files{"a.cu": program, "Makefile": makeApp + "run: app\n\tnsys profile --trace=cuda,nvtx -o report ./app 1\n\tncu --set full ./app 2\n"},
		want:  []string{"program :app a.cu", "test run in . :app 1", "test run_2 in . :app 2"},
	},
	"Make's variable for the toolkit": {
		files: files{"a.c": "", "k.cu": kernel, "Makefile": "CUDA_DIR ?=\nifneq ($(CUDA_DIR),)\nK = k.o\nendif\n" +
			"app: a.o $(K)\n\tcc $^ -o $@\nk.o: k.cu\n\t$(CUDA_DIR)/bin/nvcc -c $<\n"},
		want: []string{"program :app a.c k.cu"},
	},
	"a CMakeLists.txt in a folder of its own": {
		files: files{"src/a.cu": program, "cmake/CMakeLists.txt": cmakeHead + "add_executable(app ../src/a.cu)\ntarget_compile_definitions(app PRIVATE ASKED)"},
		want:  []string{"program :app src/a.cu -DASKED"},
	},
	"a library of headers, whose examples are off": {
		files: files{"a.cu": program, "CMakeLists.txt": cmakeHead + "option(P_BUILD_EXAMPLES \"\" OFF)\nif(P_BUILD_EXAMPLES)\nadd_executable(app a.cu)\nendif()"},
		want:  []string{"program :app a.cu"},
	},
	"examples that are off beside a library": {
		files: files{"a.cu": program, "k.cu": kernel,
			"CMakeLists.txt": cmakeHead + "add_library(k k.cu)\noption(BUILD_EXAMPLES \"\" OFF)\nif(BUILD_EXAMPLES)\nadd_executable(app a.cu)\nendif()"},
		want: []string{"static :k k.cu"},
	},
	"parts of the toolkit that a build looks for or copies": {
		files: files{"a.cu": program, "CMakeLists.txt": cmakeHead + `find_package(CUDAToolkit REQUIRED)
find_library(NVVM nvvm PATHS ${CUDAToolkit_LIBRARY_ROOT}/nvvm/lib64 REQUIRED)
list(GET CUDAToolkit_INCLUDE_DIRS 0 headers)
add_executable(app a.cu)
add_custom_command(TARGET app POST_BUILD COMMAND ${CMAKE_COMMAND} -E copy_directory ${headers}/cooperative_groups ${headers}/cccl/nv kept)`},
		want: []string{"program :app a.cu"},
	},
	"a download that is installed, and a library beside the toolkit": {
		files: files{"a.cu": program, "prefix/share/Tiny/TinyConfig.cmake": "add_library(Tiny::tiny INTERFACE IMPORTED)\ntarget_compile_definitions(Tiny::tiny INTERFACE TINY)",
			"CMakeLists.txt": cmakeHead + `list(APPEND CMAKE_PREFIX_PATH ${PROJECT_SOURCE_DIR}/prefix)
include(FetchContent)
FetchContent_Declare(Tiny URL ${PROJECT_SOURCE_DIR}/absent.zip)
FetchContent_MakeAvailable(Tiny)
find_library(NCCL nccl REQUIRED)
add_executable(app a.cu)
target_link_libraries(app tiny ${NCCL})`},
		want: []string{"program :app a.cu -DTINY -lnccl"},
	},
	"builds side by side": {
		files: files{"one/a.cu": program, "one/Makefile": "app: a.cu ../two/k.cu\n\tnvcc -I../two $^ -o $@\n", "two/k.cu": kernel, "two/a.cu": program, "two/Makefile": makeApp,
			"docs/Makefile": "$(error not asked)"},
		want: []string{"program one:app one/a.cu two/k.cu -Itwo", "program two:app two/a.cu"},
	},
	"CMake's options for CUDA and tests, its trials and its chores": {
		files: files{"a.cu": program, "t.cpp": "", "in.txt": "1", "third_party/x/x.cpp": "", "third_party/x/CMakeLists.txt": "add_library(x x.cpp)\nadd_test(theirs true)",
			"CMakeLists.txt": `cmake_minimum_required(VERSION 3.18)
project(p CXX)
option(USE_CUDA "" OFF)
option(P_BUILD_TESTS "" OFF)
enable_testing()
add_subdirectory(third_party/x)
add_custom_target(manual ALL ${CMAKE_COMMAND} -E chdir . false)
if(USE_CUDA)
  enable_language(CUDA)
  find_package(CUDAToolkit 11 REQUIRED)
  include(CheckSourceCompiles)
  check_source_compiles(CUDA "__global__ void k() {}\nint main() { k<<<1, 1>>>(); }" KERNELS)
  check_source_compiles(CUDA "#include <cudnn.h>\nint main() {}" DNN)
  add_library(core OBJECT a.cu)
  target_compile_definitions(core PRIVATE K=${KERNELS} D=${DNN} BITS=${BITS} "HERE=\"${PROJECT_SOURCE_DIR}\"")
endif()
if(P_BUILD_TESTS)
  add_executable(t EXCLUDE_FROM_ALL t.cpp)
  target_link_libraries(t core CUDA::cublas)
  configure_file(in.txt in.txt COPYONLY)
  add_test(NAME prepare COMMAND t write)
  add_test(NAME use COMMAND t read)
  set_tests_properties(prepare PROPERTIES FIXTURES_SETUP made)
  set_tests_properties(use PROPERTIES FIXTURES_REQUIRED made ENVIRONMENT "A=1;PATH=/opt/mine")
endif()`},
		args: []string{"-DBITS=8"},
		want: []string{`objects :core a.cu -DBITS=8 -DD= -DHERE="${ROOT}" -DK=1`, "program :t t.cpp :core -lcublas -lcublasLt -lculibos",
			"test prepare in build :t write build/in.txt", "test use in build map[A:1] $ ${ROOT}/build/t write $ ${ROOT}/build/t read :t build/in.txt",
			"file build/in.txt in.txt"},
	},
	"a database from another machine": {
		files: files{"main.cpp": "int main() {}", "k.cu": "#include <c.h>\n", "out/gen/c.h": "int c;", "out/compile_commands.json": `[
			{"directory": "/home/other/p/out", "file": "../main.cpp", "command": "ccache g++-13 -DN=2 -c ../main.cpp -o app.p/main.o"},
			{"directory": "/home/other/p/out", "file": "../k.cu", "arguments": ["/opt/cuda/bin/nvcc", "-DN=1", "-Igen", "-c", "../k.cu", "-o", "libone.a.p/k.o"]},
			{"directory": "/home/other/p/out", "file": "../k.cu", "arguments": ["nvcc", "-DN=2", "-I/home/other/p/out/gen", "-c", "../k.cu", "-o", "libtwo.a.p/k.o"]}]`},
		want: []string{"program :app main.cpp -DN=2 :two", "static :one k.cu -DN=1 -Iout/gen", "static :two k.cu -DN=2 -Iout/gen", "file out/gen/c.h int c;"},
	},
}

func TestAsk(t *testing.T) {
	for name, test := range builds {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, test.files)
			before := p.read(t)
			assert.Equal(t, test.want, outline(p.ask(t, test.args...)))

			after := p.read(t)
			text := after[record.Name]
			delete(after, record.Name)
			assert.Equal(t, before, after, "only the record is written")
			assert.NotRegexp(t, `["= ]/\w`, text, "it has no absolute path")

			other := newProject(t, test.files)
			moved := filepath.Join(t.TempDir(), "another checkout")
			require.NoError(t, os.Rename(other.dir, moved))
			other.dir = moved
			other.ask(t, test.args...)
			assert.Equal(t, text, other.read(t)[record.Name], "from another checkout")
		})
	}
}

func TestWhatCannotBeAsked(t *testing.T) {
	for want, content := range map[string]files{
		"has no CMakeLists.txt, Makefile or compile_commands.json": {},
		`provided by "Absent"`:                 {"CMakeLists.txt": cmakeHead + "find_package(Absent REQUIRED)"},
		"*** set FOO_HOME":                     {"Makefile": "$(error set FOO_HOME)"},
		"No rule to make target 'gone.cu'":     {"Makefile": "app: gone.cu\n\tnvcc $<\n"},
		"it compiles none of the CUDA sources": {"b.c": "", "Makefile": "b: b.c\n"},
		"Have the project's build write it":    {"compile_commands.json": "[{"},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			content["a.cu"], content[record.Name] = program, "the earlier record"
			p := newProject(t, content)
			before := p.read(t)
			output, err := p.try(t, "IMPORT")
			require.Error(t, err)
			assert.Contains(t, output, want)
			assert.NotContains(t, output, "rules_hip_import")
			assert.Equal(t, before, p.read(t))
		})
	}
}

func TestAPrefixOfOnesOwn(t *testing.T) {
	prefix := project{dir: t.TempDir()}
	prefix.write(t, files{"include/own/api.h": "", "include/other.h": "", "lib/libown.so": ""})
	p := newProject(t, files{"a.cu": "#include <own/api.h>\n" + program, "Makefile": "app: a.cu\n\tnvcc -DN=$(N) -I$(OWN)/include $< -L$(OWN)/lib -lown -o $@\n"})
	want := []string{"program :app a.cu -DN=1 installed:own -lown"}
	assert.Equal(t, want, outline(p.ask(t, "OWN="+prefix.dir, "N=1")))
	assert.Equal(t, want, outline(p.ask(t)), "the arguments are remembered")

	assert.Empty(t, p.run(t, "GAZELLE"))
	assert.Contains(t, p.rules(t)["installed_own"], `headers = ["own"], libraries = ["own"]`)
	for text := range maps.Values(p.read(t)) {
		assert.NotContains(t, text, prefix.dir)
	}

	elsewhere := project{dir: p.dir, env: []string{"RULES_HIP_CACHE=" + t.TempDir()}}
	assert.Contains(t, elsewhere.run(t, "GAZELLE"), "set aside //:app: own/api.h was not found")
	elsewhere.env = append(elsewhere.env, "CMAKE_PREFIX_PATH="+prefix.dir)
	assert.Empty(t, elsewhere.run(t, "GAZELLE"))
}

func TestMPIBringsItsBindings(t *testing.T) {
	prefix := project{dir: t.TempDir()}
	prefix.write(t, files{"include/mpi.h": "", "lib/libmpi.so": "", "lib/libmpi_cxx.so": ""})
	p := newProject(t, files{"a.cu": "#include <mpi.h>\n" + program, "Makefile": "app: a.cu\n\tnvcc -I$(MPI)/include $< -L$(MPI)/lib -lmpi -o $@\n"})
	p.ask(t, "MPI="+prefix.dir)
	assert.Empty(t, p.run(t, "GAZELLE"))
	assert.Contains(t, p.rules(t)["installed_mpi"], `libraries = ["mpi_cxx", "mpi"]`)
}
