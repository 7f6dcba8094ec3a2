package schedule

import (
	"github.com/rules-hip/rules_hip/toolchain/cpu/ir"
	"github.com/rules-hip/rules_hip/toolchain/cpu/primitive"
)

// markExchanges puts a site before each store to shared memory of a value that was just computed from another
// place there, as in row[i] = row[i] / row[pivot]. On a GPU the whole wave loads before any lane stores.
func markExchanges(f *ir.Function) {
	shared := sharedPointers(f)
	if len(shared) == 0 {
		return
	}
	// For each value, the one shared address that it was computed from since the last site, or several.
	const several = "*"
	source := map[string]string{}
	for _, block := range f.Blocks {
		var code []*ir.Instruction
		for _, in := range block.Instructions {
			switch op := in.Op(); {
			case primitive.IsSite(in):
				clear(source)
			case op == "load":
				if address := in.Operands()[1].Last(); shared[address] {
					source[in.Result] = address
				}
			case op == "store":
				from, to := source[in.Operands()[0].Last()], in.Operands()[1].Last()
				if shared[to] && from != "" && from != to {
					code = append(code, primitive.NewSite(primitive.Converge).At(in))
					clear(source)
				}
			case in.Result != "":
				for _, token := range in.Tokens {
					if from, known := source[token], source[in.Result]; from != "" && known == "" {
						source[in.Result] = from
					} else if from != "" && from != known {
						source[in.Result] = several
					}
				}
			}
			code = append(code, in)
		}
		block.Instructions = code
	}
}

func isSharedVariable(in *ir.Instruction) bool {
	callee := in.Callee()
	return callee == primitive.Shared ||
		callee == primitive.Pointer && in.Arguments()[0].Last() == ir.Join(primitive.PointerDynamicShared)[0]
}

var passesPointerOn = ir.Set("getelementptr bitcast phi select")

// sharedPointers finds the values that are derived from the address of a variable in shared memory.
func sharedPointers(f *ir.Function) map[string]bool {
	shared := map[string]bool{}
	for count := -1; count != len(shared); {
		count = len(shared)
		for in := range f.Instructions() {
			if isSharedVariable(in) {
				shared[in.Result] = true
			} else if passesPointerOn(in.Op()) {
				for _, token := range in.Tokens {
					if shared[token] {
						shared[in.Result] = true
					}
				}
			}
		}
	}
	return shared
}
