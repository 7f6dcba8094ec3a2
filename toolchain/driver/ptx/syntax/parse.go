package syntax

import (
	"fmt"
	"strings"
)

// Parse reads the text of an asm statement. With an error it returns the items before it, and the opcode and
// modifiers of the instruction that has it.
func Parse(text string) (items []Item, err error) {
	p := parser{tokens: lex(text)}
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case syntaxError:
			items, err = p.items, problem
		default:
			panic(problem)
		}
	}()
	for len(p.tokens) > 0 {
		p.item()
	}
	return p.items, nil
}

type syntaxError struct{ error }

type parser struct {
	tokens []string
	items  []Item
	depth  int // Of the expression being read.
}

func (p *parser) fail(format string, arguments ...any) {
	panic(syntaxError{fmt.Errorf(format, arguments...)})
}

func (p *parser) want(what string) {
	if len(p.tokens) == 0 {
		p.fail("expected %s, but the text ends", what)
	}
	p.fail("expected %s, but found `%s`", what, p.peek(0))
}

func (p *parser) peek(ahead int) string {
	if ahead < len(p.tokens) {
		return p.tokens[ahead]
	}
	return ""
}

func (p *parser) next() string {
	token := p.tokens[0]
	p.tokens = p.tokens[1:]
	return token
}

func (p *parser) accept(token string) bool {
	found := p.peek(0) == token
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(token string) {
	if !p.accept(token) {
		p.want("`" + token + "`")
	}
}

func (p *parser) word(what string) string {
	if !isName(p.peek(0)) {
		p.want(what)
	}
	return p.next()
}

func (p *parser) item() {
	switch {
	case p.accept(";"):
	case p.accept("{"):
		p.items = append(p.items, Open{})
	case p.accept("}"):
		p.items = append(p.items, Close{})
	case isDirective(p.peek(0)):
		p.directive()
	case p.peek(1) == ":":
		p.items = append(p.items, Label(p.word("a label")))
		p.next()
	default:
		p.instruction()
	}
}

// dotted reads the parts of `.a.b .c`.
func (p *parser) dotted() []string {
	var parts []string
	for isDirective(p.peek(0)) {
		parts = append(parts, strings.Split(p.next()[1:], ".")...)
	}
	return parts
}

func (p *parser) directive() {
	switch parts := p.dotted(); parts[0] {
	case "reg":
		p.declarations(parts[1:])
	case "pragma":
		for len(p.tokens) > 0 && p.next() != ";" {
		}
	default:
		p.fail("of the directives, only .reg and .pragma are translated, and not .%s. Declare a variable in C++, "+
			"and pass its address as an operand", parts[0])
	}
}

func (p *parser) declarations(parts []string) {
	elements := 0
	if len(parts) == 2 && (parts[0] == "v2" || parts[0] == "v4") {
		elements, parts = int(parts[0][1]-'0'), parts[1:]
	}
	if len(parts) != 1 {
		p.fail(".reg takes one type, as in `.reg .b32 name;`")
	}
	for more := true; more; more = p.accept(",") {
		declaration := Declaration{Name: p.word("a register's name"), Type: parts[0], Elements: elements}
		if p.accept("<") {
			declaration.Count = p.unary().Bits
			p.expect(">")
		}
		p.items = append(p.items, declaration)
	}
	p.expect(";")
}

func (p *parser) instruction() {
	var in Instruction
	if p.accept("@") {
		guard := p.name()
		in.Guard = &guard
	}
	parts := append(strings.Split(p.word("an instruction"), "."), p.dotted()...)
	in.Opcode, in.Modifiers = parts[0], parts[1:]
	p.items = append(p.items, in)
	for more := p.peek(0) != ";"; more; more = p.accept(",") {
		in.Operands = append(in.Operands, p.operand())
	}
	p.expect(";")
	p.items[len(p.items)-1] = in
}

func (p *parser) name() Name {
	name := Name{Inverted: p.accept("!"), Negated: p.accept("-")}
	name.Text = p.word("a register")
	return name
}

func (p *parser) operand() Operand {
	switch {
	case p.accept("{"):
		var vector Vector
		for more := true; more; more = p.accept(",") {
			vector = append(vector, p.scalar())
		}
		p.expect("}")
		return vector
	case p.accept("["):
		return p.address()
	}
	operand := p.scalar()
	if first, ok := operand.(Name); ok && p.accept("|") {
		return Pair{first, p.name()}
	}
	return operand
}

func (p *parser) address() Address {
	var address Address
	if isName(p.peek(0)) {
		address.Base = p.name()
		if p.peek(0) != "]" {
			address.Offset = int64(p.expression().Bits)
		}
	} else {
		address.Base = p.expression()
	}
	p.expect("]")
	return address
}

func (p *parser) scalar() Operand {
	prefix := 0
	if p.peek(0) == "!" || p.peek(0) == "-" {
		prefix = 1
	}
	if isName(p.peek(prefix)) {
		return p.name()
	}
	float, ok := parseFloat(p.peek(prefix))
	if !ok || p.peek(0) == "!" {
		return p.expression()
	}
	if p.accept("-") {
		float = float.negated()
	}
	p.next()
	return float
}
