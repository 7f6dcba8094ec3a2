package ir

import (
	"slices"
	"strconv"
)

// A Location is a line of a source file.
type Location struct {
	File string
	Line int
}

func (l Location) String() string { return l.File + ":" + strconv.Itoa(l.Line) }

// HasLocations reports whether the module has debug information.
func (m *Module) HasLocations() bool { return m.Named["!llvm.dbg.cu"] != "" }

// Locations returns where an instruction comes from: its own line, then the call of each function that it
// was inlined through. It is empty without debug information.
func (m *Module) Locations(in *Instruction) []Location {
	var all []Location
	for node := m.node(in.Attached("!dbg")); node != nil; node = m.node(field(node, "inlinedAt:")) {
		line, _ := node.Number("line:")
		name := field(m.node(field(m.node(field(node, "scope:")), "file:")), "filename:")
		if name != "" && line > 0 {
			all = append(all, Location{Unquote(name), line})
		}
	}
	return all
}

func (m *Module) node(name string) Tokens {
	if name == "" {
		return nil
	}
	index, err := strconv.Atoi(name[1:])
	if err != nil || index >= len(m.nodes) {
		return nil
	}
	tokens, _ := Lex(m.nodes[index])
	return tokens
}

func field(node Tokens, key string) string {
	if i := slices.Index(node, key); i >= 0 {
		return node[i+1]
	}
	return ""
}
