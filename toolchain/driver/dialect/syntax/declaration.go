package syntax

// StatementStart returns the first token of the statement or declaration that has this one at its own depth.
func (t Token) StatementStart() Token {
	for {
		prev := t.Prev()
		switch {
		case !prev.Valid(), prev.Is(";", "{", "(", "["), prev.endsLabel():
			return t
		case prev.Is("}") && !t.Is(",", "{", ";"):
			return t
		case prev.InDirective():
			if _, body := Macro(prev.to(0)); body == t {
				return t
			}
		}
		if t = prev; t.Partner().Valid() {
			t = t.Partner()
		}
	}
}

func (t Token) endsLabel() bool {
	if !t.Is(":") {
		return false
	}
	at := t.Prev()
	if at.Is("public", "protected", "private", "default") || at.IsWord() && at.Prev().Is(";", "{", "}") {
		return true
	}
	for at.Valid() && !at.Is("case", ";", "{", "}", ":", "?") {
		at = at.Prev()
	}
	return at.Is("case")
}

// Outermost returns the token, or the parenthesis or square bracket around it that is a part of the statement itself.
func (t Token) Outermost() Token {
	for t.Enclosing().Is("(", "[") {
		t = t.Enclosing()
	}
	return t
}

// StatementEnd returns the last token before the semicolon, which a macro may leave to its user.
func (t Token) StatementEnd() Token {
	for {
		if t.Is("(", "[", "{") {
			t = t.Partner()
		}
		if next := t.Next(); !next.Valid() || next.Is(";", ")", "]", "}") {
			return t
		}
		t = t.Next()
	}
}

// NameStart returns where the qualified name starts whose last part is this token.
func (t Token) NameStart() Token {
	if t.Prev().Is("~") {
		t = t.Prev()
	}
	for t.Prev().Is("::") {
		colons := t.Prev()
		if t = colons.Prev(); t.Is(">", ">>", ">>>") {
			t = t.OpeningAngle().Prev()
		}
		if !t.IsWord() || t.IsBuiltinType() {
			return colons
		}
	}
	return t
}

// IsBuiltinType tells whether the token is a keyword that names a type.
func (t Token) IsBuiltinType() bool {
	return t.Is("void", "bool", "char", "short", "int", "long", "signed", "unsigned", "float", "double", "auto")
}

// StartsTemplate tells whether a declaration that starts here is of a template, and not of a full specialisation.
func (t Token) StartsTemplate() bool { return t.Is("template") && !t.Next().Next().Is(">") }

// AfterTemplateHeads returns what follows any template<...>, extern "C" and [[...]] at the start of a declaration.
func (t Token) AfterTemplateHeads() Token {
	for {
		switch {
		case t.Is("template") && t.Next().Is("<"):
			t = t.Next().ClosingAngle().Next()
		case t.Is("extern") && t.Next().Is(`"C"`, `"C++"`):
			t = t.Next().Next()
		case t.Is("[") && t.Next().Is("["):
			t = t.Skip()
		default:
			return t
		}
	}
}

// IsAttribute tells whether the token is a word whose parentheses are no function's parameters.
func (t Token) IsAttribute() bool {
	return t.Is("__attribute__", "__declspec", "__align__", "__launch_bounds__", "alignas", "decltype", "_Pragma")
}

// A Scope is what a pair of braces holds.
type Scope int

// The kinds of scope. An extern "C" block counts as a namespace.
const (
	Namespace Scope = iota
	Class
	Initializer
	Body
)

// Opens returns what a { opens.
func (t Token) Opens() Scope {
	if t.Prev().Is("=", ",", "(", "{", "return") {
		return Initializer
	}
	scope := Initializer
	for at := t.StatementStart().AfterTemplateHeads(); at.Valid() && at.index < t.index; at = at.Skip() {
		switch {
		case at.Is("namespace"):
			return Namespace
		case at.Is("struct", "class", "union", "enum"):
			scope = Class
		case at.Is("(") && !at.Prev().IsAttribute() && (scope != Class || at.Partner().Next() == t), at.Is("]") && scope != Class:
			return Body
		case at.Is("[") && at.Skip() == t && !at.Prev().IsWord():
			return Body
		}
	}
	if t.Prev().Is(`"C"`, `"C++"`) {
		return Namespace
	}
	return scope
}

// ClassName returns the name of the class whose { this is.
func (t Token) ClassName() Token {
	var name Token
	for at := t.StatementStart().AfterTemplateHeads(); at.Valid() && !at.Is("{", ":", "<", "final"); at = at.Skip() {
		if at.IsWord() {
			name = at
		}
	}
	return name
}

// FunctionStart returns the first token of the outermost function definition around the token, or an invalid one.
func (t Token) FunctionStart() Token {
	top := t
	for at := t.Enclosing(); at.Valid(); at = at.Enclosing() {
		if !at.Is("{") || at.Opens() >= Initializer {
			top = at
		}
	}
	if top == t || !top.Find("{", ";").Is("{") {
		return Token{}
	}
	return top.StatementStart()
}

// AtNamespaceScope calls visit for each token from this one on that is in no class and no function.
func (t Token) AtNamespaceScope(visit func(Token)) {
	for t.Valid() {
		visit(t)
		if t.Is("{") && t.Partner().Valid() {
			if scope := t.Opens(); scope == Class || scope == Body {
				t = t.Partner()
			}
		}
		t = t.Next()
	}
}

// DeclaratorEnd returns the last token of the declarator that has this token, with its initialiser.
func (t Token) DeclaratorEnd() Token {
	for {
		if t.Is("<") && t.ClosingAngle().Next().Is("(", "{", "::") {
			t = t.ClosingAngle()
		} else if t.Is("(", "[", "{") {
			t = t.Partner()
		}
		if next := t.Next(); !next.Valid() || next.Is(",", ";", ")", "]", "}") {
			return t
		}
		t = t.Next()
	}
}

// AfterBounds returns what follows a variable's name and its array bounds.
func (t Token) AfterBounds() Token {
	for t = t.Next(); t.Is("["); {
		t = t.Skip()
	}
	return t
}

// LambdaEnd returns the } of the lambda that starts with this token, or an invalid token if none does.
func (t Token) LambdaEnd() Token {
	if !t.StartsLambda() {
		return Token{}
	}
	if body := t.Find("{", ";"); body.Is("{") {
		return body.Partner()
	}
	return Token{}
}

// StartsLambda tells whether the token is a [ that no subscript, array or attribute can explain.
func (t Token) StartsLambda() bool {
	if !t.Is("[") || t.Next().Is("[") {
		return false
	}
	prev := t.Prev()
	if t.InDirective() {
		if _, body := Macro(t.to(0)); body == t {
			return true
		}
	}
	return prev.Is("=", "(", ",", "{", "+", "?", ":", "return")
}
