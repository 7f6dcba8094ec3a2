package instrument

import (
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir/flow"
)

// uses says how a function's values are used.
type uses struct {
	any, notCopied map[string]bool
	// guesses are the plain loads that an atomic operation on the same address follows, as in the loops around
	// atomicCAS. A stale value does them no harm.
	guesses map[*ir.Instruction]bool
}

func usesOf(f *ir.Function) uses {
	u := uses{map[string]bool{}, map[string]bool{}, map[*ir.Instruction]bool{}}
	loads := map[string][]*ir.Instruction{}
	for _, block := range flow.Blocks(flow.New(f).Nodes) {
		for _, in := range block.Instructions {
			for _, token := range in.Tokens {
				u.any[token] = true
				u.notCopied[token] = u.notCopied[token] || in.Op() != "store" || token != in.Operands()[0].Last()
			}
			switch in.Op() {
			case "load":
				address := touchesOf(in)[0].address.String()
				loads[address] = append(loads[address], in)
			case "atomicrmw", "cmpxchg":
				for _, load := range loads[touchesOf(in)[0].address.String()] {
					u.guesses[load] = true
				}
			}
		}
	}
	return u
}

func (c *checker) checkAccesses(f *ir.Function) {
	u, barriers := usesOf(f), optionalBarriers(f)
	f.Rewrite(func(in *ir.Instruction) []*ir.Instruction {
		if in.Op() == "fence" {
			return []*ir.Instruction{ir.Build("call void", abi.CheckFence.Name, "()").At(in), in}
		}
		var code []*ir.Instruction
		for _, t := range touchesOf(in) {
			root, varies := c.root(t.address)
			size := t.size(c.m)
			if extent, isOwn := c.ownMemory(f, root); isOwn {
				if extent > 0 && (varies || !ir.IsNumber(size)) {
					code = append(code, c.call("", abi.CheckLocal, in, abi.Access{Kind: t.kind}, "ptr", t.address, ", i64", size, ", ptr", root, ", i64", extent)...)
				}
				continue
			}
			access := c.describe(in, t, u)
			if barrier := barriers[in]; barrier != nil && t.kind != abi.AccessKindRead {
				place, _ := c.folders.Place(c.m, barrier)
				access.OptionalBarrier = abi.Address(c.m.CString("@cpu.text", place))
			}
			switch isWord := size == "4" && t.alignment >= 4 && access.OptionalBarrier == ""; {
			case isWord && access.Kind == abi.AccessKindRead:
				code = append(code, c.call("", abi.CheckRead, in, access, "ptr", t.address)...)
			case isWord && access.Kind == abi.AccessKindWrite:
				code = append(code, c.call("", abi.CheckWrite, in, access, "ptr", t.address)...)
			default:
				code = append(code, c.call("", abi.CheckAccess, in, access, "ptr", t.address, ", i64", size)...)
			}
			defer forgetAlignment(in)
		}
		if code == nil {
			return nil
		}
		return append(code, in)
	})
}

// forgetAlignment lets a kernel go on after a misaligned access has been reported.
func forgetAlignment(in *ir.Instruction) {
	if in.Op() == "atomicrmw" || in.Op() == "cmpxchg" || in.Tokens.Has("atomic") {
		return
	}
	for i, token := range in.Tokens {
		if token == "align" {
			in.Tokens[i+1] = "1"
		}
	}
}

// ownMemory reports whether a pointer is to memory that no other thread writes. Its extent is 0 if that is unknown.
func (c *checker) ownMemory(f *ir.Function, root string) (extent int, isOwn bool) {
	var typ ir.Tokens
	parameter := slices.IndexFunc(f.Parameters, func(p ir.Tokens) bool { return p.Last() == root })
	switch in := c.definitions[root]; {
	case c.constants[root] != nil:
		typ = c.constants[root].Type()
	case parameter >= 0 && f.Parameters[parameter].Has("byref"):
		typ = f.Parameters[parameter].Group("byref")
	case c.is(root, "alloca"):
		typ = fixedType(in)
	default:
		return 0, in != nil && in.Callee() == primitive.Pointer && slices.Contains([]int{abi.PointerBlock, abi.PointerMatrices}, primitive.Constant(in, 0))
	}
	layout, _ := c.m.LayoutOf(typ)
	return layout.Size, true
}

// fixedType returns what an alloca holds, or nil if it has a count.
func fixedType(alloca *ir.Instruction) ir.Tokens {
	operands := alloca.Operands()
	if len(operands) > 1 && operands[1][0] != "align" {
		return nil
	}
	return operands[0].Type()
}

func (c *checker) describe(in *ir.Instruction, t touch, u uses) abi.Access {
	access := abi.Access{Kind: t.kind, Alignment: uint16(min(t.alignment, primitive.WidestAccess))}
	isGuess := t.kind == abi.AccessKindRead && u.guesses[in]
	if isGuess {
		access.Kind = abi.AccessKindStrongRead
	}
	releases := slices.ContainsFunc(in.Tokens, isReleasing)
	for trait, has := range map[uint8]bool{
		abi.TraitVolatile:     in.Tokens.Has("volatile") && (in.Op() == "load" || in.Op() == "store") && !in.Tokens.Has("atomic"),
		abi.TraitAcquires:     primitive.MayPoll(in) && u.any[in.Result],
		abi.TraitReleases:     releases && in.Op() != "load",
		abi.TraitMayBePadding: t.kind == abi.AccessKindRead && c.mayBePadding(in, u),
		abi.TraitInLibrary:    c.inPrimitives(in),
	} {
		if has {
			access.Traits |= trait
		}
	}
	return access
}

var isReleasing = ir.Set("release acq_rel seq_cst")

// mayBePadding recognises what is left of a structure's copy once LLVM has split it by its fields. A part that is no
// field has no type.
func (c *checker) mayBePadding(in *ir.Instruction, u uses) bool {
	if in.Op() == "load" {
		return !u.notCopied[in.Result] && in.Attached("!tbaa") == ""
	}
	target, _ := c.root(touchesOf(in)[1].address)
	return c.is(target, "alloca") && strings.HasSuffix(fixedType(c.definitions[target]).String(), "x i8 ]")
}
