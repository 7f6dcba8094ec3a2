package dialect

import (
	"bytes"

	"github.com/rules-hip/rules_hip/toolchain/clex"
	"github.com/rules-hip/rules_hip/toolchain/driver/clang"
)

// joinChevrons respells launches that are written kernel << <grid, block >> > (), as Visual Studio formats them.
func joinChevrons(failure clang.Result, files *Files) {
	for _, path := range blamedFiles(failure) {
		files.Write(path, joined(files.Read(path)))
	}
}

// joined returns the text with each launch's chevrons side by side. Everything else keeps its line and column.
func joined(text []byte) []byte {
	source := clex.New(text)
	var edits []Edit
	var before [2]clex.Token
	inLaunch := false
	for token := range source.Tokens() {
		if token.Kind == clex.Newline {
			continue
		}
		pair, isOperator := before[1], source.Is(before[0], "operator")
		// The pair's last two characters move to the third, or the third to the pair.
		gap := func() (start, end int, between string) {
			start, end = source.FileOffset(pair.End-2), source.FileOffset(token.Start)+1
			return start, end, string(text[source.FileOffset(pair.End-1)+1 : end-1])
		}
		switch {
		case source.Is(token, ";"):
			inLaunch = false
		case source.Is(token, "<<<"):
			inLaunch = !source.Is(pair, "operator")
		case source.Is(pair, "<<") && source.Is(token, "<") && !isOperator:
			inLaunch = true
			start, end, between := gap()
			edits = append(edits, Edit{start, end, "<<<" + between})
		case inLaunch && bytes.HasSuffix(source.Spelling(pair), []byte(">>")) && source.Is(token, ">") && !isOperator:
			start, end, between := gap()
			edits = append(edits, Edit{start, end, between + ">>>"})
		}
		before = [2]clex.Token{pair, token}
	}
	return Apply(text, edits)
}
