// Package ir reads, edits and writes the text form of LLVM IR, as LLVM 19 and later print it.
//
// It understands the structure of a module (globals, functions, blocks, instructions, operands, types) and
// stops at any that it does not know. Flags, attributes and metadata stay tokens, and pass through unchanged.
package ir

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Tokens is a run of tokens. Each keeps its sigil and its quotes, so no string or quoted name can be taken
// for a keyword.
type Tokens []string

const punctuation = "()[]{}<>,=*|"

var endsWord = func() (set [256]bool) {
	for _, c := range []byte(punctuation + " \t\r;") {
		set[c] = true
	}
	return set
}()

// Lex splits one line into tokens and drops its comment.
func Lex(line string) (Tokens, error) {
	tokens := make(Tokens, 0, len(line)/4)
	for i := 0; i < len(line) && line[i] != ';'; {
		start := i
		if endsWord[line[i]] {
			i++
			if line[start] > ' ' {
				tokens = append(tokens, line[start:i])
			}
			continue
		}
		for ; i < len(line) && !endsWord[line[i]]; i++ {
			if line[i] == '"' {
				length := strings.IndexByte(line[i+1:], '"')
				if length < 0 {
					return nil, errors.New("an unterminated string")
				}
				i += length + 1
			}
		}
		tokens = append(tokens, line[start:i])
	}
	return tokens, nil
}

// Join makes tokens of IR text, numbers, types and other tokens.
func Join(parts ...any) Tokens {
	var tokens Tokens
	for _, part := range parts {
		if more, ok := part.(Tokens); ok {
			tokens = append(tokens, more...)
			continue
		}
		more, err := Lex(fmt.Sprint(part))
		if err != nil {
			panic(fmt.Sprintf("ir.Join(%q): %v", part, err))
		}
		tokens = append(tokens, more...)
	}
	return tokens
}

func (t Tokens) String() string {
	var text strings.Builder
	t.write(&text)
	return text.String()
}

func (t Tokens) write(text *strings.Builder) {
	for i, token := range t {
		if i > 0 && t[i-1] != "(" && token != "," && token != ")" && token != "(" {
			text.WriteByte(' ')
		}
		text.WriteString(token)
	}
}

func nesting(token string) int {
	switch token {
	case "(", "[", "{", "<":
		return 1
	case ")", "]", "}", ">":
		return -1
	}
	return 0
}

// Closing returns the index of the bracket that closes the one at open, or len(t) if none does.
func (t Tokens) Closing(open int) int {
	depth := 0
	for i := open; i < len(t); i++ {
		if depth += nesting(t[i]); depth == 0 {
			return i
		}
	}
	return len(t)
}

// Split cuts at the commas outside all brackets.
func (t Tokens) Split() []Tokens {
	var fields []Tokens
	start, depth := 0, 0
	for i, token := range t {
		if depth += nesting(token); depth == 0 && token == "," {
			fields = append(fields, t[start:i:i])
			start = i + 1
		}
	}
	if start < len(t) {
		fields = append(fields, t[start:len(t):len(t)])
	}
	return fields
}

// List is the inverse of Split.
func List(fields []Tokens) Tokens {
	var tokens Tokens
	for i, field := range fields {
		if i > 0 {
			tokens = append(tokens, ",")
		}
		tokens = append(tokens, field...)
	}
	return tokens
}

// Has reports whether the token is present.
func (t Tokens) Has(token string) bool { return slices.Contains(t, token) }

// Last returns the last token, which is the value of an operand such as `i32 noundef %x`.
func (t Tokens) Last() string { return t[len(t)-1] }

// Group returns what stands in the parentheses of the first `keyword(...)`, or nil.
func (t Tokens) Group(keyword string) Tokens {
	if i := slices.Index(t, keyword); i >= 0 && i+1 < len(t) && t[i+1] == "(" {
		return t[i+2 : t.Closing(i+1)]
	}
	return nil
}

// Number returns the integer after the first `keyword`, as in `align 8`.
func (t Tokens) Number(keyword string) (int, bool) {
	if i := slices.Index(t, keyword); i >= 0 && i+1 < len(t) {
		n, err := strconv.Atoi(t[i+1])
		return n, err == nil
	}
	return 0, false
}

// Without removes, in place, each token for which drop is true, with its parenthesised arguments.
func (t Tokens) Without(drop func(token string) bool) Tokens {
	kept := t[:0]
	for i := 0; i < len(t); i++ {
		switch {
		case !drop(t[i]):
			kept = append(kept, t[i])
		case i+1 < len(t) && t[i+1] == "(":
			i = t.Closing(i + 1)
			if len(kept) > 0 && kept.Last() == "," && (i+1 == len(t) || t[i+1] == ",") {
				kept = kept[:len(kept)-1]
			}
		}
	}
	return kept
}

// Set returns the membership test of a list of words that are separated by spaces.
func Set(words string) func(string) bool {
	set := map[string]bool{}
	for _, word := range strings.Fields(words) {
		set[word] = true
	}
	return func(word string) bool { return set[word] }
}

// Quote writes any text as an LLVM string.
func Quote(text string) string {
	quoted := []byte{'"'}
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted = fmt.Appendf(quoted, `\%02X`, c)
		} else {
			quoted = append(quoted, c)
		}
	}
	return string(append(quoted, '"'))
}

// Unquote returns the text of a string, or of a name without its sigil.
func Unquote(token string) string {
	start := strings.IndexByte(token, '"')
	if start < 0 {
		return token[1:]
	}
	body := token[start+1 : len(token)-1]
	var text []byte
	for i := 0; i < len(body); i++ {
		c := body[i]
		if strings.HasPrefix(body[i:], `\\`) {
			i++
		} else if c == '\\' && i+2 < len(body) {
			code, _ := strconv.ParseUint(body[i+1:i+3], 16, 8)
			c, i = byte(code), i+2
		}
		text = append(text, c)
	}
	return string(text)
}

// Derive returns a name of the same kind (% or @) as the given one, with a suffix.
func Derive(name, suffix string) string {
	if name[1] == '"' {
		return name[:len(name)-1] + "." + suffix + `"`
	}
	if IsNumber(name[1:]) {
		return name[:1] + "." + name[1:] + "." + suffix
	}
	return name + "." + suffix
}

// IsNumbered reports whether a token is a local name that is only a number.
func IsNumbered(token string) bool { return strings.HasPrefix(token, "%") && IsNumber(token[1:]) }

// IsNumber reports whether a token is an integer.
func IsNumber(token string) bool {
	digits := strings.TrimPrefix(token, "-")
	return digits != "" && strings.Trim(digits, "0123456789") == ""
}
