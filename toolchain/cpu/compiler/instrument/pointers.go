package instrument

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// A node is a value of a function. With no name, it is what the function returns.
type node struct{ function, name string }

// pointerFlow says where the pointers of a module go.
type pointerFlow struct {
	functions map[string]*ir.Function
	// An edge leads from a pointer to one that is computed from it, or that it is passed as.
	forward, backward map[node][]node
	// holds leads from an address to the pointers that are loaded from it, and to a kernel's copy of an argument.
	holds map[node][]node
	// exposed are the pointers whose value matters, and not only where they lead.
	exposed []node
}

// Pointers makes a kernel fault where it follows a pointer to the host's own memory, at next to no cost: each pointer
// that it is given, or loads through one, goes through the runtime once. The result stands in for it only where it
// serves as an address, so a kernel may still copy and compare such pointers.
func Pointers(m *ir.Module) {
	p := &pointerFlow{functions: map[string]*ir.Function{}, forward: map[node][]node{}, backward: map[node][]node{}, holds: map[node][]node{}}
	for _, f := range m.Functions {
		p.functions[f.Name] = f
	}
	var given []node
	calls := m.CallGraph()
	for _, f := range m.Functions {
		given = append(given, p.read(f, primitive.IsKernel(m, f))...)
		if calls.Escapes(f) {
			p.exposed = append(p.exposed, node{function: f.Name})
		}
	}
	foreign, exposed := closure(given, p.forward, p.holds), closure(p.exposed, p.backward)
	for _, f := range m.Functions {
		if !f.IsDeclaration() {
			p.guard(f, primitive.IsKernel(m, f), foreign, exposed)
		}
	}
	primitive.Declare(m, abi.Reach, "willreturn speculatable memory(none)")
}

func closure(work []node, edges ...map[node][]node) map[node]bool {
	reached := map[node]bool{}
	for work = slices.Clone(work); len(work) > 0; work = work[1:] {
		if !reached[work[0]] {
			reached[work[0]] = true
			for _, each := range edges {
				work = append(work, each[work[0]]...)
			}
		}
	}
	return reached
}

func loadsPointer(in *ir.Instruction) bool { return in.Op() == "load" && in.Tokens[1] == "ptr" }

// loadsVariable reports whether an instruction gets the address of a __device__ variable.
func loadsVariable(in *ir.Instruction) bool {
	return loadsPointer(in) && in.Attached("!invariant.load") != ""
}

// read adds a function's edges, and returns its pointers that come from the host.
func (p *pointerFlow) read(f *ir.Function, isKernel bool) (given []node) {
	connect := func(from, to node) {
		p.forward[from], p.backward[to] = append(p.forward[from], to), append(p.backward[to], from)
	}
	hold := func(from, to string) {
		p.holds[node{f.Name, from}] = append(p.holds[node{f.Name, from}], node{f.Name, to})
	}
	for _, parameter := range f.Parameters {
		if isKernel && parameter[0] == "ptr" {
			given = append(given, node{f.Name, parameter.Last()})
		}
	}
	d := definitionsOf(f)
	for in := range f.Instructions() {
		p.eachUse(f, in, func(token *string, to *node, isExposed bool) {
			if isExposed {
				p.exposed = append(p.exposed, node{f.Name, *token})
			} else if to != nil {
				connect(node{f.Name, *token}, *to)
			}
		})
		switch touches := touchesOf(in); {
		case loadsVariable(in):
			given = append(given, node{f.Name, in.Result})
		case loadsPointer(in):
			hold(touches[0].address[0], in.Result)
		case isKernel && (len(touches) == 2 || in.Op() == "store"):
			if variable, _ := d.root(touches[len(touches)-1].address); d.is(variable, "alloca") && len(touches) == 2 {
				hold(touches[0].address[0], variable)
			} else if d.is(variable, "alloca") {
				hold(in.Operands()[0].Last(), variable)
			}
		case in.Result != "" && p.functions[in.Callee()] != nil:
			connect(node{function: in.Callee()}, node{f.Name, in.Result})
		}
	}
	return given
}

var passesPointerOn = ir.Set("getelementptr phi select")

// eachUse visits the local values that an instruction uses. `to` is where one goes on, or nil if it is only an address.
func (p *pointerFlow) eachUse(f *ir.Function, in *ir.Instruction, visit func(token *string, to *node, isExposed bool)) {
	if in.IsDebugRecord() || in.IsLifetimeMarker() {
		return
	}
	operands, callee, touches := in.Operands(), p.functions[in.Callee()], touchesOf(in)
	if in.Op() == "call" {
		operands = in.Arguments()
	}
	for i, operand := range operands {
		var to *node
		isAddress := touches != nil && (in.Op() == "call" || i == bit(in.Op() == "load" || in.Op() == "store"))
		switch {
		case passesPointerOn(in.Op()):
			to = &node{f.Name, in.Result}
		case in.Op() == "ret":
			to = &node{function: f.Name}
		case callee != nil && !callee.IsDeclaration() && i < len(callee.Parameters):
			to = &node{callee.Name, callee.Parameters[i].Last()}
		}
		if !operand.Has("ptr") && in.Op() != "phi" && in.Op() != "icmp" {
			continue
		}
		for j, token := range operand {
			if token[0] == '%' {
				visit(&operand[j], to, to == nil && !isAddress)
			}
		}
	}
}

// guard adds the calls of the runtime to a function.
func (p *pointerFlow) guard(f *ir.Function, isKernel bool, foreign, exposed map[node]bool) {
	sources, used := map[string]bool{}, map[string]bool{}
	for _, parameter := range f.Parameters {
		sources[parameter.Last()] = isKernel && parameter[0] == "ptr" && !parameter.Has("byref")
	}
	for in := range f.Instructions() {
		if loadsPointer(in) && !loadsVariable(in) && foreign[node{f.Name, in.Result}] {
			sources[in.Result] = true
		}
	}
	for in := range f.Instructions() {
		p.eachUse(f, in, func(token *string, to *node, isExposed bool) {
			if sources[*token] && !isExposed && (to == nil || !exposed[*to]) {
				used[*token] = true
				*token = ir.Derive(*token, "reached")
			}
		})
	}
	reach := func(name string) *ir.Instruction {
		return ir.Build(ir.Derive(name, "reached"), "= call ptr", abi.Reach.Name, "(ptr", name, ")")
	}
	f.Rewrite(func(in *ir.Instruction) []*ir.Instruction {
		if used[in.Result] {
			return []*ir.Instruction{in, reach(in.Result).At(in)}
		}
		return nil
	})
	for _, parameter := range f.Parameters {
		if used[parameter.Last()] {
			f.Blocks[0].Instructions = slices.Insert(f.Blocks[0].Instructions, 0, reach(parameter.Last()))
		}
	}
}
