package fragments

import (
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// A class has the pointers that may be copies of each other, as in Steensgaard's analysis.
type class struct {
	merged *class
	// contents is the class of the pointers that are stored where these point.
	contents *class
	// One of them points to something with a fragment in it, or is used as a pointer to anything else.
	toFragment, toOther bool
}

func (c *class) root() *class {
	for ; c.merged != nil; c = c.merged {
		if c.merged.merged != nil {
			c.merged = c.merged.merged
		}
	}
	return c
}

func (c *class) stored() *class {
	if c = c.root(); c.contents == nil {
		c.contents = &class{}
	}
	return c.contents
}

func (c *class) merge(other *class) {
	if c, other = c.root(), other.root(); c == other {
		return
	}
	other.merged = c
	c.toFragment, c.toOther = c.toFragment || other.toFragment, c.toOther || other.toOther
	if c.contents == nil {
		c.contents = other.contents
	} else if other.contents != nil {
		c.contents.merge(other.contents)
	}
}

type pointers struct {
	module    *ir.Module
	functions map[string]*ir.Function
	// classes has those of values by function and name, and those of members by type and place.
	classes map[[2]string]*class
	// unknown has the pointers that come from or go to where the analysis does not follow.
	unknown *class
	holding map[string]bool
}

// areReinterpreted reports whether the bytes of a fragment may be reached other than by the name of its member.
func areReinterpreted(m *ir.Module, functions map[string]*ir.Function) bool {
	p := pointers{m, functions, map[[2]string]*class{}, &class{toOther: true}, map[string]bool{}}
	p.unknown.contents = p.unknown
	for _, f := range m.Functions {
		for i := 0; i < len(f.Parameters) && f.IsKernel(); i++ {
			p.unknown.merge(p.of(f, f.Parameters[i]))
		}
		for in := range f.Instructions() {
			p.follow(f, in)
		}
	}
	for _, c := range p.classes {
		if c.root().toFragment && c.root().toOther {
			return true
		}
	}
	return p.unknown.root().toFragment
}

func (p *pointers) holdsFragment(typ ir.Tokens) bool {
	return slices.ContainsFunc(typ, func(name string) bool {
		holds, known := p.holding[name]
		if !known && name[0] == '%' {
			holds = isElements(name) || p.holdsFragment(p.module.Types[name])
			p.holding[name] = holds
		}
		return holds
	})
}

func (p *pointers) named(owner, name string) *class {
	key := [2]string{owner, name}
	if p.classes[key] == nil {
		p.classes[key] = &class{}
	}
	return p.classes[key].root()
}

// of returns the class of an operand.
func (p *pointers) of(f *ir.Function, operand ir.Tokens) *class {
	switch value := operand.Last(); {
	case value[0] == '%':
		return p.named(f.Name, value)
	case value[0] == '@' || value == ")":
		return p.unknown.root()
	}
	return &class{}
}

func (p *pointers) pointsTo(c *class, typ ir.Tokens) {
	holds := p.holdsFragment(typ)
	c = c.root()
	c.toFragment, c.toOther = c.toFragment || holds, c.toOther || !holds
}

func isPointer(operand ir.Tokens) bool { return slices.Equal(operand.Type(), ir.Tokens{"ptr"}) }

func (p *pointers) follow(f *ir.Function, in *ir.Instruction) {
	operands, result := in.Operands(), p.named(f.Name, in.Result)
	switch op := in.Op(); {
	case op == "alloca":
		if p.holdsFragment(operands[0].Type()) {
			result.toFragment = true
		}
	case op == "addrspacecast":
		result.merge(p.of(f, in.Tokens[:slices.Index(in.Tokens, "to")]))
	case op == "getelementptr":
		typ, base := operands[0].Type(), p.of(f, operands[1])
		p.pointsTo(base, typ)
		if typ[0][0] == '%' && len(operands) > 3 {
			base = p.named(typ[0], operands[3].Last())
		}
		result.merge(base)
	case op == "load" || op == "store":
		value, address := result, p.of(f, in.Address())
		if op == "store" {
			value = p.of(f, operands[0])
		}
		if p.pointsTo(address, operands[0].Type()); isPointer(operands[0]) {
			value.merge(address.stored())
		}
	case op == "ret":
		if isPointer(operands[0]) {
			p.named(f.Name, op).merge(p.of(f, operands[0]))
		}
	case in.Callee() != "":
		p.call(f, in)
	case !in.IsDebugRecord() && op != "icmp" && in.Tokens.Has("ptr"):
		p.lose(f, in)
	}
}

func (p *pointers) call(f *ir.Function, in *ir.Instruction) {
	name, arguments := in.Callee(), in.Arguments()
	switch callee := p.functions[name]; {
	case in.IsLifetimeMarker() || strings.HasPrefix(name, "@llvm.memset."):
	case strings.HasPrefix(name, "@llvm.memcpy."):
		p.of(f, arguments[0]).merge(p.of(f, arguments[1]))
	case callee == nil || callee.IsDeclaration() || len(callee.Parameters) != len(arguments):
		if in.Tokens.Has("ptr") {
			p.lose(f, in)
		}
	default:
		for i, argument := range arguments {
			if isPointer(argument) {
				p.of(f, argument).merge(p.of(callee, callee.Parameters[i]))
			}
		}
		if isPointer(callee.Prefix) {
			p.named(f.Name, in.Result).merge(p.named(name, "ret"))
		}
	}
}

// lose gives up on all the values of an instruction.
func (p *pointers) lose(f *ir.Function, in *ir.Instruction) {
	for _, name := range append(ir.Tokens{in.Result}, in.Tokens...) {
		if strings.HasPrefix(name, "%") {
			p.unknown.merge(p.named(f.Name, name))
		}
	}
}
