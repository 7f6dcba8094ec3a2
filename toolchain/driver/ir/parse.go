package ir

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Parse reads a module. It drops comments and comdats, and stops at any construct that it does not know.
func Parse(text string) (*Module, error) {
	p := parser{module: &Module{
		Types:      map[string]Tokens{},
		Attributes: map[string]Tokens{},
		Named:      map[string]string{},
		strings:    map[string]string{},
	}, size: len(text)}
	number := 0
	for line := range strings.SplitSeq(text, "\n") {
		number++
		if err := p.line(line); err != nil {
			return nil, fmt.Errorf("line %d of the IR of %s has %w, which rules_hip cannot read: %.200s", number, producer(text), err, line)
		}
	}
	if p.function != nil {
		return nil, fmt.Errorf("the LLVM IR ends inside the function %s", p.function.Name)
	}
	return p.module, nil
}

// producer names the LLVM that wrote a module, as its !llvm.ident does.
func producer(text string) string {
	if _, rest, ok := strings.Cut(text, "clang version "); ok {
		return "LLVM " + rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789."))]
	}
	return "an unknown LLVM"
}

// LLVMVersion returns the major version of the clang that wrote the module, or 0 if that is not recorded.
func (m *Module) LLVMVersion() int {
	first, _, _ := strings.Cut(strings.TrimSuffix(m.Named["!llvm.ident"], "}"), ",")
	major, _, _ := strings.Cut(producer(m.node(strings.TrimPrefix(first, "!{")).String()), ".")
	version, _ := strconv.Atoi(strings.TrimPrefix(major, "LLVM "))
	return version
}

// HasNumberedTypes reports whether the module has types without names, as ROCm 6's device libraries do.
func (m *Module) HasNumberedTypes() bool { return m.Types["%0"] != nil }

// NameTypes names the numbered types. They are spelt like numbered values, so the functions that use them must
// have had their values named.
func (m *Module) NameTypes() {
	name := func(tokens Tokens) {
		for i, token := range tokens {
			if IsNumbered(token) {
				tokens[i] = Derive(token, "type")
			}
		}
	}
	types := map[string]Tokens{}
	for key, body := range m.Types {
		definition := append(Tokens{key}, body...)
		name(definition)
		types[definition[0]] = definition[1:]
	}
	m.Types = types
	for _, g := range m.Globals {
		name(g.Tokens)
	}
	for _, f := range m.Functions {
		if !f.IsDeclaration() && IsNumbered(f.Blocks[0].Label) {
			continue
		}
		name(f.Prefix)
		for _, parameter := range f.Parameters {
			name(parameter)
		}
		for in := range f.Instructions() {
			name(in.Tokens)
		}
	}
}

type parser struct {
	module   *Module
	function *Function // The one whose body is being read.
	pending  Tokens    // The start of a switch, which spans lines.
	size     int       // Of the whole text.
}

func (p *parser) line(line string) error {
	if strings.HasPrefix(line, "!") {
		return p.metadata(strings.TrimSuffix(line, "\r"))
	}
	tokens, err := Lex(line)
	switch {
	case err != nil || len(tokens) == 0:
		return err
	case p.function != nil:
		return p.body(tokens)
	}
	return p.topLevel(tokens)
}

// maxNodeGap is how many nodes String may have left out of a module, beyond one for each byte that is left.
const maxNodeGap = 1 << 20

// Metadata is most of a module and is seldom looked at, so it stays text.
func (p *parser) metadata(line string) error {
	name, text, ok := strings.Cut(line, " = ")
	if !ok {
		return errors.New("metadata without a definition")
	}
	index, err := strconv.Atoi(name[1:])
	if err != nil {
		p.module.Named[name] = text
		return nil
	}
	if index < 0 || index > p.size+maxNodeGap {
		return errors.New("a metadata node with a number out of range")
	}
	for len(p.module.nodes) <= index {
		p.module.nodes = append(p.module.nodes, "")
	}
	p.module.nodes[index] = text
	return nil
}

func (p *parser) topLevel(tokens Tokens) error {
	m, first := p.module, tokens[0]
	if first == "define" && tokens.Last() == "{" {
		tokens = tokens[:len(tokens)-1]
	}
	if err := checkBrackets(tokens); err != nil {
		return err
	}
	switch {
	case len(tokens) < 3:
		return errors.New("an incomplete line")
	case first == "source_filename" || first == "target" || first == "module":
		m.Preamble = append(m.Preamble, tokens)
	case first[0] == '$' && tokens[2] == "comdat":
	case first[0] == '%' && tokens[2] == "type" && len(tokens) > 3:
		m.Types[first] = tokens[3:]
	case first[0] == '@' && tokens[1] == "=":
		fields := slices.DeleteFunc(tokens[2:].Split(), func(field Tokens) bool { return field.Has("comdat") })
		m.Globals = append(m.Globals, &Global{first, List(fields)})
		return m.checkType(List(fields))
	case first == "attributes" && len(tokens) > 4:
		m.Attributes[tokens[1]] = tokens[4 : len(tokens)-1]
	case first == "declare" || first == "define":
		f, err := parseHeader(tokens[1:])
		if err != nil {
			return err
		}
		m.Functions = append(m.Functions, f)
		if first == "define" {
			p.function = f
		}
		return m.checkType(f.Prefix)
	default:
		return errors.New("an unknown top-level entity")
	}
	return nil
}

func parseHeader(tokens Tokens) (*Function, error) {
	at := slices.IndexFunc(tokens, func(token string) bool { return token[0] == '@' })
	if at < 0 || at+1 == len(tokens) || tokens[at+1] != "(" || tokens.Closing(at+1) == len(tokens) {
		return nil, errors.New("a function without a name or parameters")
	}
	end := tokens.Closing(at + 1)
	parameters := tokens[at+2 : end].Split()
	if slices.ContainsFunc(parameters, func(parameter Tokens) bool { return len(parameter) == 0 }) {
		return nil, errors.New("an empty parameter")
	}
	return &Function{
		Prefix:     tokens[:at:at],
		Name:       tokens[at],
		Parameters: parameters,
		Suffix:     tokens[end+1:].Without(func(token string) bool { return token == "comdat" }),
	}, nil
}

func (p *parser) body(tokens Tokens) error {
	f := p.function
	if p.pending != nil {
		tokens, p.pending = append(p.pending, tokens...), nil
	}
	switch {
	case tokens[0] == "switch" && !tokens.Has("]"):
		p.pending = tokens
	case tokens[0] == "}":
		p.function = nil
		return checkBlocks(f)
	case len(tokens) == 1 && strings.HasSuffix(tokens[0], ":"):
		f.Blocks = append(f.Blocks, &Block{Label: "%" + strings.TrimSuffix(tokens[0], ":")})
		p.module.noteName(f.Blocks[len(f.Blocks)-1].Label)
	default:
		if f.IsDeclaration() {
			f.Blocks = []*Block{{Label: implicitLabel(f)}}
		}
		if err := checkBrackets(tokens); err != nil {
			return err
		}
		block, in := f.Blocks[len(f.Blocks)-1], newInstruction(tokens)
		block.Instructions = append(block.Instructions, in)
		p.module.noteName(in.Result)
		return p.module.checkInstruction(in)
	}
	return nil
}

// An entry block without a label takes the first number that the parameters leave.
func implicitLabel(f *Function) string {
	next := 0
	for _, parameter := range f.Parameters {
		if n, err := strconv.Atoi(strings.TrimPrefix(parameter.Last(), "%")); err == nil {
			next = n + 1
		}
	}
	return "%" + strconv.Itoa(next)
}
