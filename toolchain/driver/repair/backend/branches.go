package backend

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir/flow"
)

// Two of the passes that give branches the GPU's form have a fault, and neither touches an empty block on an edge.
//
// LLVM 22, and some of AMD's earlier builds, hoist an instruction that costs nothing, such as a negation, out of an
// else block. Unless the branch is a plain if and else, its value can then reach the wrong ways. No option turns this
// off: -structurizecfg-skip-uniform-regions only keeps uniform branches from it. The other fault loses entries of
// phis when it gives a loop of several entries a single one.

// LLVM takes these to cost something on every GPU. Any other may be free.
var isCostly = ir.Set(`phi load atomicrmw cmpxchg add sub mul udiv sdiv urem srem shl lshr ashr and or xor icmp fcmp select
	fadd fsub fdiv frem fptoui fptosi uitofp sitofp`)

// hoistable returns the phis of a block's only successor to which it gives a value that the fault may move.
func hoistable(g *flow.Graph, block *ir.Block) []*ir.Instruction {
	// The entry, whose label may be unknown, is no side of a branch.
	if len(g.Predecessors[block]) == 0 || len(g.Successors[block]) != 1 || len(g.Successors[block][0].Phis()) == 0 {
		return nil
	}
	own := map[string]*ir.Instruction{}
	for _, in := range block.Instructions {
		own[in.Result] = in
	}
	return slices.DeleteFunc(slices.Clone(g.Successors[block][0].Phis()), func(phi *ir.Instruction) bool {
		in := own[phi.Tokens[slices.Index(phi.Tokens, block.Label)-2]]
		return in == nil || isCostly(in.Op()) || slices.ContainsFunc(in.Tokens, func(token string) bool { return own[token] != nil })
	})
}

func isExposed(g *flow.Graph, block *ir.Block) bool {
	// The pass takes a phi's first poison for the way that it has added itself.
	return slices.ContainsFunc(hoistable(g, block), func(phi *ir.Instruction) bool {
		return phi.Tokens.Has("poison") || !isPlainElse(g, block)
	}) && isElse(g, block)
}

// isElse reports whether some branch chooses between a block and another that does not follow it.
func isElse(g *flow.Graph, block *ir.Block) bool {
	order := flow.Blocks(g.Nodes)
	follows := map[*ir.Block]bool{}
	for _, next := range order {
		follows[next] = next == block || slices.ContainsFunc(g.Predecessors[next], func(from *ir.Block) bool { return follows[from] })
	}
	return slices.ContainsFunc(g.Predecessors[block], func(fork *ir.Block) bool {
		return slices.ContainsFunc(g.Successors[fork], func(other *ir.Block) bool { return !follows[other] })
	})
}

// isPlainElse reports whether a block is one side of a branch whose other side is entered only from there, and left
// only for the block's successor. LLVM gets that shape right, and printf has it.
func isPlainElse(g *flow.Graph, block *ir.Block) bool {
	if len(g.Predecessors[block]) != 1 {
		return false
	}
	fork, end := g.Predecessors[block][0], g.Successors[block][0]
	side := map[*ir.Block]bool{}
	work := slices.DeleteFunc(slices.Clone(g.Successors[fork]), func(next *ir.Block) bool { return next == block })
	for ; len(work) > 0; work = work[1:] {
		switch next := work[0]; {
		case next == end || side[next]:
		case next == fork || len(g.Successors[next]) == 0:
			return false
		default:
			side[next], work = true, append(work, g.Successors[next]...)
		}
	}
	for member := range side {
		if slices.ContainsFunc(g.Predecessors[member], func(from *ir.Block) bool { return from != fork && !side[from] }) {
			return false
		}
	}
	return true
}

// isIrreducible reports whether some loop has a second entry.
func isIrreducible(g *flow.Graph) bool {
	return slices.ContainsFunc(flow.Loops(g.Nodes), func(loop flow.Node) bool {
		blocks, inside := flow.Blocks(loop.Body), map[*ir.Block]bool{}
		for _, block := range blocks {
			inside[block] = true
		}
		return slices.ContainsFunc(blocks[1:], func(block *ir.Block) bool {
			return slices.ContainsFunc(g.Predecessors[block], func(from *ir.Block) bool { return !inside[from] })
		})
	})
}

func examine(f *ir.Function) (exposed, irreducible bool) {
	g := flow.New(f)
	return slices.ContainsFunc(f.Blocks, func(block *ir.Block) bool { return isExposed(g, block) }), isIrreducible(g)
}

// shield puts an empty block on each edge from a block with a value to hoist, exposed or not, since two passes that
// change the edges have yet to run. In a function with a loop of two entries, it does so on every edge.
func shield(m *ir.Module, f *ir.Function) {
	if f.IsDeclaration() {
		return
	}
	g := flow.New(f)
	everywhere := isIrreducible(g)
	var blocks []*ir.Block
	for _, block := range f.Blocks {
		if blocks = append(blocks, block); !everywhere && len(hoistable(g, block)) == 0 {
			continue
		}
		for _, next := range g.Successors[block] {
			empty := &ir.Block{Label: m.Temporary()}
			empty.Add("br label", next.Label)
			if len(g.Successors[block]) == 1 {
				// It may name its one successor twice, and the phis then have two entries.
				empty.Instructions[0] = block.Terminator()
				block.Instructions[len(block.Instructions)-1] = ir.Build("br label", next.Label)
			}
			block.Terminator().Replace(next.Label, empty.Label)
			for _, phi := range next.Phis() {
				phi.Replace(block.Label, empty.Label)
			}
			blocks = append(blocks, empty)
		}
	}
	f.Blocks = blocks
}
