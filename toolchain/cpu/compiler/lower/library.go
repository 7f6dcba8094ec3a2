package lower

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// defineConstants gives values to what the device library only declares.
func defineConstants(m *ir.Module, options Options) {
	flushes := 0
	if options.Processor == "gfx90a" {
		flushes = 1
	}
	m.Define("@cpu.wave_size", "internal constant i32", options.WaveSize)
	m.Define("@cpu.flushes_factors", "internal constant i8", flushes)
}

// link puts the device library's functions in place of the intrinsics and the SDK's functions that they are
// named after, and stops a kernel at any GPU intrinsic that is left.
func link(m, library *ir.Module, options Options) {
	isolate(library, m)
	offered := map[string]*ir.Function{}
	for _, f := range library.Functions {
		offered[f.Name] = f
	}
	replaced := map[string]string{}
	m.Functions = slices.DeleteFunc(m.Functions, func(f *ir.Function) bool {
		substitute := offered[substituteName(f.Name)]
		if substitute != nil && substitute.Signature() == f.Signature() {
			replaced[f.Name] = substitute.Name
			return true
		}
		return isForeignIntrinsic(f.Name)
	})
	m.Rename(replaced)
	for _, f := range m.Functions {
		f.Rewrite(func(in *ir.Instruction) []*ir.Instruction {
			if callee := in.Callee(); isForeignIntrinsic(callee) {
				return unsupported(m, in, "the intrinsic "+callee[1:])
			}
			return nil
		})
	}

	for _, name := range slices.Sorted(maps.Keys(primitive.Declarations)) {
		m.Declare(primitive.Declarations[name])
	}
	defineConstants(m, options)
	m.Globals = append(m.Globals, slices.DeleteFunc(library.Globals, func(g *ir.Global) bool {
		return g.IsDeclaration() && strings.HasPrefix(g.Name, "@cpu.")
	})...)
	present := map[string]bool{}
	for _, f := range m.Functions {
		present[f.Name] = true
	}
	for _, f := range library.Functions {
		if !present[f.Name] {
			m.Functions = append(m.Functions, f)
		}
	}
}

var pointerSuffix = regexp.MustCompile(`\.p\d+\b`)

// substituteName maps @llvm.amdgcn.is.shared to @cpu_llvm_amdgcn_is_shared. Address spaces play no part.
func substituteName(name string) string {
	if !strings.HasPrefix(name, "@llvm.") && !strings.HasPrefix(name, "@__") {
		return ""
	}
	return "@cpu_" + strings.ReplaceAll(pointerSuffix.ReplaceAllString(strings.TrimLeft(name, "@_"), ""), ".", "_")
}

func isForeignIntrinsic(name string) bool {
	return slices.ContainsFunc(foreignIntrinsics, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// Registers are the GPU's, and so is the layout of a va_list.
var foreignIntrinsics = []string{"@llvm.amdgcn.", "@llvm.r600.", "@llvm.read_register.", "@llvm.write_register.", "@llvm.va_start"}

// isolate prepares the library for life inside m, whose names and metadata numbers it must not clash with.
func isolate(library, m *ir.Module) {
	renamed := map[string]string{}
	for _, g := range library.Globals {
		if !g.IsDeclaration() {
			renamed[g.Name] = ir.Derive(g.Name, "library")
			g.Tokens = ir.Join("private", g.Tokens.Without(isLinkage))
		}
	}
	for _, f := range library.Functions {
		f.Prefix = f.Prefix.Without(isLinkage)
		if f.IsDeclaration() {
			continue
		}
		if !strings.HasPrefix(f.Name, "@cpu_") {
			renamed[f.Name] = ir.Derive(f.Name, "library")
		}
		f.Prefix = ir.Join("internal", f.Prefix)
		if !f.Suffix.Has("noinline") {
			addAttribute(f, "alwaysinline")
		}
		for in := range f.Instructions() {
			in.Metadata = nil
		}
	}
	library.Rename(renamed)
	// Its types are in a namespace of ours, which keeps their names apart.
	for name, body := range library.Types {
		m.Types[name] = body
	}
}
