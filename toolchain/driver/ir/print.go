package ir

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// String writes the module, with only those metadata nodes that something refers to.
func (m *Module) String() string {
	var text strings.Builder
	for _, line := range m.Preamble {
		fmt.Fprintln(&text, line)
	}
	for _, name := range slices.Sorted(maps.Keys(m.Types)) {
		fmt.Fprintln(&text, name, "= type", m.Types[name])
	}
	for _, g := range m.Globals {
		fmt.Fprintln(&text, g.Name, "=", g.Tokens)
	}
	for _, f := range m.Functions {
		f.write(&text)
	}
	for _, name := range slices.Sorted(maps.Keys(m.Attributes)) {
		fmt.Fprintln(&text, "attributes", name, "= {", m.Attributes[name], "}")
	}
	for _, name := range slices.Sorted(maps.Keys(m.Named)) {
		fmt.Fprintln(&text, name, "=", m.Named[name])
	}
	for index, live := range m.liveNodes(text.String()) {
		if live {
			fmt.Fprintf(&text, "!%d = %s\n", index, m.nodes[index])
		}
	}
	return text.String()
}

func (f *Function) write(text *strings.Builder) {
	header := Join(f.Prefix, Tokens{f.Name, "("}, List(f.Parameters), Tokens{")"}, f.Suffix)
	if f.IsDeclaration() {
		fmt.Fprintln(text, "declare", header)
		return
	}
	fmt.Fprintln(text, "define", header, "{")
	for _, block := range f.Blocks {
		text.WriteString(block.Label[1:])
		text.WriteString(":\n")
		for _, in := range block.Instructions {
			text.WriteString("  ")
			in.write(text)
			text.WriteByte('\n')
		}
	}
	text.WriteString("}\n")
}

// liveNodes follows each !N in the text. One inside a string only keeps a node that could have gone.
func (m *Module) liveNodes(root string) []bool {
	live := make([]bool, len(m.nodes))
	for work := []string{root}; len(work) > 0; {
		text := work[len(work)-1]
		work = work[:len(work)-1]
		for part := range strings.SplitSeq(text, "!") {
			digits := part[:len(part)-len(strings.TrimLeft(part, "0123456789"))]
			if digits == "" {
				continue
			}
			if index, err := strconv.Atoi(digits); err == nil && index < len(live) && !live[index] && m.nodes[index] != "" {
				live[index] = true
				work = append(work, m.nodes[index])
			}
		}
	}
	return live
}
