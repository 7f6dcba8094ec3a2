package isa

import (
	"sync"

	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"
)

// The truth tables of lop3's three sources.
const tableA, tableB, tableC = 0xf0, 0xcc, 0xaa

// A gate makes a truth table of two others. Inverting is xor with the table 0xff.
type gate struct {
	operation   string
	left, right uint8
	size        int // The gates in its whole expression.
}

// gates has a shortest expression for each table. LLVM does not find those from a sum of products.
var gates = sync.OnceValue(func() (best [256]gate) {
	for table := range best {
		best[table].size = len(best)
	}
	for _, given := range []uint8{0, 0xff, tableA, tableB, tableC} {
		best[given].size = 0
	}
	for improved := true; improved; {
		improved = false
		for pair := range 1 << 16 {
			left, right := uint8(pair>>8), uint8(pair)
			size := best[left].size + best[right].size + 1
			for i, table := range []uint8{left & right, left | right, left ^ right} {
				if size < best[table].size {
					best[table], improved = gate{[]string{"and", "or", "xor"}[i], left, right, size}, true
				}
			}
		}
	}
	return best
})

// logic returns the function of a, b and c that has a truth table.
func (o *op) logic(table uint8) emit.Value {
	switch table {
	case 0, 0xff:
		return o.a.Like(int(int8(table)))
	case tableA:
		return o.a
	case tableB:
		return o.b
	case tableC:
		return o.c
	}
	g := gates()[table]
	return o.logic(g.left).Binary(g.operation, o.logic(g.right))
}
