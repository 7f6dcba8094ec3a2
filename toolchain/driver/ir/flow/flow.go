// Package flow orders the blocks of a function so that lanes which always run the earliest block first come
// together again after branches and loops.
package flow

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// A Graph is the control-flow graph of the blocks that can be reached from a function's entry.
type Graph struct {
	Successors   map[*ir.Block][]*ir.Block
	Predecessors map[*ir.Block][]*ir.Block
	// Nodes holds the blocks and the outermost loops in topological order.
	Nodes []Node
}

// A Node is a block, or a loop and its header. A loop's body is in topological order too, without the edges
// back to the header, and starts with the header. A loop that has several entries takes one as its header.
type Node struct {
	Block *ir.Block
	Body  []Node // nil for a block.
}

// New builds the graph of a function.
func New(f *ir.Function) *Graph {
	g := &Graph{Successors: map[*ir.Block][]*ir.Block{}, Predecessors: map[*ir.Block][]*ir.Block{}}
	byLabel := map[string]*ir.Block{}
	for _, block := range f.Blocks {
		byLabel[block.Label] = block
	}
	for _, block := range f.Blocks {
		for _, label := range block.Successors() {
			g.Successors[block] = append(g.Successors[block], byLabel[label])
		}
	}
	g.Nodes = g.nest(f.Blocks)
	for _, block := range Blocks(g.Nodes) {
		for _, successor := range g.Successors[block] {
			g.Predecessors[successor] = append(g.Predecessors[successor], block)
		}
	}
	return g
}

// Blocks returns the blocks of the nodes, in order.
func Blocks(nodes []Node) []*ir.Block {
	var blocks []*ir.Block
	for _, node := range nodes {
		if node.Body == nil {
			blocks = append(blocks, node.Block)
		} else {
			blocks = append(blocks, Blocks(node.Body)...)
		}
	}
	return blocks
}

// Loops returns every loop among the nodes, inner ones first.
func Loops(nodes []Node) []Node {
	var loops []Node
	for _, node := range nodes {
		if node.Body != nil {
			loops = append(append(loops, Loops(node.Body)...), node)
		}
	}
	return loops
}

// Exits returns the blocks outside a loop to which it can branch.
func (g *Graph) Exits(loop Node) []*ir.Block {
	blocks := Blocks(loop.Body)
	seen := map[*ir.Block]bool{}
	for _, block := range blocks {
		seen[block] = true
	}
	var exits []*ir.Block
	for _, block := range blocks {
		for _, successor := range g.Successors[block] {
			if !seen[successor] {
				seen[successor] = true
				exits = append(exits, successor)
			}
		}
	}
	return exits
}

// nest orders the blocks that blocks[0] reaches, by Tarjan's algorithm, ignoring the edges into blocks[0].
func (g *Graph) nest(blocks []*ir.Block) []Node {
	const unseen, finished = 0, -1
	depth := make(map[*ir.Block]int, len(blocks)) // The place on the stack, from 1.
	for _, block := range blocks[1:] {
		depth[block] = unseen
	}
	var stack []*ir.Block
	var nodes []Node
	var visit func(block *ir.Block) (lowest int)
	visit = func(block *ir.Block) int {
		stack = append(stack, block)
		own := len(stack)
		depth[block] = own
		lowest := own
		// Backwards, so that the first successor comes first in the result.
		for _, next := range slices.Backward(g.Successors[block]) {
			switch at, inside := depth[next]; {
			case !inside || next == blocks[0] || at == finished:
			case at == unseen:
				lowest = min(lowest, visit(next))
			default:
				lowest = min(lowest, at)
			}
		}
		if lowest == own {
			component := stack[own-1:]
			node := Node{Block: block}
			if len(component) > 1 || block != blocks[0] && slices.Contains(g.Successors[block], block) {
				node.Body = g.nest(component)
			}
			for _, member := range component {
				depth[member] = finished
			}
			nodes, stack = append(nodes, node), stack[:own-1]
		}
		return lowest
	}
	visit(blocks[0])
	slices.Reverse(nodes)
	return nodes
}
