package ask

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const database = `# Variables

MAKEFILE_LIST :=  Makefile common.mk

# Files

# Not a target:
a.cu:

prog: b.o a.o
#  Phony target (prerequisite of .PHONY).
	$(NVCC) -o $@ $^

.PHONY: all

a.o: FLAGS := -O2
a.o:: a.cu
`

func TestParseDatabase(t *testing.T) {
	rules, included := parseDatabase(database)
	assert.Equal(t, []string{"Makefile", "common.mk"}, included)
	assert.Equal(t, []rule{
		{target: "a.o", prerequisites: []string{"a.cu"}},
		{target: "prog", recipe: "\t$(NVCC) -o $@ $^\n", prerequisites: []string{"b.o", "a.o"}},
	}, rules)
}

func TestCUDASwitches(t *testing.T) {
	dir := t.TempDir()
	const makefile = "ifeq ($(GPU), 1)\nendif\nifneq ($(CUDA_DIR),)\nendif\nifdef CUDA_HOME\nendif\nifneq ($(CUDA_PATH_64),)\nendif\n"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "Makefile"), []byte(makefile), 0o644))
	assert.Equal(t, []string{"GPU=1", "CUDA_DIR=$(CUDA_TOOLKIT_ROOT_DIR)"}, cudaSwitches(dir, []string{"CUDA_HOME=/opt/cuda"}))
}

func FuzzParseDatabase(f *testing.F) {
	f.Add(database)
	f.Fuzz(func(t *testing.T, text string) {
		rules, _ := parseDatabase(text)
		for _, r := range rules {
			assert.Contains(t, text, r.target+":")
		}
	})
}
