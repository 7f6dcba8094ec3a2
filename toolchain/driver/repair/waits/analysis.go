package waits

import (
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir/flow"
)

// A cell is a local variable or a part of one. Unoptimised IR keeps every variable in memory.
type cell struct {
	slot string
	// path has the constant indices that lead to the part, each followed by a dot.
	path string
}

func (c cell) overlaps(other cell) bool {
	return c.slot == other.slot && (strings.HasPrefix(c.path, other.path) || strings.HasPrefix(other.path, c.path))
}

// start names the cell's first byte, which it shares with its first part.
func (c cell) start() cell {
	return cell{c.slot, strings.TrimRight(strings.ReplaceAll(c.path, "0.", " "), " ")}
}

// A write is a store, a copy, or a call that is given a cell.
type write struct {
	in *ir.Instruction
	to cell
}

func isCopy(in *ir.Instruction) bool { return strings.HasPrefix(in.Callee(), "@llvm.memcpy.") }

// mayNotWrite reports whether a write is a call, which perhaps only reads the cell.
func mayNotWrite(in *ir.Instruction) bool { return in.Op() != "store" && !isCopy(in) }

// An analysis knows how values flow through a function that has no phis, whatever the order of its instructions.
type analysis struct {
	graph       *flow.Graph
	definitions map[string]*ir.Instruction
	cells       map[string]cell    // By the name of a pointer.
	writes      map[string][]write // By slot.
	identities  map[string]string
}

func analyse(f *ir.Function) *analysis {
	a := &analysis{flow.New(f), map[string]*ir.Instruction{}, map[string]cell{}, map[string][]write{}, map[string]string{}}
	holds := map[cell]cell{} // What the pointer in a cell points to.
	for _, block := range flow.Blocks(a.graph.Nodes) {
		for _, in := range block.Instructions {
			if in.Result != "" {
				a.definitions[in.Result] = in
			}
			a.follow(in, holds)
		}
	}
	return a
}

func (a *analysis) follow(in *ir.Instruction, holds map[cell]cell) {
	accessed, isLocal := a.cells[addressOf(in)]
	switch operands := in.Operands(); in.Op() {
	case "alloca":
		a.cells[in.Result] = cell{slot: in.Result}
	case "addrspacecast":
		if c, ok := a.cells[in.Tokens[slices.Index(in.Tokens, "to")-1]]; ok {
			a.cells[in.Result] = c
		}
	case "getelementptr":
		if c, ok := a.cells[operands[1].Last()]; ok {
			for _, index := range operands[min(3, len(operands)):] {
				if !ir.IsNumber(index.Last()) {
					break
				}
				c.path += index.Last() + "."
			}
			a.cells[in.Result] = c
		}
	case "load":
		if c, ok := holds[accessed.start()]; ok && isLocal {
			a.cells[in.Result] = c
		}
	case "store":
		if isLocal {
			a.writes[accessed.slot] = append(a.writes[accessed.slot], write{in, accessed})
			if c, ok := a.cells[operands[0].Last()]; ok {
				holds[accessed.start()] = c
			}
		}
	case "call":
		for i, argument := range in.Arguments() {
			if c, ok := a.cells[argument.Last()]; ok && !in.IsLifetimeMarker() && (i == 0 || !isCopy(in)) {
				a.writes[c.slot] = append(a.writes[c.slot], write{in, c})
			}
		}
	}
}

// writesOf returns what can change the cell at a pointer. It is empty if that is no cell.
func (a *analysis) writesOf(pointer string) (writes []*ir.Instruction) {
	if c, ok := a.cells[pointer]; ok {
		for _, w := range a.writes[c.slot] {
			if w.to.overlaps(c) {
				writes = append(writes, w.in)
			}
		}
	}
	return writes
}

func (a *analysis) isLocal(in *ir.Instruction) bool {
	_, ok := a.cells[addressOf(in)]
	return ok
}

// inputs returns the instructions whose values an instruction takes, as operands or from cells.
func (a *analysis) inputs(in *ir.Instruction) (inputs []*ir.Instruction) {
	reads := in.Op() == "load" || in.Op() == "call"
	for _, token := range in.Tokens {
		if definition := a.definitions[token]; definition != nil {
			inputs = append(inputs, definition)
			if reads {
				inputs = append(inputs, a.writesOf(token)...)
			}
		}
	}
	return inputs
}

// identity is the same for values that are computed in the same way, and is a constant's own text.
func (a *analysis) identity(value string) string {
	in := a.definitions[value]
	if in == nil || in.Op() == "alloca" {
		return value
	}
	if known, ok := a.identities[value]; ok {
		return known
	}
	a.identities[value] = value
	writes := a.writesOf(addressOf(in))
	if in.Op() == "load" && len(writes) == 1 && writes[0].Op() == "store" {
		a.identities[value] = a.identity(valueOf(writes[0].Operands()[0]).String())
		return a.identities[value]
	}
	parts := slices.Clone(in.Tokens)
	for i, token := range parts {
		parts[i] = a.identity(token)
	}
	// The first value of each kind stands for the others, which keeps the text short.
	text := parts.String()
	if a.identities[text] == "" {
		a.identities[text] = value
	}
	a.identities[value] = a.identities[text]
	return a.identities[value]
}
