package lower

import (
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

var (
	// Besides what is about the GPU, two promises go. noundef: rocPRIM passes uninitialised values between
	// lanes. noalias: other threads write through the same pointer while this one waits at a site.
	isDropped = ir.Set("addrspace noundef noalias immarg amdgpu_kernel amdgpu_gfx fastcc inreg")
	// What a function says of its effects on memory no longer holds once its intrinsics are calls.
	isKeptAttribute = ir.Set("alwaysinline cold convergent inlinehint noinline noreturn nounwind optnone strictfp")
	isKeptMetadata  = ir.Set("!dbg !tbaa !tbaa.struct !llvm.loop !prof")
	isLinkage       = ir.Set(`private internal available_externally linkonce linkonce_odr weak weak_odr common
		extern_weak hidden protected dso_local`)
)

// stripTarget removes what only an AMD GPU understands, and writes the attribute groups out.
func stripTarget(m *ir.Module) {
	strip := func(tokens ir.Tokens) ir.Tokens {
		for i, token := range tokens {
			if token == "addrspacecast" {
				tokens[i] = "bitcast"
			}
		}
		return tokens.Without(isDropped)
	}
	for name, body := range m.Types {
		m.Types[name] = strip(body)
	}
	for _, g := range m.Globals {
		g.Tokens = strip(g.Tokens)
	}
	for _, f := range m.Functions {
		f.Suffix = hostSuffix(m, f)
		f.Prefix = strip(f.Prefix)
		for i, parameter := range f.Parameters {
			f.Parameters[i] = strip(parameter)
		}
		for in := range f.Instructions() {
			if group, ok := m.Attributes[in.Tokens.Last()]; ok {
				in.Tokens = in.Tokens[:len(in.Tokens)-1]
				if group.Has("strictfp") {
					in.Tokens = append(in.Tokens, "strictfp")
				}
			}
			if in.IsDebugRecord() {
				in.Tokens = withoutDwarfAddressSpace(in.Tokens)
			}
			in.Tokens = strip(in.Tokens)
			in.KeepMetadata(isKeptMetadata)
		}
	}
	clear(m.Attributes)
}

// withoutDwarfAddressSpace removes `DW_OP_constu, N, DW_OP_swap, DW_OP_xderef`, which the host's debuggers lack.
func withoutDwarfAddressSpace(record ir.Tokens) ir.Tokens {
	expression := record.Group("!DIExpression")
	operations := expression.Split()
	last := slices.IndexFunc(operations, func(operation ir.Tokens) bool { return operation.Has("DW_OP_xderef") })
	if last < 3 {
		return record
	}
	start := slices.Index(record, "!DIExpression") + 2
	return ir.Join(record[:start], ir.List(slices.Delete(operations, last-3, last+1)), record[start+len(expression):])
}

func hostSuffix(m *ir.Module, f *ir.Function) ir.Tokens {
	suffix := slices.DeleteFunc(m.AttributesOf(f), func(token string) bool { return !isKeptAttribute(token) })
	if f.IsKernel() {
		maxThreads := "1024"
		if bounds, ok := m.Attribute(f, "amdgpu-flat-work-group-size"); ok {
			_, maxThreads, _ = strings.Cut(bounds, ",")
		}
		suffix = ir.Join(suffix,
			ir.Quote(primitive.KernelAttribute), "=", ir.Quote(ir.Unquote(f.Name)),
			ir.Quote(primitive.MaxThreadsAttribute), "=", ir.Quote(maxThreads))
	}
	if i := slices.Index(f.Suffix, "!dbg"); i >= 0 {
		suffix = append(suffix, f.Suffix[i:i+2]...)
	}
	return suffix
}

// widenAddresses deals with pointers that are made of 32-bit addresses, since the pointers that the numbers came
// from have 64 bits here. A shared one gets its high bits from the block's shared memory. A private one stops the kernel.
func widenAddresses(m *ir.Module) {
	for _, f := range m.Functions {
		f.Rewrite(func(in *ir.Instruction) []*ir.Instruction {
			if in.Op() != "inttoptr" {
				return nil
			}
			switch space := m.ResultType(in).Group("addrspace"); {
			case space.Has("5"):
				return unsupported(m, in, "a cast of an integer to a pointer to private memory")
			case !space.Has("3"):
				return nil
			}
			number := in.Tokens[1 : len(in.Tokens)-1-len(m.ResultType(in))]
			narrow := "trunc"
			if number[0] == "i32" {
				narrow = "bitcast"
			}
			base, start, address, offset := m.Temporary(), m.Temporary(), m.Temporary(), m.Temporary()
			return []*ir.Instruction{
				ir.Build(base, "= call ptr", primitive.Pointer, "(i32", abi.PointerShared, ")").At(in),
				ir.Build(start, "= ptrtoint ptr", base, "to i32"),
				ir.Build(address, "=", narrow, number, "to i32"),
				ir.Build(offset, "= sub i32", address, ",", start),
				ir.Build(in.Result, "= getelementptr i8, ptr", base, ", i32", offset),
			}
		})
	}
}

// internalize hides all but the kernels and the variables that the host can name. LLVM must keep those until
// the module's table refers to them.
func internalize(m *ir.Module) {
	m.Globals = slices.DeleteFunc(m.Globals, func(g *ir.Global) bool { return strings.HasPrefix(g.Name, "@llvm.") })
	for _, g := range m.Globals {
		switch {
		case g.Tokens[0] == "extern_weak":
			// threadIdx and its like: objects without data, whose methods need a `this`.
			g.Tokens = ir.Join("internal global", g.Type(), "zeroinitializer")
		case g.IsDeclaration() || g.Tokens[0] == "private":
		case g.Tokens.Has("externally_initialized"):
			g.Tokens = g.Tokens.Without(isLinkage)
			if i := slices.Index(g.Tokens, "constant"); i >= 0 {
				g.Tokens[i] = "global" // The host writes to __constant__ variables.
			}
		default:
			g.Tokens = ir.Join("internal", g.Tokens.Without(isLinkage))
		}
	}
	// A device function named like one of libc's would catch the calls that the code generator makes to libc.
	renamed := map[string]string{}
	for _, f := range m.Functions {
		f.Prefix = f.Prefix.Without(isLinkage)
		if f.IsDeclaration() {
			continue
		}
		if !primitive.IsKernel(m, f) {
			f.Prefix = ir.Join("internal", f.Prefix)
		}
		if ir.Unquote(f.Name)[0] != '_' {
			renamed[f.Name] = ir.Derive(f.Name, "device")
		}
	}
	m.Rename(renamed)
}
