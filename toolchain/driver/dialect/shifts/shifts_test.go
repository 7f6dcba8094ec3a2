package shifts

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
)

func TestWhichShiftsAreGuarded(t *testing.T) {
	for _, test := range []struct {
		compat, function, shift string
		guarded                 bool
	}{
		{"warp32", "f", "shl nuw i32 %x, %n", true},
		{"native", "f", "ashr i32 %x, %n", true},
		{"warp32", "f", "lshr i32 %x, 32", true},
		{"warp32", "f", "lshr i32 %x, 31", false},
		{"off", "f", "shl i32 %x, %n", false},
		{"warp32", "__ocml_f", "shl i32 %x, %n", false},
		{"warp32", "_ZN7rocprim1fEv", "shl i32 %x, %n", false},
	} {
		m, err := ir.Parse("define i32 @" + test.function + "(i32 %x, i32 %n) {\n  %r = " + test.shift + "\n  ret i32 %r\n}\n")
		require.NoError(t, err)
		Saturate(m, pass.Target{Compat: test.compat})
		assert.Equal(t, test.guarded, strings.Contains(m.String(), "select"), test)
	}
}
