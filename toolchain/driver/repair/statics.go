package repair

import (
	"regexp"
	"slices"
	"strconv"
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

var fileStatic = regexp.MustCompile(`^@_ZL(\d+)(\w+)$`)

// ExportStatics lets a program find a module's static variables of file scope by their plain names, as it can in PTX.
func ExportStatics(m *ir.Module, target pass.Target) []pass.Finding {
	if !target.Module {
		return nil
	}
	names := map[string]string{}
	for _, g := range m.Globals {
		name := fileStatic.FindStringSubmatch(g.Name)
		space := g.Tokens.Group("addrspace").String()
		if name == nil || name[1] != strconv.Itoa(len(name[2])) || g.Tokens[0] != "internal" || space != "1" && space != "4" {
			continue
		}
		names[g.Name], g.Tokens[0] = "@"+name[2], "protected"
		if !g.Tokens.Has("externally_initialized") {
			g.Tokens = slices.Insert(g.Tokens, slices.IndexFunc(g.Tokens, ir.Set("global constant")), "externally_initialized")
		}
	}
	m.Rename(names)
	return nil
}
