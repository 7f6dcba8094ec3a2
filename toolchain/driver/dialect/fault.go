package dialect

import (
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/clang"
	"github.com/rules-hip/rules_hip/toolchain/driver/dialect/syntax"
)

// A remark is an error or a note, with the project's tokens that it points at.
type remark struct {
	message string
	// places has the token in the code, and then the token in each macro that it came through.
	places []syntax.Token
}

// A fault is an error with its notes.
type fault struct {
	remark
	notes []remark
	// match holds what the groups of the mend's pattern matched.
	match []string
}

func (p *project) faultOf(diagnostic clang.Diagnostic) fault {
	var remarks []remark
	for _, each := range append([]clang.Diagnostic{diagnostic}, diagnostic.Notes...) {
		if len(remarks) == 0 || !strings.HasPrefix(each.Message, "expanded from ") && !strings.HasPrefix(each.Message, "(skipping ") {
			remarks = append(remarks, remark{message: each.Message})
		}
		if file := p.file(each.File); file != nil {
			if t := file.At(each.Line, each.Column); t.Valid() {
				last := &remarks[len(remarks)-1]
				last.places = append(last.places, t)
			}
		}
	}
	return fault{remark: remarks[0], notes: remarks[1:]}
}

// where returns the innermost of the places that suits, or an invalid token.
func (r remark) where(suits func(syntax.Token) bool) syntax.Token {
	for _, t := range slices.Backward(r.places) {
		if suits(t) {
			return t
		}
	}
	return syntax.Token{}
}

// token returns the innermost of the places with one of the spellings.
func (r remark) token(spellings ...string) syntax.Token {
	return r.where(func(t syntax.Token) bool { return t.Is(spellings...) })
}

// innermost returns the place at which the token is spelled.
func (r remark) innermost() syntax.Token { return r.where(syntax.Token.Valid) }

// function returns the name of the function whose declaration the remark points at.
func (r remark) function() syntax.Token {
	if name := r.where(func(t syntax.Token) bool { return t.Is("operator") || t.IsWord() && t.Next().Is("(", "<", "##") }); name.Valid() {
		return name
	}
	// It is a macro's argument.
	return r.where(syntax.Token.IsWord)
}

// notesWith returns the notes that have the text.
func (f fault) notesWith(text string) []remark {
	return slices.DeleteFunc(slices.Clone(f.notes), func(note remark) bool { return !strings.Contains(note.message, text) })
}
