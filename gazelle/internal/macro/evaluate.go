package macro

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/clex"
)

// Truth is the outcome of a condition.
type Truth uint8

// The outcomes of a condition.
const (
	False Truth = iota
	True
	Unknown
)

// Condition is the expression of an #if, ready to be evaluated in many scopes.
type Condition []token

// ParseCondition splits the text of an #if into tokens.
func ParseCondition(text string) Condition { return tokenize(text) }

// Evaluate returns the truth of the condition. One that is malformed is Unknown, with an error.
func (c Condition) Evaluate(scope Scope) (Truth, error) {
	e := expander{scope: scope}
	tokens, err := e.expand(c)
	if err != nil {
		return Unknown, err
	}
	p := evaluator{tokens: tokens}
	v := p.conditional(true)
	if len(p.tokens) > 0 {
		p.fail(fmt.Errorf("%.40q was not expected", p.tokens[0].text))
	}
	if p.err != nil {
		return Unknown, p.err
	}
	return v.truth(), nil
}

// value is an intmax_t or a uintmax_t.
type value struct {
	n                 int64
	unsigned, unknown bool
}

func (v value) truth() Truth {
	switch {
	case v.unknown:
		return Unknown
	case v.n != 0:
		return True
	}
	return False
}

func valueOf(b bool) value {
	if b {
		return value{n: 1}
	}
	return value{}
}

var precedence = map[string]int{
	"||": 1, "&&": 2, "|": 3, "^": 4, "&": 5, "==": 6, "!=": 6, "<": 7, ">": 7, "<=": 7, ">=": 7,
	"<<": 8, ">>": 8, "+": 9, "-": 9, "*": 10, "/": 10, "%": 10,
}

var alternativeSpellings = map[string]string{
	"and": "&&", "or": "||", "not": "!", "not_eq": "!=", "bitand": "&", "bitor": "|", "xor": "^", "compl": "~",
}

// evaluator parses and evaluates in one pass. Its methods take live, which is false in an operand that is
// skipped, where dividing by zero is no error.
type evaluator struct {
	tokens []token
	depth  int
	err    error
}

func (p *evaluator) fail(err error) value {
	p.err, p.tokens = cmp.Or(p.err, err), nil
	return value{unknown: true}
}

// operator returns the next token if it is a punctuator.
func (p *evaluator) operator() string {
	switch {
	case len(p.tokens) == 0:
		return ""
	case p.tokens[0].kind == clex.Punctuator:
		return p.tokens[0].text
	}
	return alternativeSpellings[p.tokens[0].text]
}

func (p *evaluator) accept(operator string) bool {
	found := p.operator() == operator
	if found {
		p.tokens = p.tokens[1:]
	}
	return found
}

func (p *evaluator) conditional(live bool) value {
	condition := p.binary(1, live)
	if !p.accept("?") {
		return condition
	}
	p.depth++
	defer func() { p.depth-- }()
	yes := p.conditional(live && condition.truth() == True)
	if !p.accept(":") {
		return p.fail(errors.New("a ? has no colon"))
	}
	no := p.conditional(live && condition.truth() == False)
	result := no
	if condition.n != 0 {
		result = yes
	}
	return value{result.n, yes.unsigned || no.unsigned, result.unknown || condition.unknown}
}

func (p *evaluator) binary(lowest int, live bool) value {
	left := p.unary(live)
	for op := p.operator(); precedence[op] >= lowest; op = p.operator() {
		p.tokens = p.tokens[1:]
		if op == "&&" || op == "||" {
			left = p.logical(op, left, live)
			continue
		}
		right := p.binary(precedence[op]+1, live)
		if (op == "/" || op == "%") && right.n == 0 {
			if live && !right.unknown {
				return p.fail(errors.New("it divides by zero"))
			}
			right.n = 1
		}
		unknown := left.unknown || right.unknown
		left = apply(op, left, right)
		left.unknown = unknown
	}
	return left
}

func (p *evaluator) logical(op string, left value, live bool) value {
	decisive := valueOf(op == "||")
	right := p.binary(precedence[op]+1, live && !left.unknown && left.truth() != decisive.truth())
	if left.truth() == decisive.truth() || right.truth() == decisive.truth() {
		return decisive
	}
	return value{n: 1 - decisive.n, unknown: left.unknown || right.unknown}
}

