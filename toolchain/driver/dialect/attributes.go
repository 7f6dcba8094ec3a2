package dialect

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/dialect/syntax"
)

// moveAttributes takes the attributes that stand between a function's name and its parameters to before the name.
// Clang then reads a variable, and its errors say many things.
func moveAttributes(e *editor, f fault) {
	for _, place := range f.places {
		for t := place.Outermost().StatementStart(); t.Valid() && !t.Is(";", "{"); t = t.Skip() {
			parameters := t
			for e.isSpace(parameters) {
				if parameters = parameters.Next(); parameters.Is("(") && e.takesArguments(parameters.Prev()) {
					parameters = parameters.Skip()
				}
			}
			if parameters == t || !parameters.Is("(") || parameters.Next().Is("*", "&") {
				continue
			}
			if name := nameBefore(t); name.Valid() && !e.isSpace(name) {
				e.before(name.NameStart(), " "+e.cut(t, parameters.Prev())+" ")
			}
			break
		}
	}
}

func (e *editor) isSpace(t syntax.Token) bool {
	return slices.ContainsFunc([]string{"__host__", "__device__", "__global__", "__launch_bounds__"},
		func(word string) bool { return e.expandsTo(t, word) })
}

func (p *project) takesArguments(t syntax.Token) bool {
	return t.IsAttribute() || slices.ContainsFunc(p.macros[t.Text()], func(name syntax.Token) bool {
		return name.Next().Is("(") && name.Next().Start() == name.End()
	})
}

// nameBefore returns the function's name that ends before a token, if one does.
func nameBefore(t syntax.Token) syntax.Token {
	name := t.Prev()
	for _, keyword := range []syntax.Token{name.Prev(), name.Prev().Prev()} {
		if keyword.Is("operator") {
			return keyword
		}
	}
	if name.Is(">") {
		name = name.OpeningAngle().Prev()
	}
	if !name.IsWord() || name.IsBuiltinType() {
		return syntax.Token{}
	}
	return name
}
