package waits

import (
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir/flow"
)

type (
	instructionSet = map[*ir.Instruction]bool
	blockSet       = map[*ir.Block]bool
)

// A loop is one of an analysed function's.
type loop struct {
	*analysis
	header  *ir.Block
	blocks  blockSet
	blockOf map[*ir.Instruction]*ir.Block
	// advances says which instructions give a new value each time.
	advances instructionSet
}

// loopAt takes the label that the header has in the original function.
func (a *analysis) loopAt(label string) *loop {
	l := &loop{analysis: a, blocks: blockSet{}, blockOf: map[*ir.Instruction]*ir.Block{}, advances: instructionSet{}}
	for _, node := range flow.Loops(a.graph.Nodes) {
		if node.Block.Label != named(label) {
			continue
		}
		l.header = node.Block
		for _, block := range flow.Blocks(node.Body) {
			l.blocks[block] = true
			for _, in := range block.Instructions {
				l.blockOf[in] = block
			}
		}
	}
	return l
}

// waits reports whether the loop can go round and round, without getting on, until a poll sees something else.
// A wrong yes costs only speed.
//
// A loop gets on if it moves the poll's address, as a probe of a table does; if it steps through an array; if it
// draws a number from a counter; or if it retries a compare-and-swap with the value that it has just seen, which
// fails only because another thread got on.
func (l *loop) waits() bool {
	var tests, exits, polls, indexing []*ir.Instruction
	for block := range l.blocks {
		if successors := l.graph.Successors[block]; len(successors) > 1 {
			tests = append(tests, block.Terminator())
			if slices.ContainsFunc(successors, func(next *ir.Block) bool { return !l.blocks[next] }) {
				exits = append(exits, block.Terminator())
			}
		}
	}
	fenced := len(l.matching(isFence)) > 0
	polls = l.matching(func(in *ir.Instruction) bool { return (isPoll(in) || fenced && in.Op() == "load") && !l.isLocal(in) })
	indexing = l.matching(func(in *ir.Instruction) bool { return in.Op() == "getelementptr" })

	tested, indices, deciding := l.slice(true, tests...), l.slice(false, indexing...), l.slice(true, exits...)
	progress := blockSet{}
	for in := range deciding {
		// What is set on only some trips depends on the tests that choose those.
		if in.Op() == "store" && l.goesRound(l.header, blockSet{l.blockOf[in]: true}) {
			deciding = tested
			break
		}
	}
	for in, block := range l.blockOf {
		if in.Op() == "cmpxchg" && l.retries(in) || tested[in] && indices[in] && l.isAdvance(in) {
			progress[block] = true
		}
	}
	return slices.ContainsFunc(polls, func(poll *ir.Instruction) bool {
		if !deciding[poll] || l.isAdvance(poll) {
			return false
		}
		moves := blockSet{}
		for in := range l.slice(false, l.definitions[addressOf(poll)]) {
			moves[l.blockOf[in]] = moves[l.blockOf[in]] || l.isAdvance(in)
		}
		return l.goesRound(l.blockOf[poll], progress, moves)
	})
}

func (l *loop) matching(match func(*ir.Instruction) bool) (found []*ir.Instruction) {
	for in := range l.blockOf {
		if match(in) {
			found = append(found, in)
		}
	}
	return found
}

// slice returns the loop's instructions on which some depend, themselves included. With `maybe` it takes a call to
// change every variable that it is given.
func (l *loop) slice(maybe bool, from ...*ir.Instruction) instructionSet {
	slice := instructionSet{}
	for work := slices.Clone(from); len(work) > 0; {
		in := work[len(work)-1]
		work = work[:len(work)-1]
		if slice[in] || l.blockOf[in] == nil {
			continue
		}
		slice[in] = true
		for _, input := range l.inputs(in) {
			if maybe || !mayNotWrite(input) || in.Tokens.Has(input.Result) {
				work = append(work, input)
			}
		}
	}
	return slice
}

