package dialect

import (
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/dialect/syntax"
)

// An editor gathers the changes of one round. They are made together, since clang's places are those of the text
// that it read. An edit at an invalid token is dropped, and so is one that was made before.
type editor struct {
	*project
	*Source
	edits map[*syntax.File][]Edit
	made  map[placedEdit]bool
}

type placedEdit struct {
	file *syntax.File
	Edit
}

func (e *editor) edit(t syntax.Token, edit Edit) {
	if !t.Valid() || e.made[placedEdit{t.File(), edit}] {
		return
	}
	e.made[placedEdit{t.File(), edit}] = true
	e.edits[t.File()] = append(e.edits[t.File()], edit)
}

func (e *editor) before(t syntax.Token, text string) { e.edit(t, Edit{t.Start(), t.Start(), text}) }

func (e *editor) after(t syntax.Token, text string) { e.edit(t, Edit{t.End(), t.End(), text}) }

func (e *editor) replace(t syntax.Token, text string) { e.edit(t, Edit{t.Start(), t.End(), text}) }

// cut removes the tokens from the first through the last, and returns them on one line. The lines stay.
func (e *editor) cut(first, last syntax.Token) string {
	for t := range first.Through(last) {
		e.replace(t, "")
	}
	return oneLine(first, last)
}

func oneLine(first, last syntax.Token) string {
	var words []string
	for t := range first.Through(last) {
		words = append(words, t.Text())
	}
	return strings.Join(words, " ")
}

// require adds a flag of the compiler proper to all later runs.
func (e *editor) require(flag string) {
	if !slices.Contains(e.flags, flag) {
		e.flags = append(e.flags, flag)
		e.revision++
	}
}

func (e *editor) commit() {
	for _, file := range e.files {
		// An insertion must come before a replacement that starts at the same place.
		edits := e.edits[file]
		slices.SortStableFunc(edits, func(a, b Edit) int { return a.End - b.End })
		if edits != nil {
			e.Write(file.Path, Apply(file.Text, edits))
		}
	}
}
