package search

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/toolchain/resolver/installed"
)

func newFinder(files string, modules map[string]string) *Finder {
	t := tree.New(nil)
	t.AddDir(&tree.Dir{Settings: settings.Default()})
	var dir func(name string) *tree.Dir
	dir = func(name string) *tree.Dir {
		if t.Dir(name) == nil {
			t.AddDir(&tree.Dir{Path: name, Parent: dir(path.Dir(name)), Settings: settings.Default()})
		}
		return t.Dir(name)
	}
	for _, file := range strings.Fields(files) {
		t.AddFile(dir(path.Dir(file)), path.Base(file))
	}
	return NewFinder(t, Environment{Machine: machine, Module: func(name string) string { return modules[name] }})
}

// machine has the files under testdata installed.
var machine = sync.OnceValue(func() *installed.Machine {
	prefix, _ := filepath.Abs("testdata")
	return installed.Search(installed.Memory{}, func(string) string { return "" }, []string{filepath.Join(prefix, "include")})
})

func describe(r *Result) string {
	words := append(append([]string{r.Problem}, r.Deps...), r.Linkopts...)
	words = slices.Concat(words, r.Installed.Headers, r.Installed.Libraries, r.Copts)
	if r.File != nil {
		words = append(words, r.File.Path)
	}
	if r.Root != nil {
		words = append(words, "in /"+r.Root.Path)
	}
	if r.Unexplained {
		words = append(words, "unexplained")
	}
	return strings.TrimSpace(strings.Join(words, " "))
}

func TestFind(t *testing.T) {
	finder := newFinder(`app/src/main.cu app/src/near.h app/include/twin.h other/twin.h other/near.h a/tie.h b/tie.h
		win/unistd.h vendors/cuda.h lib/cuda/mine.h lib/error.h lib/GL/gl.h lib/boost/any.hpp lib/config.h.in`,
		map[string]string{"rules_hip": "hip", "eigen": "my_eigen"})
	for include, want := range map[string]string{
		`"near.h"`:            "app/src/near.h",
		`"other/near.h"`:      "other/near.h",
		`"../include/twin.h"`: "app/include/twin.h",
		`<near.h>`:            "app/src/near.h in /app/src",
		`<other/near.h>`:      "other/near.h in /",
		`"twin.h"`:            "app/include/twin.h in /app/include",
		`"tie.h"`:             `tie.h could be a/tie.h or b/tie.h; choose with "# gazelle:hip_include_roots"`,

		`<unistd.h>`:      "",
		`"cuda.h"`:        "",
		`<cuda/mine.h>`:   "lib/cuda/mine.h in /lib",
		`<error.h>`:       "lib/error.h in /lib",
		`<boost/any.hpp>`: "lib/boost/any.hpp in /lib",
		`<GL/gl.h>`:       "GL GL",

		`<cublas_v2.h>`:       "@hip//cuda:cublas",
		`<cub/block/a.cuh>`:   "@hip//cuda:cub",
		`<hipblas/hipblas.h>`: "@hip//rocm:hipblas",
		`<hip/hip_runtime.h>`: "",
		`<dlfcn.h>`:           "-ldl",
		`<zlib.h>`:            "zlib.h z",
		`<boost/regex.hpp>`:   "boost boost_regex",
		`<avx512fintrin.h>`:   "",
		`<pybind11/stl.h>`:    "pybind11/stl.h needs Python.h, which was not found; install the headers of Python",
		`<Eigen/Dense>`:       "@my_eigen//:eigen",
		`<rare.h>`:            "rare.h unexplained",

		`<boost/test/unit_test.hpp>`: "boost boost_unit_test_framework -DBOOST_TEST_DYN_LINK=",

		`<png.h>`:    "png.h is part of libpng, which was not found; install it, or add the module libpng to MODULE.bazel",
		`<d3d11.h>`:  "d3d11.h is part of Direct3D; the code is for another platform",
		`"config.h"`: "config.h was not found; the project's own build makes it from lib/config.h.in, so write a rule that does",
	} {
		assert.Equal(t, want, describe(finder.Find(finder.tree.Dir("app/src"), include[1:len(include)-1], include[0] == '<')), include)
	}
}

func TestARootInUseSettlesAnAmbiguousHeader(t *testing.T) {
	finder := newFinder("app/main.cu common/only.h common/twin.h other/twin.h", nil)
	app := finder.tree.Dir("app")
	assert.Contains(t, finder.Find(app, "twin.h", true).Problem, "could be")
	finder.Find(app, "only.h", true)
	finder.Settle()
	assert.Equal(t, "common/twin.h in /common", describe(finder.Find(app, "twin.h", true)))
}

func TestGoogleTestMain(t *testing.T) {
	for module, want := range map[string]string{"": "gtest gtest_main gtest", "gt": "@gt//:gtest_main"} {
		finder := newFinder("", map[string]string{"googletest": module})
		assert.Equal(t, want, describe(finder.GoogleTestMain(finder.tree.Dir(""))))
	}
}
