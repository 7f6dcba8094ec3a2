package backend

import (
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// For these GPUs LLVM spells a trap out, with a block of its own at the function's end. If the trap ends its block,
// LLVM 22 goes on from that new one, leaves the pseudo-instructions of those between as they are, and crashes on them.
func spellsTrapsOut(processor string) bool {
	return strings.HasPrefix(processor, "gfx110") || processor == "gfx11-generic"
}

// earlyTraps returns the blocks that end in a trap, and are not their function's last.
func earlyTraps(f *ir.Function) []*ir.Block {
	return slices.DeleteFunc(slices.Clone(f.Blocks[:max(len(f.Blocks)-1, 0)]), func(block *ir.Block) bool {
		return block.Terminator().Op() != "unreachable" ||
			!slices.ContainsFunc(block.Instructions, func(in *ir.Instruction) bool { return in.Callee() == "@llvm.trap" })
	})
}

// padTraps puts an instruction that makes no code after each early trap.
func padTraps(f *ir.Function) {
	for _, block := range earlyTraps(f) {
		block.Instructions = slices.Insert(block.Instructions, len(block.Instructions)-1, ir.Build(`call void asm sideeffect "", ""()`))
	}
}
