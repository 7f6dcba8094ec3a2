// Package instrument adds the calls through which the CPU device sees what a kernel does. It works on a module that
// has been lowered and inlined, before it is scheduled.
package instrument

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/manifest"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/source"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// Checks makes a module call the checker of toolchain/cpu/abi/check.h.
func Checks(m *ir.Module, folders source.LibraryFolders) {
	c := &checker{m: m, folders: folders, constants: map[string]*ir.Global{}}
	for _, g := range m.Globals {
		c.constants[g.Name] = g
	}
	for _, f := range m.Functions {
		// The rest come from the SDK's bitcode, and use only their own variables and tables.
		if !f.IsDeclaration() && (f.Suffix.Has("!dbg") || f.Contains(isShuffle)) {
			c.definitions = definitionsOf(f)
			c.checkAccesses(f)
			c.followShuffles(f)
		}
	}
	for _, service := range []abi.Service{abi.CheckRead, abi.CheckWrite, abi.CheckAccess, abi.CheckLocal, abi.CheckFence, abi.CheckShuffle, abi.CheckUse} {
		primitive.Declare(m, service, "")
	}
	for _, name := range []string{primitive.Word, primitive.Offer, primitive.Site} {
		m.Declare(primitive.Declarations[name])
	}
	m.Declare("i32 @llvm.umax.i32(i32, i32)")
	m.Declare("void @llvm.memset.p0.i64(ptr, i8, i64, i1)")
}

type checker struct {
	m         *ir.Module
	folders   source.LibraryFolders
	constants map[string]*ir.Global
	accesses  int
	// definitions are those of the function in hand.
	definitions
}

// call returns a call of the checker about an instruction. `rest` are its arguments after the lane.
func (c *checker) call(result string, service abi.Service, at *ir.Instruction, access abi.Access, rest ...any) []*ir.Instruction {
	place, _ := c.folders.Place(c.m, at)
	access.Place = abi.Address(c.m.CString("@cpu.text", place))
	c.accesses++
	global := c.m.Define("@cpu.access."+strconv.Itoa(c.accesses), "private global", manifest.Record(access))
	if result != "" {
		result += " ="
	}
	lane := c.m.Temporary()
	return []*ir.Instruction{
		ir.Build(lane, "= call i32", primitive.Word, "(i32", abi.WordLane, ")"),
		ir.Build(result, "call", service.Result, service.Name, "(ptr", global, ", i32", lane, ",", ir.Join(rest...), ")").At(at),
	}
}

// inPrimitives reports whether an instruction is part of rocPRIM, which CUB and Thrust are made of.
func (c *checker) inPrimitives(in *ir.Instruction) bool {
	return slices.ContainsFunc(c.m.Locations(in), func(l ir.Location) bool {
		return strings.Contains(l.File, "/rocprim/") || strings.Contains(l.File, "/hipcub/")
	})
}

// definitions has the instruction behind each of a function's values.
type definitions map[string]*ir.Instruction

func definitionsOf(f *ir.Function) definitions {
	d := definitions{}
	for in := range f.Instructions() {
		if in.Result != "" {
			d[in.Result] = in
		}
	}
	return d
}

// root returns the pointer from which an address is computed, and whether their distance is known only at run time.
func (d definitions) root(address ir.Tokens) (root string, varies bool) {
	for {
		if len(address) > 1 { // A constant expression.
			return address[max(0, slices.IndexFunc(address, func(token string) bool { return token[0] == '@' }))], varies
		}
		in := d[address[0]]
		if in == nil || in.Op() != "getelementptr" {
			return address[0], varies
		}
		operands := in.Operands()
		varies = varies || slices.ContainsFunc(operands[2:], func(index ir.Tokens) bool { return !ir.IsNumber(index.Last()) })
		address = valueOf(operands[1])
	}
}

func (d definitions) is(value, opcode string) bool { return d[value] != nil && d[value].Op() == opcode }

// valueOf returns an operand's value, without its type and attributes.
func valueOf(operand ir.Tokens) ir.Tokens {
	if i := slices.IndexFunc(operand, func(token string) bool { return token == "getelementptr" || ir.IsCast(token) }); i >= 0 {
		return operand[i : operand.Closing(i+slices.Index(operand[i:], "("))+1]
	}
	// An atomic load or store has its ordering after the address.
	return ir.Tokens{operand[len(operand)-1-bit(isOrdering(operand.Last()))]}
}

var isOrdering = ir.Set("unordered monotonic acquire release acq_rel seq_cst")

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
