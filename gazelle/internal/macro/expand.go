package macro

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/clex"
)

// The limits on one condition, which end macros that double at each step and the like.
const (
	maxWork  = 100_000 // Tokens produced, plus bytes pasted or quoted.
	maxDepth = 256     // Nesting of arguments, parentheses and operators.
)

var (
	errTooLong = fmt.Errorf("its macros expand to more than %d tokens", maxWork)
	errTooDeep = fmt.Errorf("it nests more than %d deep", maxDepth)
)

// ErrOpaque is the error for a header whose name is not at fault, but cannot be known.
var ErrOpaque = errors.New("the header's name depends on a macro whose value is not known")

// Macro is the definition of a macro.
type Macro struct {
	function, variadic bool
	parameters         []string
	body               []token
}

var (
	// Opaque is a macro that is defined, to something unknown.
	Opaque = &Macro{body: []token{{kind: opaque}}}
	// Uncertain is a macro that may or may not be defined.
	Uncertain = &Macro{body: []token{{kind: opaque}}}
)

// Parse returns the macro whose #define has the given text after the name.
func Parse(definition string) *Macro {
	list, body, closed := strings.Cut(definition, ")")
	if !closed || !strings.HasPrefix(list, "(") {
		return &Macro{body: tokenize(definition)}
	}
	m := &Macro{function: true, body: tokenize(body), variadic: strings.HasSuffix(strings.TrimSpace(list), "...")}
	if list = strings.TrimSpace(list[1:]); list != "" {
		for name := range strings.SplitSeq(list, ",") {
			if name = strings.Trim(name, ". \t"); name == "" {
				name = "__VA_ARGS__"
			}
			m.parameters = append(m.parameters, name)
		}
	}
	return m
}

// Scope is what a directive can see.
type Scope interface {
	// Lookup returns nil for a name that is not defined.
	Lookup(name string) *Macro
	HasInclude(header string, angled bool) bool
}

// pending is a token still to be read, or else the end of the expansion of the macro that it names.
type pending struct {
	token
	ends bool
}

type expander struct {
	scope  Scope
	active map[string]bool
	work   int
	depth  int
}

// input is a stack of tokens, with the next one last.
type input []pending

func (in *input) push(tokens []token) {
	for _, t := range slices.Backward(tokens) {
		*in = append(*in, pending{token: t})
	}
}

func (e *expander) next(in *input) (token, bool) {
	for len(*in) > 0 {
		p := (*in)[len(*in)-1]
		*in = (*in)[:len(*in)-1]
		if !p.ends {
			p.painted = p.painted || p.kind == clex.Identifier && e.active[p.text]
			return p.token, true
		}
		delete(e.active, p.text)
	}
	return token{}, false
}

// accept reads the next token if it is the given punctuator.
func (e *expander) accept(in *input, punctuation string) bool {
	t, ok := e.next(in)
	if ok && !t.is(punctuation) {
		in.push([]token{t})
	}
	return t.is(punctuation)
}

// expand replaces the macros in tokens, and the operators defined and __has_include.
func (e *expander) expand(tokens []token) ([]token, error) {
	if e.depth++; e.depth > maxDepth {
		return nil, errTooDeep
	}
	defer func() { e.depth-- }()
	in := make(input, 0, len(tokens)+4)
	in.push(tokens)
	e.work += len(tokens)
	out := make([]token, 0, len(tokens))
	for t, ok := e.next(&in); ok; t, ok = e.next(&in) {
		var err error
		switch {
		case e.work > maxWork:
			err = errTooLong
		case t.kind != clex.Identifier || t.painted:
		case t.text == "defined":
			t, err = e.defined(&in)
		case isHasInclude(t.text):
			t, err = e.hasInclude(&in)
		default:
			var replaced bool
			if replaced, err = e.replace(t, &in); replaced && err == nil {
				continue
			}
		}
		if err != nil {
			return nil, err
		}
		out = append(out, t)
	}
	return out, nil
}

func isHasInclude(name string) bool { return name == "__has_include" || name == "__has_include_next" }

func boolean(b bool) token {
	if b {
		return token{kind: clex.Number, text: "1"}
	}
	return token{kind: clex.Number, text: "0"}
}

func (e *expander) defined(in *input) (token, error) {
	parenthesized := e.accept(in, "(")
	name, _ := e.next(in)
	if name.kind != clex.Identifier || parenthesized && !e.accept(in, ")") {
		return token{}, errors.New("defined needs the name of a macro")
	}
	m := e.scope.Lookup(name.text)
	if m == Uncertain {
		return token{kind: opaque}, nil
	}
	return boolean(m != nil || isHasInclude(name.text)), nil
}

