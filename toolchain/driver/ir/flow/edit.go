package flow

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// Simplify drops the blocks that cannot be reached, and joins each block to a predecessor that leads nowhere
// else. LLVM's own pass for this also threads jumps, which moves the points where lanes reconverge.
func Simplify(f *ir.Function) {
	if len(f.Blocks) < 2 {
		return
	}
	g := New(f)
	live := map[string]bool{}
	for _, block := range Blocks(g.Nodes) {
		live[block.Label] = true
	}
	for _, block := range f.Blocks {
		for _, phi := range block.Phis() {
			var entries []ir.Tokens
			for _, incoming := range phi.Incoming() {
				if live[incoming.From] {
					entries = append(entries, ir.Join("[", incoming.Value, ",", incoming.From, "]"))
				}
			}
			phi.Tokens = ir.Join("phi", phi.Tokens[1:].Type(), ir.List(entries))
		}
	}
	for _, block := range Blocks(g.Nodes) {
		for live[block.Label] && block.Terminator().Op() == "br" && len(g.Successors[block]) == 1 {
			next := g.Successors[block][0]
			if len(g.Predecessors[next]) != 1 || len(next.Phis()) > 0 {
				break
			}
			block.Instructions = append(block.Instructions[:len(block.Instructions)-1], next.Instructions...)
			g.Successors[block], live[next.Label] = g.Successors[next], false
			renamePredecessor(g.Successors[block], next.Label, block.Label)
		}
	}
	f.Blocks = slices.DeleteFunc(f.Blocks, func(block *ir.Block) bool { return !live[block.Label] })
	if len(f.Blocks) != len(live) {
		// Joining moved definitions, and numbered values must be defined in order.
		NameValues(f)
	}
}

// NameValues gives a name to each value and block that has only a number.
func NameValues(f *ir.Function) {
	name := func(token *string) {
		if ir.IsNumbered(*token) {
			*token = ir.Derive(*token, "v")
		}
	}
	for _, parameter := range f.Parameters {
		name(&parameter[len(parameter)-1])
	}
	for _, block := range f.Blocks {
		name(&block.Label)
		for _, in := range block.Instructions {
			name(&in.Result)
			for i := range in.Tokens {
				name(&in.Tokens[i])
			}
		}
	}
}

// SplitBefore starts a new block at each instruction that matches, unless only phis precede it in a block other
// than the entry.
func SplitBefore(f *ir.Function, match func(*ir.Instruction) bool) {
	g := New(f)
	var blocks []*ir.Block
	for _, whole := range f.Blocks {
		instructions, phis, piece := whole.Instructions, len(whole.Phis()), whole
		whole.Instructions = nil
		for i, in := range instructions {
			if match(in) && (i > phis || whole == f.Blocks[0]) {
				next := &ir.Block{Label: ir.Derive(whole.Label, ir.Join(i)[0]+"on")}
				piece.Add("br label", next.Label)
				blocks, piece = append(blocks, piece), next
			}
			piece.Instructions = append(piece.Instructions, in)
		}
		blocks = append(blocks, piece)
		renamePredecessor(g.Successors[whole], whole.Label, piece.Label)
	}
	f.Blocks = blocks
}

func renamePredecessor(blocks []*ir.Block, old, label string) {
	for _, block := range blocks {
		for _, phi := range block.Phis() {
			phi.Replace(old, label)
		}
	}
}

// Rank calls visit on each instruction, in the order in which a wave must resume lanes that wait at them. That
// is the topological order, but for one in a loop's header that isLate picks: it comes after the loop's body.
func Rank(nodes []Node, isLate func(*ir.Instruction) bool, visit func(*ir.Block, *ir.Instruction)) {
	for _, node := range nodes {
		if node.Body != nil {
			Rank(node.Body, isLate, visit)
		}
		for _, in := range node.Block.Instructions {
			if isLate(in) == (node.Body != nil) {
				visit(node.Block, in)
			}
		}
	}
}
