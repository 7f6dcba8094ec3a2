package lower

import (
	"strconv"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// markLockStep puts a site wherever a program may rely on the lanes of a wave moving together: at volatile
// accesses and at fences. It also takes the GPU's scopes off the atomic operations.
func markLockStep(f *ir.Function) {
	f.Rewrite(func(in *ir.Instruction) []*ir.Instruction {
		op := in.Op()
		if !accessesMemory(op) {
			return nil
		}
		scope := in.Tokens.Group("syncscope").String()
		in.Tokens = in.Tokens.Without(func(token string) bool { return token == "syncscope" })
		switch {
		case op == "fence" && strings.HasPrefix(scope, `"singlethread`):
			return []*ir.Instruction{}
		case op == "fence" && (strings.HasPrefix(scope, `"workgroup`) || strings.HasPrefix(scope, `"wavefront`)):
			// A block runs on one thread of the host, so the site gives all the order that it needs.
			return []*ir.Instruction{primitive.NewSite(primitive.Converge).At(in)}
		case op == "fence" || (op == "load" || op == "store") && in.Tokens.Has("volatile"):
			return []*ir.Instruction{primitive.NewSite(primitive.Converge).At(in), in}
		}
		return nil
	})
}

// capAlignments has the code count on no more alignment than a GPU's widest access needs. A program that casts an address to a
// type of a greater one runs there, and would fault in the processor's wider moves.
func capAlignments(f *ir.Function) {
	limit := func(tokens ir.Tokens) {
		for i, token := range tokens {
			if i > 0 && tokens[i-1] == "align" && ir.IsNumber(token) {
				alignment, _ := strconv.Atoi(token)
				tokens[i] = strconv.Itoa(min(alignment, primitive.WidestAccess))
			}
		}
	}
	limit(f.Prefix)
	// The alignment of a kernel's parameter says where the launch puts it.
	for _, parameter := range f.Parameters {
		if !parameter.Has("byref") {
			limit(parameter)
		}
	}
	for in := range f.Instructions() {
		if in.Op() != "alloca" && !in.Tokens.Has("byref") {
			limit(in.Tokens)
		}
	}
}

// numberLanes replaces the two steps in which HIP counts the lanes below one, since LLVM cannot tell their sum.
func numberLanes(f *ir.Function) {
	counts := func(in *ir.Instruction, half, base string) bool {
		return in.Callee() == "@llvm.amdgcn.mbcnt."+half && in.Arguments()[0].Last() == "-1" && in.Arguments()[1].Last() == base
	}
	for _, block := range f.Blocks {
		for i, in := range block.Instructions[1:] {
			if low := block.Instructions[i]; counts(low, "lo", "0") && counts(in, "hi", low.Result) {
				in.Tokens = ir.Join("call i32", primitive.Word, "(i32", abi.WordLane, ")")
			}
		}
	}
}

var (
	accessesMemory = ir.Set("load store atomicrmw cmpxchg fence")
	floatSuffixes  = map[string]string{"half": "f16", "float": "f32", "double": "f64"}
)

// matchArithmetic does as a GPU does in two cases that C++ leaves undefined and that kernels rely on: a
// conversion to an integer saturates, and a division by zero does not trap.
func matchArithmetic(m *ir.Module, in *ir.Instruction) []*ir.Instruction {
	switch op := in.Op(); op {
	case "fptosi", "fptoui":
		from, to := in.Tokens[1:].Type(), m.ResultType(in)
		if suffix := floatSuffixes[from[0]]; suffix != "" && (to[0] == "i32" || to[0] == "i64") {
			intrinsic := "@llvm." + op + ".sat." + to[0] + "." + suffix
			m.Declare(to, intrinsic, "(", from, ")")
			return []*ir.Instruction{ir.Build(in.Result, "= call", to, intrinsic, "(", in.Tokens[1:len(in.Tokens)-2], ")").At(in)}
		}
	case "sdiv", "udiv", "srem", "urem":
		operands := in.Operands()
		if typ, divisor := operands[0].Type(), operands[1]; len(typ) == 1 && divisor[0][0] == '%' {
			zero, safe := m.Temporary(), m.Temporary()
			check := []*ir.Instruction{
				ir.Build(zero, "= icmp eq", typ, divisor, ", 0").At(in),
				ir.Build(safe, "= select i1", zero, ",", typ, "1,", typ, divisor).At(in),
			}
			in.Tokens[len(in.Tokens)-1] = safe
			return append(check, in)
		}
	}
	return nil
}