// goesRound reports whether a trip can pass through a block, and through none of those to avoid.
func (l *loop) goesRound(through *ir.Block, avoid ...blockSet) bool {
	reaches := func(from, to *ir.Block) bool {
		seen := blockSet{}
		for work := []*ir.Block{from}; len(work) > 0; {
			block := work[len(work)-1]
			work = work[:len(work)-1]
			if seen[block] || !l.blocks[block] || slices.ContainsFunc(avoid, func(set blockSet) bool { return set[block] }) {
				continue
			}
			if seen[block] = true; slices.Contains(l.graph.Successors[block], to) {
				return true
			}
			work = append(work, l.graph.Successors[block]...)
		}
		return false
	}
	return reaches(through, l.header) && (through == l.header || reaches(l.header, through))
}

func (l *loop) isAdvance(in *ir.Instruction) bool {
	advances, ok := l.advances[in]
	if !ok {
		advances = in.Op() == "atomicrmw" && l.drawsNumber(in) || in.Op() == "store" && l.slice(false, l.inputs(in)...)[in]
		l.advances[in] = advances
	}
	return advances
}

var counts = ir.Set("add sub uinc_wrap udec_wrap")

// drawsNumber tells a counter from a read that is written as adding 0, and from a semaphore that is put back.
func (l *loop) drawsNumber(in *ir.Instruction) bool {
	step := func(in *ir.Instruction) (operation, amount string) {
		if i := slices.IndexFunc(in.Tokens, counts); i >= 0 {
			return in.Tokens[i], l.identity(in.Operands()[1].Value()[0])
		}
		return "", "0"
	}
	operation, amount := step(in)
	if amount == "0" || l.isNegatedZero(amount) {
		return false
	}
	return len(l.matching(func(other *ir.Instruction) bool {
		if other.Op() != "atomicrmw" {
			return false
		}
		otherOperation, otherAmount := step(other)
		return l.identity(addressOf(other)) == l.identity(addressOf(in)) && (otherOperation != operation || otherAmount != amount)
	})) == 0
}

// HIP subtracts by adding the negative.
func (l *loop) isNegatedZero(value string) bool {
	in := l.definitions[value]
	return in != nil && in.Op() == "sub" && l.identity(in.Tokens.Last()) == "0"
}

// retries reports whether a compare-and-swap expects what this loop last saw at its address, unchanged.
func (l *loop) retries(swap *ir.Instruction) bool {
	address, seen := l.identity(addressOf(swap)), instructionSet{}
	var isSeen func(in *ir.Instruction) bool
	holdsSeen := func(pointer string) bool {
		writes := slices.DeleteFunc(l.writesOf(pointer), func(in *ir.Instruction) bool { return l.blockOf[in] == nil || mayNotWrite(in) })
		return len(writes) > 0 && !slices.ContainsFunc(writes, func(in *ir.Instruction) bool { return !isSeen(in) })
	}
	isSeen = func(in *ir.Instruction) bool {
		if seen[in] || l.blockOf[in] == nil {
			return seen[in]
		}
		seen[in] = true
		switch op := in.Op(); {
		case op == "load" && l.isLocal(in):
			return holdsSeen(addressOf(in))
		case op == "load" || op == "cmpxchg":
			return l.identity(addressOf(in)) == address
		case isCopy(in):
			return holdsSeen(in.Arguments()[1].Last())
		case op == "call" && (strings.Contains(in.Callee(), "_as_") || strings.Contains(in.Callee(), "bit_cast")):
			argument := in.Arguments()[0].Last()
			return holdsSeen(argument) || isSeen(l.definitions[argument])
		case op == "store" || op == "extractvalue" || op == "freeze":
			return isSeen(l.definitions[in.Operands()[0].Last()])
		case ir.IsCast(op):
			return isSeen(l.definitions[in.Tokens[slices.Index(in.Tokens, "to")-1]])
		}
		return false
	}
	return isSeen(l.definitions[swap.Operands()[1].Last()])
}
