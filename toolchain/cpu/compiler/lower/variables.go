package lower

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/manifest"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// Variables makes the code reach each variable through a pointer, which the runtime sets to the running device's
// copy, and lists them with the constants. It comes after LLVM has dropped the globals that nothing uses.
func Variables(m *ir.Module) ([]manifest.Variable, error) {
	globals := slices.DeleteFunc(slices.Clone(m.Globals), func(g *ir.Global) bool {
		return g.IsDeclaration() || !slices.ContainsFunc(g.Tokens, isStorageKind) || strings.HasPrefix(g.Name, "@cpu.")
	})
	h := hoister{addresses: map[string]ir.Tokens{}, prefix: "%variable."}
	invariant := m.AddNode("!{}")
	// A constant that holds a variable's address differs between devices too.
	for count := -1; count != len(h.addresses); {
		count = len(h.addresses)
		for _, g := range globals {
			if h.addresses[g.Name] == nil && (g.Tokens.Has("global") || h.mentions(g.Tokens)) {
				current := m.Define(ir.Derive(g.Name, "current"), "internal global ptr null")
				h.addresses[g.Name] = ir.Join("load ptr, ptr", current, ", !invariant.load", invariant)
			}
		}
	}
	h.rewrite(m)

	variables := make([]manifest.Variable, len(globals))
	for i, g := range globals {
		layout, err := m.LayoutOf(g.Type())
		if err != nil {
			return nil, fmt.Errorf("the variable %s: %w", g.Name, err)
		}
		variables[i] = manifest.Variable{Global: g.Name, Size: layout.Size, HoldsAddresses: h.mentions(g.Tokens)}
		if h.addresses[g.Name] != nil {
			variables[i].Current = ir.Derive(g.Name, "current")
		}
		if g.Tokens.Has("externally_initialized") {
			g.Tokens = ir.Join("internal", g.Tokens)
		}
	}
	return variables, nil
}