func apply(op string, a, b value) value {
	unsigned := a.unsigned || b.unsigned
	order := cmp.Compare(a.n, b.n)
	if unsigned {
		order = cmp.Compare(uint64(a.n), uint64(b.n))
	}
	var n int64
	switch op {
	case "==", "<=", ">=", "<", ">":
		return valueOf(strings.Contains(op, [...]string{"<", "=", ">"}[order+1]))
	case "!=":
		return valueOf(order != 0)
	case "<<":
		return value{n: a.n << uint64(b.n), unsigned: a.unsigned}
	case ">>":
		if a.unsigned {
			return value{n: int64(uint64(a.n) >> uint64(b.n)), unsigned: true}
		}
		return value{n: a.n >> uint64(b.n)}
	case "/", "%":
		if n = a.n / b.n; unsigned {
			n = int64(uint64(a.n) / uint64(b.n))
		}
		if op == "%" {
			n = a.n - n*b.n
		}
	case "*":
		n = a.n * b.n
	case "+":
		n = a.n + b.n
	case "-":
		n = a.n - b.n
	case "&":
		n = a.n & b.n
	case "|":
		n = a.n | b.n
	case "^":
		n = a.n ^ b.n
	}
	return value{n: n, unsigned: unsigned}
}

func (p *evaluator) unary(live bool) value {
	if p.depth++; p.depth > maxDepth {
		return p.fail(errTooDeep)
	}
	defer func() { p.depth-- }()
	var v value
	switch {
	case p.accept("("):
		for v = p.conditional(live); p.accept(","); {
			v = p.conditional(live)
		}
		if !p.accept(")") {
			return p.fail(errors.New("a parenthesis is never closed"))
		}
	case p.accept("!"):
		v = p.unary(live)
		v.n, v.unsigned = valueOf(v.n == 0).n, false
	case p.accept("-"):
		v = p.unary(live)
		v.n = -v.n
	case p.accept("~"):
		v = p.unary(live)
		v.n = ^v.n
	case p.accept("+"):
		v = p.unary(live)
	default:
		v = p.operand()
	}
	return v
}

func (p *evaluator) operand() value {
	if len(p.tokens) == 0 {
		return p.fail(errors.New("an operand is missing"))
	}
	t := p.tokens[0]
	p.tokens = p.tokens[1:]
	switch t.kind {
	case clex.Number:
		digits := strings.TrimRight(strings.ReplaceAll(t.text, "'", ""), "uUlLzZ")
		if n, err := strconv.ParseUint(digits, 0, 64); err == nil {
			return value{n: int64(n), unsigned: n > math.MaxInt64 || strings.ContainsAny(t.text, "uU")}
		}
	case clex.Character:
		return characterValue(t.text)
	case clex.Identifier, opaque:
		// A call of something unknown is a compiler's operator, such as __has_builtin, or a system header's macro.
		if p.operator() == "(" {
			return p.skipArguments()
		}
		return value{n: valueOf(t.text == "true").n, unknown: t.kind == opaque}
	}
	return p.fail(fmt.Errorf("%.40q is not an integer", t.text))
}

func (p *evaluator) skipArguments() value {
	depth := 0
	for i, t := range p.tokens {
		if t.is("(") {
			depth++
		} else if t.is(")") {
			if depth--; depth == 0 {
				p.tokens = p.tokens[i+1:]
				return value{unknown: true}
			}
		}
	}
	return p.fail(errors.New("a parenthesis is never closed"))
}

// characterValue returns the value of a character literal, or unknown where compilers may differ on it.
func characterValue(literal string) value {
	body := literal[strings.IndexByte(literal, '\'')+1 : len(literal)-1]
	if octal, escaped := strings.CutPrefix(body, `\`); escaped {
		if n, err := strconv.ParseUint(octal, 8, 7); err == nil {
			return value{n: int64(n)}
		}
	}
	r, _, rest, err := strconv.UnquoteChar(body, '\'')
	return value{n: int64(r), unknown: err != nil || rest != "" || r > math.MaxInt8}
}
