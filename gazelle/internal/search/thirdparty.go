package search

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/label"

	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/gazelle/report"
)

// library is a well-known library of a third party.
type library struct {
	title, headers string
	// module and target say where Bazel's central registry has it.
	module, target string
	// libraries are those to link, as far as the machine has them, and includes is a header that its own include.
	libraries, includes string
	// sharedMacro has to be defined for its headers to go with a shared library.
	sharedMacro string
	// refusal says why it cannot be had at all.
	refusal string
	// prebuilt tells that a copy of its headers in the workspace is of no use without an installed library.
	prebuilt bool
	// elsewhere tells that it cannot be had on Linux.
	elsewhere bool
}

var knownLibraries = []library{
	{title: "Boost", headers: "boost/"},
	{title: "Boost.Test", headers: "boost/test/", module: "boost.test", target: "boost.test", libraries: "boost_unit_test_framework", sharedMacro: "BOOST_TEST_DYN_LINK"},
	{title: "Boost.Test", headers: "boost/test/included/", module: "boost.test", target: "boost.test"},
	{title: "Catch2", headers: "catch2/", module: "catch2", target: "catch2_main"},
	{title: "CBLAS", headers: "cblas.h", libraries: "blas"},
	{title: "Direct3D", headers: "d3d9.h d3d10.h d3d11.h d3d12.h d3dx9.h d3dcompiler.h dxgi.h dxgi1_4.h", elsewhere: true},
	{title: "EGL", headers: "EGL/", libraries: "EGL", prebuilt: true},
	{title: "Eigen", headers: "Eigen/ eigen3/ unsupported/Eigen/", module: "eigen", target: "eigen"},
	{title: "FFTW", headers: "fftw3.h", libraries: "fftw3 fftw3f"},
	{title: "fmt", headers: "fmt/", module: "fmt", target: "fmt", libraries: "fmt"},
	{title: "GLEW", headers: "GL/glew.h", libraries: "GLEW GL", prebuilt: true},
	{title: "GLFW", headers: "GLFW/", libraries: "glfw", prebuilt: true},
	{title: "GLU", headers: "GL/glu.h", libraries: "GLU GL", prebuilt: true},
	{title: "GLUT", headers: "GL/freeglut.h GL/glut.h", libraries: "glut GLU GL", prebuilt: true},
	{title: "Google Benchmark", headers: "benchmark/benchmark.h", module: "google_benchmark", target: "benchmark", libraries: "benchmark"},
	{title: "GoogleTest", headers: "gtest/", module: "googletest", target: "gtest", libraries: "gtest"},
	{title: "GoogleTest", headers: "gmock/", module: "googletest", target: "gtest", libraries: "gmock gtest"},
	{title: "the Java Native Interface", headers: "jni.h"},
	{title: "libjpeg", headers: "jpeglib.h", libraries: "jpeg"},
	{title: "libpng", headers: "png.h", module: "libpng", target: "libpng", libraries: "png"},
	{title: "macOS", headers: "Accelerate/ GLUT/ OpenGL/ mach/", elsewhere: true},
	{title: "MATLAB", headers: "mex.h mex.hpp"},
	{title: "MPI", headers: "mpi.h", libraries: "mpi_cxx mpi"},
	{title: "OpenCV", headers: "opencv2/", libraries: "opencv_core opencv_imgcodecs opencv_imgproc"},
	{title: "OpenGL", headers: "GL/gl.h GL/glx.h", libraries: "GL", prebuilt: true},
	{title: "OpenGL ES", headers: "GLES2/ GLES3/", libraries: "GLESv2", prebuilt: true},
	{title: "Python", headers: "Python.h"},
	{title: "pybind11", headers: "pybind11/", includes: "Python.h"},
	{title: "PyTorch", headers: "ATen/ c10/ torch/", refusal: "a binding needs a build of PyTorch for ROCm, which rules_hip does not support; kernels that include none of it still build"},
	{title: "Vulkan", headers: "vulkan/", libraries: "vulkan"},
	{title: "Windows", headers: "conio.h direct.h intrin.h io.h process.h tchar.h Windows.h windows.h winsock2.h", elsewhere: true},
	{title: "Xlib", headers: "X11/", libraries: "X11", prebuilt: true},
	{title: "zlib", headers: "zlib.h", module: "zlib", target: "zlib", libraries: "z"},
}

var librariesByHeader = func() headerTable[library] {
	table := headerTable[library]{}
	for _, l := range knownLibraries {
		for _, header := range strings.Fields(l.headers) {
			table[header] = l
		}
	}
	return table
}()

