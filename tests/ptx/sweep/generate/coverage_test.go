package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/isa"
	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/syntax"
)

func TestTheSweepHasEveryRowOfTheTable(t *testing.T) {
	swept, all := map[string]bool{}, strings.Builder{}
	for _, c := range slices.Concat(formulaCases(), effectCases()) {
		all.WriteString(c.text)
		items, err := syntax.Parse(strings.ReplaceAll(c.text, "%%", "%"))
		require.NoError(t, err, c.text)
		for _, item := range items {
			if in, ok := item.(syntax.Instruction); ok {
				row, err := isa.Find(in)
				require.NoError(t, err)
				swept[row.Pattern] = true
			}
		}
	}
	for _, topic := range isa.Table() {
		for _, row := range topic.Rows {
			assert.True(t, swept[row.Pattern], row.Pattern)
		}
	}
	for _, special := range isa.Specials() {
		for _, name := range isa.Forms(special.Pattern) {
			assert.True(t, strings.Contains(all.String(), "%%"+name+";"), name)
		}
	}
}
