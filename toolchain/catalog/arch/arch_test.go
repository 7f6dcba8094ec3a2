package arch_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/rules-hip/rules_hip/toolchain/catalog/arch"
)

func TestRunsOn(t *testing.T) {
	tests := []struct {
		id, gpu string
		want    bool
	}{
		{"gfx90a:xnack+", "gfx90a", true},
		{"gfx11-generic", "gfx1151", true},
		{"gfx9-4-generic:sramecc+", "gfx942", true},
		{"gfx9-generic", "gfx90a", false},
		{"gfx1100", "gfx1101", false},
		{"gfx12-generic", "gfx1250", false},
		{"", "gfx90a", false},
		{"sm_86", "sm_120", true},
		{"sm_86", "sm_80", false},
		{"sm_86", "gfx90a", false},
		{"sm_90a", "sm_100", false},
		{"sm_100f", "sm_103", true},
	}
	for _, test := range tests {
		assert.Equal(t, test.want, arch.RunsOn(test.id, test.gpu), "%s on %s", test.id, test.gpu)
	}
}

func TestTheTableIsConsistent(t *testing.T) {
	for _, entry := range arch.All() {
		byNumber, _ := arch.FromELF(uint32(entry.ELF))
		assert.Equal(t, entry.Name, byNumber.Name)
		assert.IsIncreasing(t, entry.Features, entry.Name)
		if entry.Generic != "" {
			generic, _ := arch.Lookup(entry.Generic)
			assert.Equal(t, entry.Wave, generic.Wave, entry.Name)
		}
	}
}
