package ir

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// A Module is one file of IR.
type Module struct {
	Preamble    []Tokens          // source_filename, target and module asm lines.
	Types       map[string]Tokens // The bodies of the named types.
	Globals     []*Global
	Functions   []*Function
	Attributes  map[string]Tokens // The groups, by #N.
	Named       map[string]string // The text of the named metadata, such as !llvm.dbg.cu.
	nodes       []string          // The text of each numbered metadata node.
	strings     map[string]string
	temporaries int
}

// A Global is a variable, a constant or an alias: `Name = Tokens`.
type Global struct {
	Name   string
	Tokens Tokens
}

// Type returns the type of the global's contents.
func (g *Global) Type() Tokens { return g.Tokens.Type() }

// IsDeclaration reports whether the global is defined elsewhere.
func (g *Global) IsDeclaration() bool {
	return g.Tokens[0] == "external" || g.Tokens[0] == "extern_weak"
}

// A Function is `define Prefix Name(Parameters) Suffix { Blocks }`, or a declaration if it has no blocks.
type Function struct {
	Prefix     Tokens // Linkage, calling convention and return type.
	Name       string
	Parameters []Tokens
	Suffix     Tokens // Attributes and metadata.
	Blocks     []*Block
}

// A Block is a basic block. Its label is spelt as its users spell it, with the %.
type Block struct {
	Label        string
	Instructions []*Instruction
}

// NewFunction makes a function without a body of what follows `define` or `declare`.
func NewFunction(header ...any) *Function {
	f, err := parseHeader(Join(header...))
	if err != nil {
		panic(err)
	}
	return f
}

// IsDeclaration reports whether the function has no body.
func (f *Function) IsDeclaration() bool { return len(f.Blocks) == 0 }

// IsKernel reports whether the function is a kernel for an AMD GPU that this module defines.
func (f *Function) IsKernel() bool { return f.Prefix.Has("amdgpu_kernel") && !f.IsDeclaration() }

var isDiscardable = Set("private internal available_externally linkonce linkonce_odr")

// IsDiscardable reports whether no other module relies on this one for the function's body.
func (f *Function) IsDiscardable() bool { return slices.ContainsFunc(f.Prefix, isDiscardable) }

// Instructions yields every instruction.
func (f *Function) Instructions() iter.Seq[*Instruction] {
	return func(yield func(*Instruction) bool) {
		for _, block := range f.Blocks {
			for _, in := range block.Instructions {
				if !yield(in) {
					return
				}
			}
		}
	}
}

// Contains reports whether any instruction matches.
func (f *Function) Contains(match func(*Instruction) bool) bool {
	return slices.ContainsFunc(f.Blocks, func(b *Block) bool { return slices.ContainsFunc(b.Instructions, match) })
}

// Rewrite puts what edit returns in place of each instruction. A nil result keeps it; an empty one removes it.
func (f *Function) Rewrite(edit func(*Instruction) []*Instruction) {
	for _, block := range f.Blocks {
		edited := make([]*Instruction, 0, len(block.Instructions))
		for _, in := range block.Instructions {
			if replacement := edit(in); replacement != nil {
				edited = append(edited, replacement...)
			} else {
				edited = append(edited, in)
			}
		}
		block.Instructions = edited
	}
}

// Signature returns the function's type, without attributes.
func (f *Function) Signature() string {
	types := make([]Tokens, len(f.Parameters))
	for i, parameter := range f.Parameters {
		types[i] = parameter.Type()
	}
	return Join(f.Prefix.Type(), "(", List(types), ")").String()
}

// Add appends an instruction made of what Join takes.
func (b *Block) Add(parts ...any) { b.Instructions = append(b.Instructions, Build(parts...)) }

// Phis returns the phis with which the block starts.
func (b *Block) Phis() []*Instruction {
	return b.Instructions[:slices.IndexFunc(b.Instructions, func(in *Instruction) bool { return in.Op() != "phi" })]
}

// Terminator returns the last instruction.
func (b *Block) Terminator() *Instruction { return b.Instructions[len(b.Instructions)-1] }

