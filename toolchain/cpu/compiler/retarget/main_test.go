package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBadArguments(t *testing.T) {
	for arguments, want := range map[string]string{
		"-library l -o o -wave 64":                 "at least one input",
		"-library l -o o -wave 16 in":              "32 or 64 lanes",
		"-library l -o o -wave 32 -x86-level 5 in": "the levels are 1 to 4",
	} {
		_, err := parseArguments(strings.Fields(arguments), io.Discard)
		assert.ErrorContains(t, err, want)
	}
}

func TestCompileFlags(t *testing.T) {
	for want, c := range map[string]config{
		"-march=x86-64 -fvectorize":               {x86Level: 1},
		"-march=x86-64-v3 -fsanitize=address -O1": {x86Level: 3, sanitize: true},
		"-fsanitize=address -O0":                  {x86Level: 3, sanitize: true, debug: true},
	} {
		assert.Subset(t, pipeline{config: c}.compileFlags(), strings.Fields(want))
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	folder := t.TempDir()
	empty, bitcode := filepath.Join(folder, "empty.ll"), filepath.Join(folder, "code.bc")
	require.NoError(t, os.WriteFile(empty, nil, 0o666))
	require.NoError(t, os.WriteFile(bitcode, []byte("BC\xc0\xde"), 0o666))
	for input, want := range map[string]string{bitcode: "code.bc: line 1", empty: "no-opt failed"} {
		c := config{opt: filepath.Join(folder, "no-opt"), library: empty, inputs: []string{input}}
		assert.ErrorContains(t, retarget(c, io.Discard), want)
	}
}
