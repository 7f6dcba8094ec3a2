package lower

import (
	"fmt"
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// sharedVariables are the __shared__ variables. Each block has its own, so their addresses are not constants.
type sharedVariables []*ir.Global

func takeSharedVariables(m *ir.Module) sharedVariables {
	var shared sharedVariables
	m.Globals = slices.DeleteFunc(m.Globals, func(g *ir.Global) bool {
		kind := slices.IndexFunc(g.Tokens, isStorageKind)
		if kind < 0 || !g.Tokens[:kind].Group("addrspace").Has("3") {
			return false
		}
		shared = append(shared, &ir.Global{Name: g.Name, Tokens: g.Tokens.Without(isDropped)})
		return true
	})
	return shared
}

var isStorageKind = ir.Set("global constant")

func (shared sharedVariables) lower(m *ir.Module) error {
	addresses := map[string]ir.Tokens{}
	for id, g := range shared {
		if g.IsDeclaration() {
			addresses[g.Name] = ir.Join("call ptr", primitive.Pointer, "(i32", abi.PointerDynamicShared, ")")
			continue
		}
		layout, err := m.StorageOf(g.Type(), g.Tokens)
		if err != nil {
			return fmt.Errorf("the __shared__ variable %s: %w", g.Name, err)
		}
		addresses[g.Name] = ir.Join("call ptr", primitive.Shared, "(i32", id, ", i32", layout.Size, ", i32", layout.Alignment,
			", ptr", m.CString("@cpu.shared_name", ir.Unquote(g.Name)), ")")
	}
	h := hoister{addresses: addresses, prefix: "%shared."}
	for _, g := range m.Globals {
		if h.mentions(g.Tokens) {
			return fmt.Errorf("%s is initialised with the address of a __shared__ variable, which is not a constant", g.Name)
		}
	}
	h.rewrite(m)
	return nil
}
