package schedule

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// relaxSharedMemory spares a cut kernel's accesses of shared memory what other threads of the host would need, since
// none sees it. Their sites have given them their order.
func relaxSharedMemory(f *ir.Function, shared values) {
	f.Rewrite(func(in *ir.Instruction) []*ir.Instruction {
		switch op := in.Op(); {
		case (op == "load" || op == "store") && in.Tokens[1] == "volatile" && shared[in.Operands()[1].Last()]:
			in.Tokens = slices.Delete(in.Tokens, 1, 2)
		case op == "atomicrmw" && shared[in.Operands()[0].Last()]:
			return withoutLock(in)
		}
		return nil
	})
}

// certainlyShared returns the values of a function that are addresses in shared memory on every path.
func certainlyShared(f *ir.Function) values {
	shared := values{}
	shared.grow(f.Blocks, func(in *ir.Instruction) bool {
		return isSharedVariable(in) || in.Op() == "getelementptr" && shared[in.Operands()[1].Last()]
	})
	return shared
}

var isPlainUpdate = ir.Set("add sub and or xor fadd")

// withoutLock returns nil for an operation that is no single instruction. Volatile keeps the lanes' updates apart.
func withoutLock(update *ir.Instruction) []*ir.Instruction {
	operands := update.Operands()
	operation, address := operands[0][slices.Index(operands[0], "ptr")-1], operands[0].Last()
	typ, value := operands[1].Type(), operands[1][1]
	if !isPlainUpdate(operation) || len(typ) != 1 || len(operands[1]) != 3 {
		return nil
	}
	updated := ir.Derive(update.Result, "updated")
	return []*ir.Instruction{
		ir.Build(update.Result, "= load volatile", typ, ", ptr", address).At(update),
		ir.Build(updated, "=", operation, typ, update.Result, ",", value),
		ir.Build("store volatile", typ, updated, ", ptr", address).At(update),
	}
}
