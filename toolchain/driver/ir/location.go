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

// InlinedAt returns a function that moves the location of a callee's instruction under a call. That reports false
// for a debug record which cannot be kept.
func (m *Module) InlinedAt(call *Instruction) func(*Instruction) bool {
	site, moved := call.Attached("!dbg"), map[string]string{}
	var move func(location string) string
	move = func(location string) string {
		if location == "" {
			return site
		}
		if moved[location] == "" {
			node := m.node(location)
			text := "!DILocation(line: " + field(node, "line:") + ", scope: " + field(node, "scope:") + ", inlinedAt: " + move(field(node, "inlinedAt:")) + ")"
			moved[location] = m.AddNode("distinct " + text)
		}
		return moved[location]
	}
	return func(in *Instruction) bool {
		own := in.Attached("!dbg")
		// A loop's node holds locations too.
		in.KeepMetadata(func(kind string) bool { return kind != "!dbg" && (kind != "!llvm.loop" || !m.HasLocations()) })
		switch last := len(in.Tokens) - 2; {
		case site == "":
			return !in.IsDebugRecord()
		case in.IsDebugRecord():
			in.Tokens[last] = move(in.Tokens[last])
		default:
			in.Attach("!dbg", move(own))
		}
		return true
	}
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
