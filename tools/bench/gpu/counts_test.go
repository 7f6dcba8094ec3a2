package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/e2e/workspace"
	"github.com/rules-hip/rules_hip/tests/support/built"
)

func TestATripLeavesOutWhatIsNotOnItsWay(t *testing.T) {
	length, matrix := trip(parse(`
	s_load_dword s0
<L0>:
	s_cbranch_scc0 L2
	v_mfma_f32_4x4x1f32
<L1>:
	v_mfma_f32_4x4x1f32
	s_cbranch_scc1 L0
	s_endpgm
<L2>:
	v_fma_f32
	v_fma_f32
	s_branch L1
`))
	assert.Equal(t, []int{4, 2}, []int{length, matrix})
}

func TestCUDAsProductsUseTheMatrixCores(t *testing.T) {
	ourCode, portsCode := built.Path(t, "code_warp32"), built.Path(t, "code_off")
	sdk := workspace.Provide(t, "rocm")
	for _, arch := range archs {
		ours, err := read(sdk, ourCode, arch)
		require.NoError(t, err)
		port, err := read(sdk, portsCode, arch)
		require.NoError(t, err)
		for _, kernel := range []string{"gemm_wmma", "gemm_ptx"} {
			assert.Positive(t, ours[kernel].matrix, "%s on %s", kernel, arch)
			assert.Positive(t, ours[kernel].registers, "%s on %s", kernel, arch)
			assert.Zero(t, ours[kernel].spills, "%s on %s", kernel, arch)
		}
		if arch == "gfx1100" || arch == "gfx1201" {
			assert.LessOrEqual(t, 2*ours["gemm_wmma"].instructions, 3*port["gemm_wmma"].instructions, arch)
		}
	}
}
