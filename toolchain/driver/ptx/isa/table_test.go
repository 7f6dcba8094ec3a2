package isa

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/syntax"
)

func find(t *testing.T, name string) (Row, error) {
	items, err := syntax.Parse(name + ";")
	require.NoError(t, err)
	return Find(items[0].(syntax.Instruction))
}

func TestForms(t *testing.T) {
	assert.Equal(t, []string{"a.x", "a.c.x", "b.x", "b.c.x"}, Forms("a|b.c?.x"))
}

func TestModifiersComeInAnyOrderButTypesDoNot(t *testing.T) {
	for name, known := range map[string]bool{
		"cvt.rn.ftz.f16.f32": true, "cvt.f16.ftz.f32.rn": true, "ld.global.volatile.u32": true, "madc.cc.lo.u32": true,
		"cvt.rn.f32.f16": false, "cvt.f16.f32": false, "add.u32.u32": false, "add.sat.u32": false, "add": false, "ld.param.u32": false,
		"mma.sync.aligned.m16n8k8.col.row.f32.f16.f16.f32": false,
	} {
		_, err := find(t, name)
		assert.Equal(t, known, err == nil, name)
	}
}

func TestRefusalsSayWhatToDo(t *testing.T) {
	for name, want := range map[string]string{
		"wgmma.wait_group.sync.aligned":                           "rocWMMA",
		"cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier": "copy with cp.async",
		"barrier.cluster.arrive":                                  "no clusters",
		"texture.u32":                                             "docs/inline-ptx.md",
	} {
		_, err := find(t, name)
		assert.ErrorContains(t, err, "`"+name+"`")
		assert.ErrorContains(t, err, want)
	}
}

func TestIsPTX(t *testing.T) {
	for _, word := range []string{"add.u32", "future.thing", "trap", "ret", "ld", "@", ".reg", ".reg.b32", ".pragma"} {
		assert.True(t, IsPTX(word), word)
	}
	for _, word := range []string{"", ";", "v_add_u32", "s_nop", "exp", ".p2align", ".long", "ASM_ERROR"} {
		assert.False(t, IsPTX(word), word)
	}
}

func TestEachGateHasItsTable(t *testing.T) {
	for table, g := range gates() {
		if g.size > 0 {
			assert.EqualValues(t, table, map[string]uint8{"and": g.left & g.right, "or": g.left | g.right, "xor": g.left ^ g.right}[g.operation])
			assert.Equal(t, g.size-1, gates()[g.left].size+gates()[g.right].size)
		}
	}
}
