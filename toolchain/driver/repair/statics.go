package repair

import (
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
)

// JoinStatics gives each static variable of relocatable code one name. Clang renames such a variable when it comes to
// host code that uses it, and leaves the code before that with the old name, which nothing defines.
func JoinStatics(m *ir.Module, _ pass.Target) []pass.Finding {
	renamed := map[string]string{}
	for _, g := range m.Globals {
		if old, unit, found := strings.Cut(g.Name, ".static."); found && !strings.Contains(unit, ".") {
			renamed[old] = g.Name
		}
	}
	if len(renamed) > 0 {
		m.Globals = slices.DeleteFunc(m.Globals, func(g *ir.Global) bool { return renamed[g.Name] != "" })
		m.Rename(renamed)
	}
	return nil
}
