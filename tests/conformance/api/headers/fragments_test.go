package headers

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/driver/dialect/fragments"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
)

func TestFragmentsMoveOnlyWhereNoKernelCanTell(t *testing.T) {
	source, err := os.ReadFile("testdata/fragments.cu")
	require.NoError(t, err)
	for _, part := range []string{"rocm", "rocm6"} {
		sdk := provide(t, part)
		sdk.flags = slices.DeleteFunc(sdk.flags, func(flag string) bool { return flag == "-fsyntax-only" })
		for _, level := range [][]string{{"-O0", "-g"}, {"-O3"}} {
			text, ok := sdk.devicePass(t, string(source), append(level, "-w", "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-o-")...)
			require.True(t, ok, text)
			module, err := ir.Parse(text)
			require.NoError(t, err)
			all, calls, kernels := module.Functions, module.CallGraph(), 0
			for _, kernel := range all {
				if !kernel.IsKernel() {
					continue
				}
				kernels++
				reached := calls.From(kernel)
				module.Functions = slices.DeleteFunc(slices.Clone(all), func(f *ir.Function) bool { return !reached[f.Name] })
				assert.Equal(t, strings.HasPrefix(kernel.Name, "@blind_"), fragments.MayMove(module, pass.Target{}), "%s on %s with %s", kernel.Name, part, level)
				assert.False(t, fragments.MayMove(module, pass.Target{Relocatable: true}))
			}
			assert.Equal(t, strings.Count(string(source), "\nKERNEL("), kernels)
		}
	}
}
