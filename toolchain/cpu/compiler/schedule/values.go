package schedule

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// values is a set of one function's values, by name.
type values map[string]bool

// grow adds the result of each instruction that belongs, until there is no more to add.
func (v values) grow(blocks []*ir.Block, belongs func(*ir.Instruction) bool) {
	for count := -1; count != len(v); {
		count = len(v)
		for _, block := range blocks {
			for _, in := range block.Instructions {
				if in.Result != "" && belongs(in) {
					v[in.Result] = true
				}
			}
		}
	}
}

func (v values) usedBy(in *ir.Instruction) bool {
	return slices.ContainsFunc(in.Tokens, func(token string) bool { return v[token] })
}
