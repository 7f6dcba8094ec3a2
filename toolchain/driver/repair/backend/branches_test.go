package backend

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir/flow"
)

// function makes IR of blocks that are written as "a:bc", for a branch from a to b or c. Block e computes a value
// for the phi of z, which the others give `otherwise`.
func function(blocks, value, otherwise string) string {
	var text, entries []string
	for block := range strings.FieldsSeq(blocks) {
		name, next, _ := strings.Cut(block, ":")
		text = append(text, name+":")
		given := otherwise
		if name == "e" {
			text, given = append(text, "  %v = "+value), "%v"
		}
		if strings.Contains(next, "z") {
			entries = append(entries, fmt.Sprintf("[ %s, %%%s ]", given, name))
		}
		if len(next) == 1 {
			text = append(text, "  br label %"+next)
		} else {
			text = append(text, fmt.Sprintf("  br i1 %%test, label %%%c, label %%%c", next[0], next[1]))
		}
	}
	return fmt.Sprintf("define float @f(i1 %%test, float %%x) {\n%s\nz:\n  %%r = phi float %s\n  ret float %%r\n}\n",
		strings.Join(text, "\n"), strings.Join(entries, ", "))
}

func TestWhatIsExposed(t *testing.T) {
	const free, costly = "fneg float %x", "fadd float %x, %x"
	for name, c := range map[string]struct {
		text string
		want bool
	}{
		"a plain else":                {function("a:eb b:z e:z", free, "%x"), false},
		"an else beside a loop":       {function("a:eb b:cz c:cz e:z", free, "%x"), false},
		"an if without an else":       {function("a:bz b:ez e:z", free, "%x"), false},
		"an else with two ways in":    {function("a:eb b:ec c:z e:z", free, "%x"), true},
		"a side with two ways in":     {function("a:bc b:ec c:z e:z", free, "%x"), true},
		"a side that gives no value":  {function("a:eb b:z e:z", free, "poison"), true},
		"a value that is not hoisted": {function("a:eb b:ec c:z e:z", costly, "%x"), false},
	} {
		exposed, irreducible := examine(read(c.text))
		assert.Equal(t, c.want, exposed, name)
		assert.False(t, irreducible, name)

		m, err := ir.Parse(c.text)
		require.NoError(t, err, name)
		shield(m, m.Functions[0])
		exposed, _ = examine(read(m.String()))
		assert.False(t, exposed, name)
	}
}

// The fault is in moving one edge of a conditional branch, when the other leads to another entry of the loop.
func TestOnlyPlainBranchesEnterAnIrreducibleLoop(t *testing.T) {
	text := function("a:bc b:cd c:de d:bz e:cz", "fadd float %x, %x", "%x")
	_, irreducible := examine(read(text))
	require.True(t, irreducible)
	m, err := ir.Parse(text)
	require.NoError(t, err)
	shield(m, m.Functions[0])
	g := flow.New(m.Functions[0])
	for block, predecessors := range g.Predecessors {
		for _, from := range predecessors {
			assert.True(t, len(predecessors) == 1 || len(g.Successors[from]) == 1, "%s to %s", from.Label, block.Label)
		}
	}
}
