package syntax

import (
	"regexp"
	"strings"
	"sync"
)

// A word keeps its dots, as in `ld.global.L1::evict_last.u32` and `%tid.x`.
var tokenPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?s:` + strings.Join([]string{
		`\s+`, `//[^\n]*`, `/\*.*?(?:\*/|$)`,
		`"[^"]*"`,
		`0[xXbBfFdD][0-9a-fA-F]+U?`,
		`(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?U?`,
		`(?:[a-zA-Z_$][\w$]*|[%.][\w$]+)(?:(?:\.|::)[\w$]+)*`,
		`<<|>>|<=|>=|==|!=|&&|\|\||.`,
	}, "|") + `)`)
})

func lex(text string) []string {
	var tokens []string
	for text != "" {
		token := tokenPattern().FindString(text)
		text = text[len(token):]
		if strings.TrimSpace(token) != "" && !strings.HasPrefix(token, "//") && !strings.HasPrefix(token, "/*") {
			tokens = append(tokens, token)
		}
	}
	return tokens
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isNumber(token string) bool {
	return token != "" && isDigit(strings.TrimPrefix(token+" ", ".")[0])
}

func isDirective(token string) bool { return len(token) > 1 && token[0] == '.' && !isNumber(token) }

func isName(token string) bool {
	if token == "" || token == "%" || token == warpSize {
		return false
	}
	c := token[0]
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '_' || c == '$' || c == '%'
}

// FirstWord returns the first opcode or directive of assembly in any language, or "" if it has none. It is "@" for
// a guard, and ";" for what AMD's assembler takes for a comment.
func FirstWord(text string) string {
	tokens := lex(text)
	for i := 0; i < len(tokens); i++ {
		switch {
		case i+1 < len(tokens) && tokens[i+1] == ":":
			i++
		case tokens[i] != "{" && tokens[i] != "}":
			return tokens[i]
		}
	}
	return ""
}