var frameworks = headerTable[Traits]{
	"gtest/": TestFramework | GoogleTest, "gmock/": TestFramework | GoogleTest,
	"boost/test/": TestFramework, "boost/test/included/": TestFramework | TestMain,
	"catch2/": TestFramework, "catch.hpp": TestFramework, "doctest/": TestFramework, "doctest.h": TestFramework,
	"Python.h": Python, "pybind11/": Python, "nanobind/": Python, "boost/python.hpp": Python,
	"ATen/": PyTorch, "c10/": PyTorch, "torch/": PyTorch,
}

func frameworkTraits(header string) Traits {
	traits, _ := frameworks.find(header)
	return traits
}

// GoogleTestMain returns what a test in a folder needs for GoogleTest's own main. Where the user has said what
// GoogleTest is, that has to bring the main too.
func (f *Finder) GoogleTestMain(from *tree.Dir) *Result {
	if module := f.env.Module("googletest"); module != "" {
		return &Result{Deps: []string{"@" + module + "//:gtest_main"}}
	}
	found := f.Find(from, "gtest/gtest.h", true)
	if found.Installed.Libraries != nil {
		return &Result{Installed: Installed{Headers: found.Installed.Headers, Libraries: append([]string{"gtest_main"}, found.Installed.Libraries...)}}
	}
	if len(found.Linkopts) > 0 {
		return &Result{Linkopts: append([]string{"-lgtest_main"}, found.Linkopts...)}
	}
	return &Result{}
}

func (f *Finder) findPrebuilt(q query) *Result {
	if l, _ := librariesByHeader.find(q.header); l.prebuilt {
		return f.findInstalled(q)
	}
	return nil
}

// findInstalled is the last resort: a module that the workspace depends on, or the machine itself, where the
// folders of some entries come first.
func (f *Finder) findInstalled(q query, entries ...string) *Result {
	if _, found := platformHeaders.find(q.header); found {
		return &Result{}
	}
	l, known := librariesByHeader.find(q.header)
	if l.module != "" && f.env.Module(l.module) != "" {
		return &Result{Deps: []string{label.New(f.env.Module(l.module), "", l.target).String()}, Traits: ThirdParty}
	}
	if l.refusal != "" {
		return &Result{Problem: fmt.Sprintf("%s is part of %s; %s", q.header, l.title, l.refusal), Missing: true}
	}
	if result := f.findOnMachine(q.header, l, entries); result != nil {
		return result
	}
	problem := q.header + " was not found"
	advice := `if a library provides it, name that in "# gazelle:hip_third_party"`
	pattern := q.header
	if folder, _, nested := strings.Cut(pattern, "/"); nested {
		pattern = folder + "/**"
	}
	fix := report.Directive("hip_third_party", pattern, "-isystemFOLDER", "-lLIBRARY")
	switch template := f.template(q.header); {
	case l.elsewhere:
		fix = ""
		problem, advice = fmt.Sprintf("%s is part of %s", q.header, l.title), "the code is for another platform"
	case known:
		problem = fmt.Sprintf("%s is part of %s, which was not found", q.header, l.title)
		advice = `install it, or name its prefix in CMAKE_PREFIX_PATH`
		if l.module != "" {
			advice = fmt.Sprintf("install it, or add the module %s to MODULE.bazel", l.module)
		}
	case template != "":
		fix = ""
		advice = "the project's own build makes it from " + template + ", so write a rule that does"
	}
	return &Result{Problem: problem + "; " + advice, Fix: fix, Missing: true}
}

var templateSuffixes = []string{".in", ".cmake", ".cmakein"}

// template returns the file that CMake or Autoconf would make the header from, if there is one.
func (f *Finder) template(header string) string {
	for _, suffix := range templateSuffixes {
		if files := f.byName[path.Base(header)+suffix]; len(files) > 0 {
			return files[0].Path
		}
	}
	return ""
}

// Infers tells whether a label is one that an #include can give with no directive.
func (e Environment) Infers(dep string) bool {
	repository, rest, _ := strings.Cut(dep, "//")
	if repository == e.Repository() {
		return strings.HasPrefix(rest, "cuda:") || strings.HasPrefix(rest, "rocm:")
	}
	target := cmp.Or(strings.TrimPrefix(rest, ":"), strings.TrimPrefix(repository, "@"))
	return slices.ContainsFunc(knownLibraries, func(l library) bool {
		return l.module != "" && repository == "@"+cmp.Or(e.Module(l.module), l.module) && (target == l.target || target == "gtest_main")
	})
}
