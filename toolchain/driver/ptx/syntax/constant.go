package syntax

import (
	"cmp"
	"math"
	"strconv"
	"strings"
)

const (
	warpSize = "WARP_SZ"
	maxDepth = 200
)

func parseFloat(token string) (Float, bool) {
	if !isNumber(token) {
		return Float{}, false
	}
	switch prefix := strings.ToLower(token[:min(2, len(token))]); {
	case prefix == "0f" && len(token) == 10, prefix == "0d" && len(token) == 18:
		bits, err := strconv.ParseUint(token[2:], 16, 64)
		return Float{bits, prefix == "0f"}, err == nil
	case prefix != "0x" && strings.ContainsAny(token, ".eE"):
		value, err := strconv.ParseFloat(token, 64)
		return Float{Bits: math.Float64bits(value)}, err == nil
	}
	return Float{}, false
}

func (f Float) negated() Float {
	if f.Single {
		return Float{f.Bits ^ 1<<31, true}
	}
	return Float{Bits: f.Bits ^ 1<<63}
}

// Value returns the constant as a number.
func (f Float) Value() float64 {
	if f.Single {
		return float64(math.Float32frombits(uint32(f.Bits)))
	}
	return math.Float64frombits(f.Bits)
}

var precedence = map[string]int{
	"||": 1, "&&": 2, "|": 3, "^": 4, "&": 5, "==": 6, "!=": 6, "<": 7, ">": 7, "<=": 7, ">=": 7,
	"<<": 8, ">>": 8, "+": 9, "-": 9, "*": 10, "/": 10, "%": 10,
}

// nested keeps the recursion of hostile text off the stack's limit.
func (p *parser) nested(read func() Integer) Integer {
	if p.depth++; p.depth > maxDepth {
		p.fail("an expression is nested more than %d deep", maxDepth)
	}
	value := read()
	p.depth--
	return value
}

// expression evaluates a constant expression of integers, which has C's operators and 64 bits.
func (p *parser) expression() Integer {
	condition := p.binary(1)
	if !p.accept("?") {
		return condition
	}
	yes := p.nested(p.expression)
	p.expect(":")
	no := p.nested(p.expression)
	if condition.Bits == 0 {
		yes.Bits = no.Bits
	}
	return Integer{yes.Bits, yes.Unsigned || no.Unsigned}
}

func (p *parser) binary(lowest int) Integer {
	left := p.unary()
	for precedence[p.peek(0)] >= lowest {
		operator := p.next()
		left = p.apply(operator, left, p.binary(precedence[operator]+1))
	}
	return left
}

func (p *parser) unary() Integer {
	switch {
	case p.accept("+"):
		return p.nested(p.unary)
	case p.accept("-"):
		return p.apply("-", Integer{}, p.nested(p.unary))
	case p.accept("!"):
		return truth(p.nested(p.unary).Bits == 0)
	case p.accept("~"):
		return Integer{^p.nested(p.unary).Bits, true}
	case p.accept(warpSize):
		return Integer{Bits: 32}
	case p.accept("("):
		if cast := p.peek(0); cast == ".s64" || cast == ".u64" {
			p.next()
			p.expect(")")
			return Integer{p.nested(p.unary).Bits, cast == ".u64"}
		}
		value := p.nested(p.expression)
		p.expect(")")
		return value
	}
	digits, unsigned := strings.CutSuffix(p.peek(0), "U")
	bits, err := strconv.ParseUint(digits, 0, 64)
	if err != nil {
		p.want("an operand")
	}
	p.next()
	return Integer{bits, unsigned || bits > math.MaxInt64}
}

func truth(holds bool) Integer {
	if holds {
		return Integer{Bits: 1}
	}
	return Integer{}
}

func (p *parser) apply(operator string, left, right Integer) Integer {
	a, b, unsigned := left.Bits, right.Bits, left.Unsigned || right.Unsigned
	if b == 0 && (operator == "/" || operator == "%") {
		p.fail("a constant is divided by zero")
	}
	order := cmp.Compare(int64(a), int64(b))
	if unsigned {
		order = cmp.Compare(a, b)
	}
	switch operator {
	case "+":
		return Integer{a + b, unsigned}
	case "-":
		return Integer{a - b, unsigned}
	case "*":
		return Integer{a * b, unsigned}
	case "/":
		if unsigned {
			return Integer{a / b, true}
		}
		return Integer{Bits: uint64(int64(a) / int64(b))}
	case "%":
		return Integer{a % b, true}
	case "<<":
		return Integer{a << b, left.Unsigned}
	case ">>":
		if left.Unsigned {
			return Integer{a >> b, true}
		}
		return Integer{Bits: uint64(int64(a) >> b)}
	case "&":
		return Integer{a & b, true}
	case "|":
		return Integer{a | b, true}
	case "^":
		return Integer{a ^ b, true}
	case "&&":
		return truth(a != 0 && b != 0)
	case "||":
		return truth(a != 0 || b != 0)
	case "!=":
		return truth(order != 0)
	}
	return truth(strings.ContainsRune(operator, rune("<=>"[order+1])))
}
