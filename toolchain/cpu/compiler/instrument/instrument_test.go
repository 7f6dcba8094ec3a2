package instrument

import (
	"os"
	"testing"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/lit"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

func TestInstrumenting(t *testing.T) {
	lit.Run(t, os.DirFS("testdata"), "*.ll", func(m *ir.Module, has func(string) bool) (string, error) {
		if has("check") {
			Checks(m, nil)
		} else {
			Pointers(m)
		}
		return m.String(), nil
	})
}