// Successors returns the labels to which the block can branch, each once.
func (b *Block) Successors() []string {
	var labels []string
	tokens := b.Terminator().Tokens
	for i, token := range tokens {
		if token == "label" && !slices.Contains(labels, tokens[i+1]) {
			labels = append(labels, tokens[i+1])
		}
	}
	return labels
}

// AttributesOf returns a function's suffix with its attribute group written out.
func (m *Module) AttributesOf(f *Function) Tokens {
	var all Tokens
	for _, token := range f.Suffix {
		if group, ok := m.Attributes[token]; ok {
			all = append(all, group...)
		} else {
			all = append(all, token)
		}
	}
	return all
}

// Attribute returns the value of a function's attribute "key"="value".
func (m *Module) Attribute(f *Function, key string) (string, bool) {
	all := m.AttributesOf(f)
	if i := slices.Index(all, Quote(key)); i >= 0 && i+2 < len(all) && all[i+1] == "=" {
		return Unquote(all[i+2]), true
	}
	return "", false
}

// Declare adds a declaration, unless the module has a function of that name.
func (m *Module) Declare(header ...any) {
	f := NewFunction(header...)
	if !slices.ContainsFunc(m.Functions, func(other *Function) bool { return other.Name == f.Name }) {
		m.Functions = append(m.Functions, f)
	}
}

// Define adds a global made of what Join takes, and returns its name.
func (m *Module) Define(name string, parts ...any) string {
	m.Globals = append(m.Globals, &Global{name, Join(parts...)})
	return name
}

// CString returns a constant that holds the text and a closing NUL. Its name starts with `prefix`.
func (m *Module) CString(prefix, text string) string {
	name, ok := m.strings[text]
	if !ok {
		name = m.Define(prefix+"."+strconv.Itoa(len(m.strings)),
			"private unnamed_addr constant [", len(text)+1, "x i8 ]", "c"+Quote(text+"\x00"))
		m.strings[text] = name
	}
	return name
}

// Temporary returns a name for a local value or a block that the module does not have yet.
func (m *Module) Temporary() string {
	m.temporaries++
	return temporaryPrefix + strconv.Itoa(m.temporaries)
}

const temporaryPrefix = "%cpu."

// noteName keeps Temporary clear of a name that an earlier stage made.
func (m *Module) noteName(name string) {
	if digits, ok := strings.CutPrefix(name, temporaryPrefix); ok {
		n, _ := strconv.Atoi(digits)
		m.temporaries = max(m.temporaries, n)
	}
}

// Text returns the contents of a global that is a C string.
func (m *Module) Text(name string) string {
	for _, g := range m.Globals {
		if g.Name != name {
			continue
		}
		if i := slices.IndexFunc(g.Tokens, func(t string) bool { return strings.HasPrefix(t, `c"`) }); i >= 0 {
			return strings.TrimSuffix(Unquote(g.Tokens[i]), "\x00")
		}
	}
	return ""
}

// AddNode adds a metadata node, and returns its name.
func (m *Module) AddNode(text string) string {
	m.nodes = append(m.nodes, text)
	return fmt.Sprintf("!%d", len(m.nodes)-1)
}

// AddLoopNode adds the node for a loop's !llvm.loop, which refers to itself and then to its hints.
func (m *Module) AddLoopNode(hints ...string) string {
	return m.AddNode(fmt.Sprintf("distinct !{!%d, %s}", len(m.nodes), strings.Join(hints, ", ")))
}

// Rename changes the names of globals and functions, wherever they are defined or used.
func (m *Module) Rename(names map[string]string) {
	rename := func(token *string) {
		if (*token)[0] == '@' {
			if name, ok := names[*token]; ok {
				*token = name
			}
		}
	}
	for _, g := range m.Globals {
		rename(&g.Name)
		for i := range g.Tokens {
			rename(&g.Tokens[i])
		}
	}
	for _, f := range m.Functions {
		rename(&f.Name)
		for in := range f.Instructions() {
			for i := range in.Tokens {
				rename(&in.Tokens[i])
			}
		}
	}
}
