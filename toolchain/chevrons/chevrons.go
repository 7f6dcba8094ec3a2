// Package chevrons respells kernel launches whose chevrons are split, as in kernel << <grid, block >> > ().
// Visual Studio formats launches that way. nvcc accepts them, and clang does not.
package chevrons

import (
	"bytes"
	"regexp"
	"slices"
)

// gap is what nvcc allows before the third chevron.
const gap = `(?:[ \t]|/\*(?:[^*\n]|\*+[^*/\n])*\*+/)+`

// token matches what bears on a launch, and whatever could hide or imitate that. An unclosed quote, as in the prose
// of an #if 0 block, ends with its line.
var token = regexp.MustCompile(`//(?:\\\r?\n|[^\n])*|/\*(?s:.*?)(?:\*/|$)` +
	`|(?:u8|[uUL])?R"[^ ()\\\n]{0,16}\(|"(?:\\\r\n|\\(?s:.)|[^"\n])*"?|'(?:\\.|[^'\n])*'?` +
	`|\d(?:'?\w|\.)*|operator\s*(?:<<|>>)|\w+` +
	`|;|<<<|<<` + gap + `<|>>` + gap + `>`)

// Join returns src with each launch's chevrons side by side. Everything else keeps its line and column.
func Join(src []byte) []byte {
	joined := slices.Clone(src)
	inLaunch := false
	for rest := joined; ; {
		at := token.FindIndex(rest)
		if at == nil {
			return joined
		}
		text := rest[at[0]:at[1]]
		rest = rest[at[1]:]
		switch last := len(text) - 1; {
		case text[0] == ';':
			inLaunch = false
		case text[0] == '<':
			inLaunch = true
			copy(text, slices.Concat([]byte("<<<"), text[2:last]))
		case text[0] == '>' && inLaunch:
			copy(text, slices.Concat(text[2:last], []byte(">>>")))
		case text[last] == '(' && bytes.IndexByte([]byte("RuUL"), text[0]) >= 0:
			_, delimiter, _ := bytes.Cut(text[:last], []byte(`"`))
			_, rest, _ = bytes.Cut(rest, slices.Concat([]byte(")"), delimiter, []byte(`"`)))
		}
	}
}

// AreSplit tells whether Join would change src. It is quick to say no.
func AreSplit(src []byte) bool {
	return (mayBeSplit(src, "<<") || mayBeSplit(src, ">>")) && !bytes.Equal(Join(src), src)
}

func mayBeSplit(src []byte, pair string) bool {
	for at := bytes.Index(src, []byte(pair)); at >= 0; at = bytes.Index(src, []byte(pair)) {
		after := bytes.TrimLeft(src[at+2:], " \t")
		if len(after) > 0 && (after[0] == '/' || after[0] == pair[0] && src[at+2] != pair[0]) {
			return true
		}
		src = src[at+1:]
	}
	return false
}
