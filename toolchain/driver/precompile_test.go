package main

import (
	"io"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
)

func TestOnlySourcesWithTheOpeningGetItsPrecompiledHeader(t *testing.T) {
	const heavy, broken = "#include <cub/cub.cuh>\n", "#include <thrust/broken.h>\n"
	files := sdktest.Tree{
		"sdk/cstdio":          "",
		"sdk/cub/cub.cuh":     "#pragma once\n#ifndef N\n#define N 1\n#endif\n",
		"sdk/thrust/broken.h": "#error for the passes to report\n",
		"a.cu":                heavy + "static_assert(N == 1);",
		"b.cu":                heavy + "static_assert(N == 1);",
		"c.cu":                "#define N 2\n" + heavy + "static_assert(N == 2);",
		"d.cu":                broken,
		"e.cu":                broken,
	}
	withEachLLVM(t, func(t *testing.T, l llvm) {
		t.Chdir(files.Write(t))
		require.NoError(t, os.Mkdir("folder", 0o777))
		command := l.clang("host", []string{"-nogpuinc", "-nogpulib", "-isystemsdk"})
		command = command[:len(command)-3]
		drive := func(source []string, flags ...string) error {
			return run(slices.Concat(flags, []string{"-unit=unit", "--"}, command, source), io.Discard)
		}
		require.NoError(t, drive(nil, "openings", "-o=list", "-source=a.cu", "-source=b.cu", "-source=c.cu", "-source=d.cu", "-source=e.cu"))
		require.NoError(t, drive(nil, "precompile", "-o=folder", "-openings=list"))
		for source, uses := range map[string]bool{"a.cu": true, "b.cu": true, "c.cu": false, "d.cu": false} {
			a := action{arguments: slices.Concat(command, []string{"-x", "hip", source})}
			a.usePrecompiled("folder")
			assert.Equal(t, uses, a.arguments[len(a.arguments)-4] != "-isystemsdk", source)
			assert.Equal(t, source == "d.cu", drive([]string{"-x", "hip", source}, "host", "-o=out", "-precompiled=folder") != nil, source)
		}
	})
}
