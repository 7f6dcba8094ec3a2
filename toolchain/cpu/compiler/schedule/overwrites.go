package schedule

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir/flow"
)

// MarkOverwrites does ahead of time what Module would, and reports whether a function other than a kernel got a site.
// Such a function must be inlined for its kernels to be cut. Module still looks again, since inlining and merging
// blocks can show more.
func MarkOverwrites(m *ir.Module) (inCallee bool) {
	shared := sharedPointers(m)
	for _, f := range m.Functions {
		if markOverwrites(f, shared[f.Name]) && !primitive.IsKernel(m, f) {
			inCallee = true
		}
	}
	// LLVM has dropped the declaration if these are the first sites.
	m.Declare(primitive.Declarations[primitive.Site])
	return inCallee
}

// markOverwrites puts a site before each store to shared memory of a value that was just computed from another
// place there, as in row[i] = row[i] / row[pivot]. On a GPU the whole wave loads before any lane stores.
func markOverwrites(f *ir.Function, shared values) (marked bool) {
	if len(shared) == 0 {
		return false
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
				} else {
					source[in.Result] = source[address]
				}
			case op == "store":
				from, to := source[in.Operands()[0].Last()], in.Operands()[1].Last()
				if !shared[to] && from != "" {
					source[to] = from // A variable whose address is taken.
				} else if from != "" && from != to {
					code = append(code, primitive.NewSite(primitive.Converge).At(in))
					clear(source)
					marked = true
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
	return marked
}

// markRereads puts a site before the first load from shared memory that can follow an overwrite, as in the steps of a
// sorting network. On a GPU the whole wave has stored by then.
func markRereads(f *ir.Function, shared values) {
	converges := isSiteOfKind(primitive.Converge)
	if len(shared) == 0 || !f.Contains(converges) {
		return
	}
	graph, pending := flow.New(f), map[*ir.Block]bool{}
	for _, block := range flow.Blocks(graph.Nodes) {
		stored := slices.ContainsFunc(graph.Predecessors[block], func(from *ir.Block) bool { return pending[from] })
		together := false
		var code []*ir.Instruction
		for _, in := range block.Instructions {
			switch op := in.Op(); {
			case primitive.IsSite(in):
				stored, together = false, converges(in)
			case op != "load" && op != "store" || !shared[in.Operands()[1].Last()]:
			case op == "store":
				stored = stored || together
			case stored:
				code = append(code, primitive.NewSite(primitive.Converge).At(in))
				stored = false
			}
			code = append(code, in)
		}
		block.Instructions, pending[block] = code, stored
	}
}

func isSharedVariable(in *ir.Instruction) bool {
	callee := in.Callee()
	return callee == primitive.Shared ||
		callee == primitive.Pointer && in.Arguments()[0].Last() == ir.Join(abi.PointerDynamicShared)[0]
}

var passesPointerOn = ir.Set("getelementptr bitcast phi select")

// sharedPointers finds, for each function by name, the values that are derived from the address of a variable in
// shared memory. A parameter is one if any direct call passes one.
func sharedPointers(m *ir.Module) map[string]values {
	functions, shared := map[string]*ir.Function{}, map[string]values{}
	for _, f := range m.Functions {
		functions[f.Name], shared[f.Name] = f, values{}
	}
	for work := slices.Clone(m.Functions); len(work) > 0; work = work[1:] {
		own := shared[work[0].Name]
		own.grow(work[0].Blocks, func(in *ir.Instruction) bool {
			return isSharedVariable(in) || passesPointerOn(in.Op()) && own.usedBy(in)
		})
		for in := range work[0].Instructions() {
			callee := functions[in.Callee()]
			if len(own) == 0 || callee == nil || callee.IsDeclaration() {
				continue
			}
			arguments := in.Arguments()
			for i, parameter := range callee.Parameters[:min(len(arguments), len(callee.Parameters))] {
				if theirs := shared[callee.Name]; own[arguments[i].Last()] && !theirs[parameter.Last()] {
					theirs[parameter.Last()] = true
					work = append(work, callee)
				}
			}
		}
	}
	return shared
}
