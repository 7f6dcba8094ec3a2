package lit

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

func TestVerify(t *testing.T) {
	constant := func(*ir.Module, func(string) bool) (string, error) { return "one\ntwo words\nthree", nil }
	for test, passes := range map[string]bool{
		"; CHECK: one\n; CHECK-NEXT: t...ds": true,
		"; CHECK: two\n; CHECK-NOT: one":     true,
		"":                                   false,
		"; CHECK: two\n; CHECK: one":         false,
		"; CHECK: one\n; CHECK-NEXT: three":  false,
		"; CHECK: one\n; CHECK-NOT: two\n; CHECK: three": false,
		"; CHECK-NOT: three":                             false,
		"; ERROR: one":                                   false,
	} {
		assert.Equal(t, passes, Verify(test, constant) == nil, test)
	}
}
