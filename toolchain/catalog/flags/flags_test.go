package flags

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func words(found []Flag) (all []string) {
	for _, f := range found {
		all = append(all, f.Word)
	}
	return all
}

func TestSplitNVCC(t *testing.T) {
	for line, want := range map[string]string{
		"-gencode arch=compute_80,code=sm_80 a.cu": "-gencode=arch=compute_80,code=sm_80 a.cu",
		"-DA=1,B -D C --define-macro=E=2":          "-DA=1 -DB -D=C --define-macro=E=2",
		`-DPAIR=1\,2 -DTEXT="a,b"`:                 `-DPAIR=1,2 -DTEXT="a,b"`,
		`-Xcompiler ,"-fPIC","-g"`:                 "-Xcompiler=-fPIC -Xcompiler=-g",
		"-lineinfo -lib -lm -t0 -O3":               "-lineinfo -lib -lm -t0 -O3",
		"-Wl,-z,defs -fPIC -o":                     "-Wl,-z -Wl,defs -fPIC -o=",
	} {
		assert.Equal(t, want, strings.Join(words(SplitNVCC(strings.Fields(line))), " "), line)
	}
}

func TestTranslate(t *testing.T) {
	tests := map[string]struct {
		flags        string
		byNVCC, cuda bool
		want         Effect
	}{
		"what is dropped":       {"-O3 -g -G -lineinfo --extended-lambda -Xcompiler=-Werror", true, true, Effect{}},
		"only for NVIDIA":       {"-Xptxas=-v --prec-div=false", true, true, Effect{NVCCOpts: []string{"-Xptxas=-v", "--prec-div=false"}}},
		"attributes":            {"--use_fast_math -rdc=true", true, true, Effect{FastMath: true, RDC: true}},
		"the last rdc wins":     {"-dc --relocatable-device-code=false", true, true, Effect{}},
		"the standard":          {"--std=c++20", true, true, Effect{Copts: []string{"-std=c++20"}}},
		"arithmetic":            {"--fmad=false -ftz=false", true, true, Effect{Copts: []string{"-ffp-contract=off"}}},
		"not for the host":      {"--fmad=false", true, false, Effect{}},
		"the host's fast math":  {"-Xcompiler=-ffast-math -Xcompiler=-mavx2", true, true, Effect{Copts: []string{"-Xarch_host", "-ffast-math", "-mavx2"}}},
		"OpenMP in CUDA":        {"-Xcompiler=-fopenmp", true, true, Effect{Copts: []string{"-fopenmp"}, Linkopts: []string{"-fopenmp"}}},
		"OpenMP in C++":         {"-fopenmp", false, false, Effect{Copts: []string{"-fopenmp"}, Linkopts: []string{"-fopenmp"}}},
		"the linker's":          {"-Wl,-z,defs -Xlinker=--wrap=open -Wl,--as-needed", true, false, Effect{Linkopts: []string{"-Wl,-z,defs", "-Wl,--wrap=open"}}},
		"GCC's own, for GCC":    {"-fpermissive", false, false, Effect{Copts: []string{"-fpermissive"}}},
		"GCC's own, for clang":  {"-Xcompiler=-fpermissive", true, true, Effect{Unknown: []string{"-fpermissive"}}},
		"a flag that none have": {"--frobnicate", true, true, Effect{Unknown: []string{"--frobnicate"}}},
	}
	for name, test := range tests {
		test.want.cuda = test.cuda
		assert.Equal(t, test.want, Translate(strings.Fields(test.flags), test.byNVCC, test.cuda), name)
	}
}

func TestCUDAArch(t *testing.T) {
	for flags, want := range map[string]int{
		"": 0, "-arch=native": 0, "-arch=sm_80": 0, "-arch=sm_75": 750, "-arch=sm_35": 600, "-arch=sm_90a -arch=sm_86": 860,
		"-gencode=arch=compute_61,code=sm_61 -gencode=arch=compute_70,code=sm_70 -gencode=arch=compute_90,code=sm_90": 700,
	} {
		assert.Equal(t, want, Translate(strings.Fields(flags), true, true).CUDAArch(), flags)
	}
}

func TestEveryFlagHasAMeaningOrAReason(t *testing.T) {
	for _, r := range nvccRows {
		assert.NotEqual(t, r.apply == nil, r.why == "", r.names)
	}
}
