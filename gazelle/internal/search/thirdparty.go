package search

import (
	"cmp"
	"fmt"
	"io/fs"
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
	// linkopts link the copy that is installed on the machine.
	linkopts string
	// prebuilt tells that a copy of its headers in the workspace is of no use without an installed library.
	prebuilt bool
	// elsewhere tells that it cannot be had on Linux.
	elsewhere bool
}

var knownLibraries = []library{
	{title: "Boost", headers: "boost/"},
	{title: "Boost.Test", headers: "boost/test/", module: "boost.test", target: "boost.test", linkopts: "-lboost_unit_test_framework"},
	{title: "Boost.Test", headers: "boost/test/included/", module: "boost.test", target: "boost.test"},
	{title: "Catch2", headers: "catch2/", module: "catch2", target: "catch2_main"},
	{title: "CBLAS", headers: "cblas.h", linkopts: "-lblas"},
	{title: "Direct3D", headers: "d3d9.h d3d10.h d3d11.h d3d12.h d3dx9.h d3dcompiler.h dxgi.h dxgi1_4.h", elsewhere: true},
	{title: "EGL", headers: "EGL/", linkopts: "-lEGL", prebuilt: true},
	{title: "Eigen", headers: "Eigen/", module: "eigen", target: "eigen"},
	{title: "FFTW", headers: "fftw3.h", linkopts: "-lfftw3 -lfftw3f"},
	{title: "fmt", headers: "fmt/", module: "fmt", target: "fmt", linkopts: "-lfmt"},
	{title: "GLEW", headers: "GL/glew.h", linkopts: "-lGLEW -lGL", prebuilt: true},
	{title: "GLFW", headers: "GLFW/", linkopts: "-lglfw", prebuilt: true},
	{title: "GLU", headers: "GL/glu.h", linkopts: "-lGLU -lGL", prebuilt: true},
	{title: "GLUT", headers: "GL/freeglut.h GL/glut.h", linkopts: "-lglut -lGLU -lGL", prebuilt: true},
	{title: "Google Benchmark", headers: "benchmark/benchmark.h", module: "google_benchmark", target: "benchmark", linkopts: "-lbenchmark"},
	{title: "GoogleTest", headers: "gtest/", module: "googletest", target: "gtest", linkopts: "-lgtest -pthread"},
	{title: "GoogleTest", headers: "gmock/", module: "googletest", target: "gtest", linkopts: "-lgmock -lgtest -pthread"},
	{title: "the Java Native Interface", headers: "jni.h"},
	{title: "libjpeg", headers: "jpeglib.h", linkopts: "-ljpeg"},
	{title: "libpng", headers: "png.h", module: "libpng", target: "libpng", linkopts: "-lpng"},
	{title: "macOS", headers: "Accelerate/ GLUT/ OpenGL/ mach/", elsewhere: true},
	{title: "MATLAB", headers: "mex.h mex.hpp"},
	{title: "MPI", headers: "mpi.h", linkopts: "-lmpi"},
	{title: "OpenCV", headers: "opencv2/", linkopts: "-lopencv_core -lopencv_imgcodecs -lopencv_imgproc"},
	{title: "OpenGL", headers: "GL/gl.h GL/glx.h", linkopts: "-lGL", prebuilt: true},
	{title: "OpenGL ES", headers: "GLES2/ GLES3/", linkopts: "-lGLESv2", prebuilt: true},
	{title: "Python", headers: "Python.h pybind11/"},
	{title: "PyTorch", headers: "ATen/ c10/ torch/"},
	{title: "Vulkan", headers: "vulkan/", linkopts: "-lvulkan"},
	{title: "Windows", headers: "conio.h direct.h intrin.h io.h process.h tchar.h Windows.h windows.h winsock2.h", elsewhere: true},
	{title: "Xlib", headers: "X11/", linkopts: "-lX11", prebuilt: true},
	{title: "zlib", headers: "zlib.h", module: "zlib", target: "zlib", linkopts: "-lz"},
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
	if linkopts := f.Find(from, "gtest/gtest.h", true).Linkopts; len(linkopts) > 0 {
		return &Result{Linkopts: append([]string{"-lgtest_main"}, linkopts...)}
	}
	return &Result{}
}

func (f *Finder) findPrebuilt(q query) *Result {
	if l, _ := librariesByHeader.find(q.header); l.prebuilt {
		return f.findInstalled(q)
	}
	return nil
}

// findInstalled is the last resort: a module that the workspace depends on, or the machine itself.
func (f *Finder) findInstalled(q query) *Result {
	if _, found := platformHeaders.find(q.header); found {
		return &Result{}
	}
	l, known := librariesByHeader.find(q.header)
	if l.module != "" && f.env.Module(l.module) != "" {
		return &Result{Deps: []string{label.New(f.env.Module(l.module), "", l.target).String()}, Traits: ThirdParty}
	}
	if slices.ContainsFunc(f.env.System, func(folder fs.FS) bool {
		info, err := fs.Stat(folder, q.header)
		return err == nil && !info.IsDir()
	}) {
		return &Result{Linkopts: strings.Fields(l.linkopts), Traits: ThirdParty, Unexplained: !known}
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
		advice = `install it, or say where it is with "# gazelle:hip_third_party"`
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
