package indices

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
)

const (
	header = "@threadIdx = external addrspace(4) constant [3 x i32]\ndefine void @__rules_hip_read_threadIdx(ptr %to) {\n  ret void\n}\n"
	x      = "addrspacecast (ptr addrspace(4) @threadIdx to ptr)"
	y      = "getelementptr inbounds nuw (i8, ptr " + x + ", i64 4)"
)

func TestRead(t *testing.T) {
	for body, outlives := range map[string]bool{
		"%a = load i32, ptr " + x + "\n  %b = load i32, ptr " + y + "\n  ret ptr null":                                                  false,
		"%a = alloca ptr, addrspace(5)\n  %b = addrspacecast ptr addrspace(5) %a to ptr\n  store ptr " + y + ", ptr %b\n  ret ptr null": false,
		"store ptr " + y + ", ptr %p\n  ret ptr null":                                                                                   true,
		"ret ptr " + y: true,
	} {
		m, err := ir.Parse(header + "define ptr @f(ptr %p) {\n  " + body + "\n}\n")
		require.NoError(t, err)
		assert.Equal(t, outlives, len(Read(m, pass.Target{})) > 0, body)
		assert.Equal(t, 1, strings.Count(m.String(), "@threadIdx"), m.String())
		assert.Equal(t, 1, strings.Count(m.String(), "call void @__rules_hip_read_threadIdx"), m.String())
	}
}
