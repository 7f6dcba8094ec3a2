package compiler

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBadSettings(t *testing.T) {
	assert.ErrorContains(t, Job{WaveSize: 16}.Compile(nil), "32 or 64 lanes")
	assert.ErrorContains(t, Job{WaveSize: 32, Options: Options{x86Level: 5}}.Compile(nil), "the levels are 1 to 4")
}

func TestCompileFlags(t *testing.T) {
	for want, c := range map[string]Options{
		"-march=x86-64 -fvectorize":               {x86Level: 1},
		"-march=x86-64-v3 -fsanitize=address -O1": {x86Level: 3, sanitize: true},
		"-fsanitize=address -O0":                  {x86Level: 3, sanitize: true, debug: true},
	} {
		assert.Subset(t, Job{Options: c}.compileFlags(), strings.Fields(want))
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	folder := t.TempDir()
	empty, bitcode := filepath.Join(folder, "empty.ll"), filepath.Join(folder, "code.bc")
	require.NoError(t, os.WriteFile(empty, nil, 0o666))
	require.NoError(t, os.WriteFile(bitcode, []byte("BC\xc0\xde"), 0o666))
	job := Job{Options: Options{opt: filepath.Join(folder, "no-opt"), library: empty, x86Level: 3}, WaveSize: 64, Messages: io.Discard}
	_, err := job.Link(bitcode)
	assert.ErrorContains(t, err, "code.bc: line 1")
	module, err := job.Link(empty)
	require.NoError(t, err)
	assert.ErrorContains(t, job.Compile(module), "no-opt failed")
}
