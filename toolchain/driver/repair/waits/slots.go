package waits

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// Values pass between blocks in stack slots here, so that edges can be moved freely. LLVM makes registers of them.

const slotType = "ptr addrspace(5)"

// newSlot returns a slot's name. Its definition is appended to a list that belongs at the start of the function.
func newSlot(m *ir.Module, definitions *[]*ir.Instruction, typ any) string {
	name := m.Temporary()
	*definitions = append(*definitions, ir.Build(name, "= alloca", typ, ", addrspace(5)"))
	return name
}

func load(result string, typ any, slot string) *ir.Instruction {
	return ir.Build(result, "= load", typ, ",", slotType, slot)
}

func store(typ, value any, slot string) *ir.Instruction {
	return ir.Build("store", typ, value, ",", slotType, slot)
}

func prepend(block *ir.Block, instructions []*ir.Instruction) {
	block.Instructions = slices.Insert(block.Instructions, 0, instructions...)
}

func byLabel(f *ir.Function) map[string]*ir.Block {
	blocks := make(map[string]*ir.Block, len(f.Blocks))
	for _, block := range f.Blocks {
		blocks[block.Label] = block
	}
	return blocks
}

func demotePhis(m *ir.Module, f *ir.Function) {
	var slots []*ir.Instruction
	blocks := byLabel(f)
	for _, block := range f.Blocks {
		for i, phi := range slices.Clone(block.Phis()) {
			typ := resultType(m, phi)
			slot := newSlot(m, &slots, typ)
			// Incoming expects no address space after the type.
			entries := ir.Build("phi i1", phi.Tokens[1:].Value()[len(typ)-len(phi.Tokens[1:].Type()):])
			for _, incoming := range entries.Incoming() {
				from := blocks[incoming.From]
				from.Instructions = slices.Insert(from.Instructions, len(from.Instructions)-1, store(typ, incoming.Value, slot))
			}
			block.Instructions[i] = load(phi.Result, typ, slot)
		}
	}
	prepend(f.Blocks[0], slots)
}

// demoteValues passes through a slot each value that is used outside its block, unless that is the entry.
func demoteValues(m *ir.Module, f *ir.Function) {
	type definition struct {
		block *ir.Block
		in    *ir.Instruction
	}
	definitions := map[string]definition{}
	for _, block := range f.Blocks[1:] {
		for _, in := range block.Instructions {
			definitions[in.Result] = definition{block, in}
		}
	}
	var allocas []*ir.Instruction
	slots := map[string]string{}
	for _, block := range f.Blocks {
		var edited []*ir.Instruction
		for _, in := range block.Instructions {
			for i, token := range in.Tokens {
				if d, ok := definitions[token]; ok && d.block != block && !in.IsDebugRecord() {
					typ := resultType(m, d.in)
					if slots[token] == "" {
						slots[token] = newSlot(m, &allocas, typ)
					}
					in.Tokens[i] = m.Temporary()
					edited = append(edited, load(in.Tokens[i], typ, slots[token]))
				}
			}
			edited = append(edited, in)
		}
		block.Instructions = edited
	}
	f.Rewrite(func(in *ir.Instruction) []*ir.Instruction {
		if slot := slots[in.Result]; slot != "" {
			return []*ir.Instruction{in, store(resultType(m, in), in.Result, slot)}
		}
		return nil
	})
	prepend(f.Blocks[0], allocas)
}
