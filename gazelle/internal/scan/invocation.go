package scan

import "github.com/rules-hip/rules_hip/toolchain/clex"

// maxInvocation is how much of a macro's arguments is read.
const maxInvocation = 64 << 10

// noteInvocation takes a word at namespace scope that is a macro if it is in capitals, or if it opens a
// statement with a call. Only the preprocessor can tell whether such a macro makes main or a test case.
func (s *Scanner) noteInvocation(w word) {
	open := clex.SkipBlanks(s.src, w.end)
	isCall := open < len(s.src) && s.src[open] == '('
	opensWithCall := isCall && s.parser.words == 0
	if !opensWithCall && (w.end-w.start < 2 || !s.isCapitals(w)) {
		return
	}
	end := w.end
	if isCall {
		end = skipParentheses(s.src[:min(len(s.src), open+maxInvocation)], open)
	}
	text := string(s.src[w.start:end])
	s.add(w.start, Item{Kind: Invocation, Name: text[:w.end-w.start], Text: text})
	if opensWithCall {
		s.add(w.start, Item{Kind: Startup, Uses: []ID{w.id}})
	}
}

// skipParentheses returns the end of the parentheses that open at pos, or of the text.
func skipParentheses(src []byte, pos int) int {
	for depth := 0; pos < len(src); pos = clex.SkipBlanks(src, pos) {
		switch c := src[pos]; {
		case classes[c] == quote:
			pos, _ = clex.SkipQuoted(src, pos)
		case classes[c] == digit:
			pos = clex.SkipNumber(src, pos)
		case c == ')' && depth == 1:
			return pos + 1
		case c == ')':
			depth, pos = depth-1, pos+1
		case c == '(':
			depth, pos = depth+1, pos+1
		default:
			pos++
		}
	}
	return len(src)
}
