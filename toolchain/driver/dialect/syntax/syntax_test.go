package syntax

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// marked returns the token after the @ of a text.
func marked(text string) Token {
	before, after, _ := strings.Cut(text, "@")
	return Parse("", []byte(before+after)).At(1+strings.Count(before, "\n"), len(before)-strings.LastIndex(before, "\n"))
}

func TestSteps(t *testing.T) {
	for _, test := range []struct {
		step       func(Token) Token
		text, want string
	}{
		{Token.StatementStart, "int a; const int b[2] = {1}, @c;", "const"},
		{Token.StatementStart, "struct S { void f() {} public: explicit @S(); };", "explicit"},
		{Token.StatementStart, "void f() { switch (1) { case A::b: int @x; } }", "int"},
		{Token.StatementStart, "#define F(x) static int @x", "static"},
		{Token.NameStart, "int a::B<C<int>>::~@B();", "a"},
		{Token.NameStart, "int ::@f();", "::"},
		{Token.FunctionStart, "namespace n { struct S { int x; explicit S() : x{@g()} {} }; }", "explicit"},
		{Token.FunctionStart, "#if A\nvoid f() {\n#else\nlong f() {\n#endif\n} int g() { [] { @h(); }; }", "int"},
		{Token.FunctionStart, "int x = f(@1);", ""},
		{Token.DeclaratorEnd, "int @x = f<1, 2>(3) + y, z;", "y"},
		{Token.ClosingAngle, "f@<g<(1 > 2)>>(x);", ">>"},
		{Token.ClosingAngle, "a @< b; c > d;", ""},
		{Token.ClassName, "template <class T> struct alignas(4) S final : B @{};", "S"},
		{Token.LambdaEnd, "x = @[](int) mutable {};", "}"},
		{Token.LambdaEnd, "int x@[] {};", ""},
	} {
		assert.Equal(t, test.want, test.step(marked(test.text)).Text(), test.text)
	}
}

func TestOpens(t *testing.T) {
	for text, want := range map[string]Scope{
		"inline namespace a::b @{}":                     Namespace,
		`extern "C" @{}`:                                Namespace,
		"template <class T> struct S : decltype(f) @{}": Class,
		"struct S f() @{}":                              Body,
		`extern "C" void f() const noexcept @{}`:        Body,
		"auto f = g([] @{});":                           Body,
		"std::vector<int> v @{};":                       Initializer,
		"F table[] @{};":                                Initializer,
		"struct S s = @{};":                             Initializer,
	} {
		assert.Equal(t, want, marked(text).Opens(), text)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("#if A\nnamespace {\n#else\n}) template <> S<[{\n#endif\n#define F(")
	f.Fuzz(func(t *testing.T, text string) {
		for _, start := range Parse("", []byte(text)).Starts() {
			start.AtNamespaceScope(func(Token) {})
			for token := range start.Onward() {
				assert.LessOrEqual(t, token.StatementStart().Start(), token.Start())
				token.StatementEnd()
				token.FunctionStart()
				token.NameStart()
				token.DeclaratorEnd()
				token.ClassName()
			}
		}
	})
}
