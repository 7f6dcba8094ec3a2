package flow

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// function makes a graph of "a:bc b:c c:", in which each letter is a block and its successors follow it.
func function(t *testing.T, graph string) *ir.Function {
	text := "define void @f() {\n"
	for _, block := range strings.Fields(graph) {
		text += block[:2] + "\n  switch i8 0, ["
		for _, successor := range block[2:] {
			text += fmt.Sprintf(" label %%%c", successor)
		}
		text += " ]\n"
	}
	m, err := ir.Parse(text + "}")
	require.NoError(t, err)
	return m.Functions[0]
}

func describe(nodes []Node) string {
	text := ""
	for _, node := range nodes {
		if node.Body == nil {
			text += node.Block.Label[1:]
		} else {
			text += "(" + describe(node.Body) + ")"
		}
	}
	return text
}

func TestOrder(t *testing.T) {
	for _, test := range []struct{ name, graph, want string }{
		{"a join comes after both arms", "a:bc d: b:d c:d", "abcd"},
		{"a join that is the first successor", "a:cb b:c c:", "abc"},
		{"an exit comes after the whole loop", "a:b b:dc c:b d:", "a(bc)d"},
		{"a block that loops on itself", "a:b b:bc c:", "a(b)c"},
		{"nested loops", "a:b b:cf c:de d:c e:b f:", "a(b(cd)e)f"},
		{"two ways back make one loop", "a:b b:ce c:bd d:b e:", "a(bcd)e"},
		{"a break out of two loops", "a:b b:c c:de d:cf e:b f:", "a(b(cd)e)f"},
		{"a loop with two entries", "a:bc b:c c:bd d:", "a(cb)d"},
		{"what cannot be reached is left out", "a:c b:c c:", "ac"},
	} {
		assert.Equal(t, test.want, describe(New(function(t, test.graph)).Nodes), test.name)
	}
}

func TestSimplify(t *testing.T) {
	m, err := ir.Parse(`define i32 @f(i1 %c) {
entry:
  br i1 %c, label %first, label %end
second:
  br label %end
first:
  br label %second
dead:
  br label %end
end:
  %r = phi i32 [ 0, %entry ], [ 1, %second ], [ 2, %dead ]
  ret i32 %r
}`)
	require.NoError(t, err)
	Simplify(m.Functions[0])
	assert.Equal(t, `define i32 @f(i1 %c) {
entry:
  br i1 %c, label %first, label %end
first:
  br label %end
end:
  %r = phi i32 [ 0, %entry ], [ 1, %first ]
  ret i32 %r
}
`, m.String())
}
