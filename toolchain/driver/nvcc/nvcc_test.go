package nvcc

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTranslate(t *testing.T) {
	flags := "-std=c++17 -DA -D F(x)=x,1 -UB -include a.h -std=gnu++2a -munsafe-fp-atomics -mllvm -x -ffp-contract=off -Wall -isystem inc"
	assert.Equal(t, Translation{
		Own:      []string{"-std=c++20", "--fmad=false", "-Xcompiler=-ffp-contract=off"},
		Host:     []string{"-Wall", "-isystem", "inc"},
		Macros:   []string{"#undef A", "#define A 1", "#undef F", "#define F(x) x,1", "#undef B"},
		Includes: []string{`#include "a.h"`},
	}, Translate(strings.Fields(flags)))
}

// This runs the host compiler as nvcc does, through a shell.
func TestAMacroStaysText(t *testing.T) {
	const text = "\"$(echo run), `echo run` and \\\\ 'quotes'\""
	arguments, err := Translate([]string{"-DTEXT=" + text, "-I$(exit 1)"}).Arguments(t.TempDir())
	require.NoError(t, err)
	for macros, want := range map[string]string{"-D__CUDACC__": text, "": "TEXT"} {
		command := exec.Command("sh", "-c", "cc -E -P -x c - "+macros+" "+strings.TrimPrefix(arguments[0], "-Xcompiler="))
		command.Stdin = strings.NewReader("TEXT")
		output, err := command.CombinedOutput()
		require.NoError(t, err, string(output))
		assert.Equal(t, want, strings.TrimSpace(string(output)))
	}
}

func TestCheckPath(t *testing.T) {
	assert.NoError(t, CheckPath("my project/größe, 2.cu"))
	assert.ErrorContains(t, CheckPath("a$(id).cu"), "because of its $")
}

func TestAdvice(t *testing.T) {
	const output = "host_config.h:143:2: error: #error -- unsupported GNU version! gcc versions later than 13 are not supported! The nvcc flag '-allow"
	assert.Regexp(t, `refuses the host compiler /usr/bin/gcc: gcc versions later than 13 are not supported! .*--repo_env=CC=`, Advice(output, "/usr/bin/gcc"))
	assert.Empty(t, Advice("a.cu(1): error: expected a declaration", "gcc"))
}