func (e *expander) hasInclude(in *input) (token, error) {
	if !e.accept(in, "(") {
		return token{}, errors.New("__has_include needs a header in parentheses")
	}
	arguments, err := e.arguments(in, 1)
	if err != nil {
		return token{}, err
	}
	header, angled, err := e.header(arguments[0])
	if err != nil {
		return token{}, err
	}
	return boolean(e.scope.HasInclude(header, angled)), nil
}

// header returns the header that tokens name, expanding them only if they are not already a name.
func (e *expander) header(tokens []token) (name string, angled bool, err error) {
	if len(tokens) > 0 && tokens[0].kind == clex.Identifier {
		if tokens, err = e.expand(tokens); err != nil {
			return "", false, err
		}
	}
	name = spell(tokens)
	if slices.ContainsFunc(tokens, func(t token) bool { return t.kind == opaque }) {
		return "", false, ErrOpaque
	}
	if last := len(name) - 1; last > 1 && (name[0] == '"' && name[last] == '"' || name[0] == '<' && name[last] == '>') {
		return name[1:last], name[0] == '<', nil
	}
	return "", false, fmt.Errorf("%.60q is not the name of a header", name)
}

// replace puts the expansion of the macro that t names in front of the input, if t invokes one.
func (e *expander) replace(t token, in *input) (bool, error) {
	m := e.scope.Lookup(t.text)
	if m == nil || m.function && !e.accept(in, "(") {
		return false, nil
	}
	var arguments [][]token
	if m.function {
		limit := -1
		if m.variadic {
			limit = len(m.parameters)
		}
		var err error
		if arguments, err = e.arguments(in, limit); err != nil {
			return false, err
		}
		if m.variadic && len(arguments) < len(m.parameters) {
			arguments = append(arguments, nil)
		}
		if len(arguments) != max(len(m.parameters), 1) {
			return false, fmt.Errorf("%s takes %d arguments, not %d", t.text, len(m.parameters), len(arguments))
		}
	}
	body, err := e.substitute(m, arguments)
	if len(body) > 0 {
		body[0].spaced = t.spaced
	}
	if e.active == nil {
		e.active = map[string]bool{}
	}
	e.active[t.text] = true
	e.work += len(body) + 1
	*in = append(*in, pending{token: t, ends: true})
	in.push(body)
	return true, err
}

// arguments reads up to the closing parenthesis. The last of limit arguments takes any further commas.
func (e *expander) arguments(in *input, limit int) ([][]token, error) {
	arguments, depth := [][]token{nil}, 0
	for t, ok := e.next(in); ok; t, ok = e.next(in) {
		switch {
		case t.is(")") && depth == 0:
			return arguments, nil
		case t.is(",") && depth == 0 && len(arguments) != limit:
			arguments = append(arguments, nil)
			continue
		case t.is("("):
			depth++
		case t.is(")"):
			depth--
		}
		arguments[len(arguments)-1] = append(arguments[len(arguments)-1], t)
	}
	return nil, errors.New("a parenthesis is never closed")
}

// substitute returns the body of m with the arguments put in, and # and ## applied.
func (e *expander) substitute(m *Macro, arguments [][]token) ([]token, error) {
	var out []token
	paste, leftEmpty := false, true
	for i := 0; i < len(m.body); i++ {
		t := m.body[i]
		operand := m.body[i : i+1]
		following := token{}
		if i+1 < len(m.body) {
			following = m.body[i+1]
		}
		if t.is("##") {
			paste = true
			continue
		} else if p := slices.Index(m.parameters, following.text); t.is("#") && p >= 0 {
			operand = []token{{kind: clex.String, text: strconv.Quote(spell(arguments[p]))}}
			e.work += len(operand[0].text)
			i++
		} else if p := slices.Index(m.parameters, t.text); p >= 0 {
			if operand = arguments[p]; !paste && !following.is("##") {
				var err error
				if operand, err = e.expand(operand); err != nil {
					return nil, err
				}
			}
		}
		start := len(out)
		if paste && !leftEmpty && len(operand) > 0 {
			joined := out[start-1].text + operand[0].text
			e.work += len(joined)
			out = append(append(out[:start-1], tokenize(joined)...), operand[1:]...)
		} else if out = append(out, operand...); len(operand) > 0 {
			out[start].spaced = t.spaced
		}
		leftEmpty = len(out) == 0 || len(operand) == 0 && (leftEmpty || !paste)
		paste = false
		if e.work+len(out) > maxWork {
			return nil, errTooLong
		}
	}
	return out, nil
}

// Header returns the header that the operand of an #include names once its macros are expanded.
func Header(operand string, scope Scope) (name string, angled bool, err error) {
	e := expander{scope: scope}
	return e.header(tokenize(operand))
}

// Expand returns code with its macros expanded.
func Expand(code string, scope Scope) (string, error) {
	e := expander{scope: scope}
	tokens, err := e.expand(tokenize(code))
	return spell(tokens), err
}
