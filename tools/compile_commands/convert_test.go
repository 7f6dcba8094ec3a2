package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestConvert(t *testing.T) {
	const aquery = `{"actions": [
	  {"mnemonic": "HipHostCompile",
	   "arguments": ["external/driver", "host", "-o", "a.o", "--", "external/sdk/clang", "@bazel-out/a.params", "-x", "hip", "a.cu"],
	   "paramFiles": [{"execPath": "bazel-out/a.params",
	     "arguments": ["\"-resource-dir=external/sdk/r\"", "\"-Ibazel-out/bin\"", "\"-DDIR=\\\"external/x\\\"\""]}]},
	  {"mnemonic": "HipHostCompile", "arguments": ["external/driver", "host", "--", "external/sdk/clang", "-DAGAIN", "a.cu"]},
	  {"mnemonic": "CppCompile",
	   "arguments": ["/usr/bin/gcc", "-isystem", "external/sdk/include", "-fno-canonical-system-headers", "-c", "b.cc", "-o", "b.o"]}
	]}`

	commands, err := convert([]byte(aquery), "/project", "/base/execroot/_main")

	require.NoError(t, err)
	assert.Equal(t, []command{
		{"/project", "a.cu", []string{
			"/base/external/sdk/clang", "-resource-dir=/base/external/sdk/r", "-I/base/execroot/_main/bazel-out/bin",
			`-DDIR="external/x"`, "-x", "hip", "a.cu",
		}},
		{"/project", "b.cc", []string{"/usr/bin/gcc", "-isystem", "/base/external/sdk/include", "-c", "b.cc", "-o", "b.o"}},
	}, commands)
}
