package ptx

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"
	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/isa"
)

// passCarry lets the carry flag outlive the function that sets it. Each function that can reach a use of the flag
// moves its body to a twin, which takes the flag's address from its caller. Inlining then makes a register of it.
// What keeps the old name has a flag of its own, for calls through pointers and from other units.
func passCarry(m *ir.Module, calls *ir.CallGraph) {
	reaching := calls.Reaching(uses(isa.CarryFlag))
	twins := map[string]string{}
	for _, f := range m.Functions {
		if reaching[f.Name] && !f.IsKernel() && !ir.List(f.Parameters).Has("...") {
			twins[f.Name] = ir.Derive(f.Name, "carry")
		}
	}
	flag := ir.Join(emit.Private, isa.CarryFlag)
	for _, f := range m.Functions {
		if !reaching[f.Name] {
			continue
		}
		for in := range f.Instructions() {
			if twin := twins[in.Callee()]; twin != "" {
				in.Redirect(twin, append(in.Arguments(), flag))
			}
		}
		if name := twins[f.Name]; name != "" {
			m.Functions = append(m.Functions, split(f, name, flag))
		}
		f.Blocks[0].Instructions = slices.Insert(f.Blocks[0].Instructions, 0,
			ir.Build(isa.CarryFlag, "= alloca i1, addrspace(5)"), ir.Build("store i1 false,", flag))
	}
}

var isLinkage = ir.Set("private internal available_externally linkonce linkonce_odr weak weak_odr hidden protected dso_local")

// split moves a function's body to a new function with one more parameter, and leaves it a call of that.
func split(f *ir.Function, name string, parameter ir.Tokens) *ir.Function {
	returns := slices.Clone(f.Prefix).Without(isLinkage)
	twin := &ir.Function{
		Prefix:     ir.Join("internal", returns),
		Name:       name,
		Parameters: ir.List(append(f.Parameters, parameter)).Split(),
		Suffix:     slices.Clone(f.Suffix),
		Blocks:     f.Blocks,
	}
	if i := slices.Index(f.Suffix, "!dbg"); i >= 0 {
		f.Suffix = slices.Delete(f.Suffix, i, i+2)
	}
	f.Blocks = []*ir.Block{{Label: "%ptx.entry"}}
	call := ir.Join("call", returns, name, "(", ir.List(twin.Parameters), ")")
	if t := wholeType(returns); t[0] == "void" {
		f.Blocks[0].Add(call)
		f.Blocks[0].Add("ret void")
	} else {
		f.Blocks[0].Add("%ptx.result =", call)
		f.Blocks[0].Add("ret", t, "%ptx.result")
	}
	return twin
}
