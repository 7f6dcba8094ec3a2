package nvcc

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDefines(t *testing.T) {
	for name, test := range map[string]struct {
		claims       Claims
		device       bool
		want, absent []string
	}{
		"device pass": {
			Claims{Arch: 750, Version: 11080}, true,
			[]string{"__NVCC__=1", "__CUDA_ARCH__=750", "__CUDACC_VER_MAJOR__=(11080 / 1000)"},
			[]string{"__USE_FAST_MATH__=1"},
		},
		"host pass": {Claims{Arch: 750}, false, []string{"__CUDA_ARCH_LIST__=750"}, []string{"__CUDA_ARCH__=750"}},
		"no claims": {Claims{}, true, []string{"__CUDACC__=1"}, []string{"__CUDA_ARCH__=0", "__CUDACC_VER_BUILD__=0"}},
	} {
		t.Run(name, func(t *testing.T) {
			defines := test.claims.Defines(test.device)
			assert.Subset(t, defines, test.want)
			for _, define := range test.absent {
				assert.NotContains(t, defines, define)
			}
		})
	}
}
