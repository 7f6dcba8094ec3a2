package ir

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Parse reads a module. It drops comments and comdats.
func Parse(text string) (*Module, error) {
	p := parser{module: &Module{
		Types:      map[string]Tokens{},
		Attributes: map[string]Tokens{},
		Named:      map[string]string{},
		strings:    map[string]string{},
	}}
	number := 0
	for line := range strings.SplitSeq(text, "\n") {
		number++
		if err := p.line(line); err != nil {
			return nil, fmt.Errorf("line %d of the LLVM IR: %w: %.200s", number, err, line)
		}
	}
	if p.function != nil {
		return nil, fmt.Errorf("the LLVM IR ends inside the function %s", p.function.Name)
	}
	if HasNumberedTypes(text) {
		p.module.nameTypes()
	}
	return p.module, nil
}

// HasNumberedTypes reports whether a module has types without names, as ROCm 6's device libraries do. They are
// spelt like numbered values, so the functions that use them must have their values named before Parse.
func HasNumberedTypes(text string) bool { return strings.Contains(text, "\n%0 = type ") }

func (m *Module) nameTypes() {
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
}

func (p *parser) line(line string) error {
	if strings.HasPrefix(line, "!") {
		return p.metadata(line)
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
	for len(p.module.nodes) <= index {
		p.module.nodes = append(p.module.nodes, "")
	}
	p.module.nodes[index] = text
	return nil
}

func (p *parser) topLevel(tokens Tokens) error {
	m, first := p.module, tokens[0]
	switch {
	case len(tokens) < 3:
		return errors.New("incomplete line")
	case first == "source_filename" || first == "target" || first == "module":
		m.Preamble = append(m.Preamble, tokens)
	case first[0] == '$':
	case first[0] == '%':
		m.Types[first] = tokens[3:]
	case first[0] == '@':
		fields := slices.DeleteFunc(tokens[2:].Split(), func(field Tokens) bool { return field.Has("comdat") })
		m.Globals = append(m.Globals, &Global{first, List(fields)})
	case first == "attributes" && len(tokens) > 4:
		m.Attributes[tokens[1]] = tokens[4 : len(tokens)-1]
	case first == "declare" || first == "define" && tokens.Last() == "{":
		if first == "define" {
			tokens = tokens[:len(tokens)-1]
		}
		f, err := parseHeader(tokens[1:])
		if err != nil {
			return err
		}
		m.Functions = append(m.Functions, f)
		if first == "define" {
			p.function = f
		}
	default:
		return errors.New("unknown top-level entity")
	}
	return nil
}

func parseHeader(tokens Tokens) (*Function, error) {
	at := slices.IndexFunc(tokens, func(token string) bool { return token[0] == '@' })
	if at < 0 || at+1 == len(tokens) || tokens.Closing(at+1) == len(tokens) {
		return nil, errors.New("a function without a name or parameters")
	}
	end := tokens.Closing(at + 1)
	return &Function{
		Prefix:     tokens[:at:at],
		Name:       tokens[at],
		Parameters: tokens[at+2 : end].Split(),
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
		if f.IsDeclaration() || slices.ContainsFunc(f.Blocks, func(b *Block) bool { return len(b.Instructions) == 0 }) {
			return fmt.Errorf("%s has an empty block", f.Name)
		}
	case len(tokens) == 1 && strings.HasSuffix(tokens[0], ":"):
		f.Blocks = append(f.Blocks, &Block{Label: "%" + strings.TrimSuffix(tokens[0], ":")})
	default:
		if f.IsDeclaration() {
			f.Blocks = []*Block{{Label: implicitLabel(f)}}
		}
		block := f.Blocks[len(f.Blocks)-1]
		block.Instructions = append(block.Instructions, newInstruction(tokens))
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
