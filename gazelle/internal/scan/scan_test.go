package scan

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func newScanner() *Scanner {
	return New(func(identifier []byte) bool { return string(identifier) == "watched" })
}

func mustScan(t *testing.T, source string) *Outline {
	t.Helper()
	outline, err := newScanner().Scan([]byte(source))
	require.NoError(t, err)
	return outline
}

// summary renders the items other than Code, Qualifier, Invocation and Startup, as "kind name text flags".
func summary(outline *Outline) string {
	kinds := strings.Fields("include include* define undef if elif else endif error code decl def path launch qualifier watched")
	var items []string
	for _, it := range outline.Items {
		if it.Kind == Code || it.Kind == Qualifier || it.Kind >= Invocation {
			continue
		}
		words := []string{kinds[it.Kind], it.Name, it.Text}
		for bit, flag := range strings.Fields("angled next class local weak device - - overridable") {
			if it.Flags&(1<<bit) != 0 && flag != "-" {
				words = append(words, "+"+flag)
			}
		}
		items = append(items, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	return strings.Join(items, "; ")
}

var outlines = []struct{ name, source, want string }{
	{"includes", "#include \"a.h\"\n # include /* */ <b//c.h>\n#include_next <d.h>\n#include E(x) // why",
		"include a.h; include b//c.h +angled; include d.h +angled +next; include* E(x)"},
	{"comment before a directive", "/* a\nb */ #include \"a.h\"", "include a.h"},
	{"hash after code", "x; #include \"a.h\"", "path a.h"},
	{"spliced directive", "#inc\\\nlude \\ \n\"a.h\"", "include a.h"},
	{"spliced line comment", "// a \\\n#include \"a.h\"\n#include \"b.h\"", "include b.h"},
	{"spliced end of a comment", "/* a *\\\n/\n#include \"a.h\"", "include a.h"},
	{"comment inside a directive", "#if A /* x\ny */ && B\n#endif", "if A && B; endif"},
	{"comment opener in a string", "#define S \"/*\"\n#include \"a.h\"", `define S "/*"; include a.h`},
	{"raw string", "auto s = u8R\"x(\n#include \"a.h\"\n)\" int main() {})x\";\n#include \"b.h\"", "def s; include b.h"},
	{"digit separator", "int n = 1'000; int main() { return '\"'; }", "def n; def main"},
	{"apostrophe in prose", "#if 0\nit's\n#endif\nint main() {}", "if 0; endif; def main"},
	{"Latin-1", "// Gr\xf6\xdfe\nint main() {}", "def main"},
	{"conditionals", "#ifdef A\n#elifndef B\n#else\n#error no\n#endif\n#undef C",
		"if defined A; elif !defined B; else; error #error no; endif; undef C"},

	{"main in a macro's argument", "const char* s = TEXT(uniform float f; void main() {});", "def s +weak"},
	{"main only declared", "int main(int, char**);", "decl main"},
	{"main that is not the program's", "namespace n { int main() {} } int A::main() {} struct B { int main() {} };", "decl B +class"},
	{"main with a trailing type", "auto\nmain() -> int try {} catch (...) {}", "def main"},
	{"main after attributes", "[[gnu::hot]] __attribute__((used)) extern \"C\" int __cdecl __attribute__((cold)) main() {}", "def main"},
	{"main before attributes", "int main [[gnu::used]] (void) __attribute__((cold)) no_inline(1) {}", "def main"},
	{"main in parentheses", "int (main)(int argc, char** argv) {}", "def main"},
	{"main after a macro with no semicolon", "REGISTER(a) enable(b) int main() {}", "def main"},
	{"main as K&R wrote it", "main(argc, argv) int argc; char **argv; {}", "def main; def argv"},
	{"main with no type", "main() {}", "def main"},
	{"main in one branch", "#if W\nint wmain()\n#else\nint main()\n#endif\n{}", "if W; else; def main; endif; def wmain"},
	{"a brace opened in both branches", "#if A\nvoid f() {\n#else\nvoid f(int) {\n#endif\n}\nint main() {}",
		"if A; def f; else; def f; endif; def main"},
	{"a brace in dead code", "#if 0\nif (x) {\n#endif\nint main() {}", "if 0; def if; endif; def main"},

	{"linkage", "extern \"C\" { void f(); }\nextern \"C\" void g() {} static void h() {} namespace { int i; } inline void j() {}",
		"decl f; def g; def h +local; def i +local; def j +weak"},
	{"linkage with no blank", `extern"C"{ void f(); void g() {} }`, "decl f; def g"},
	{"variables", "extern int a, b[2]; int c = f(1, 2), d{3}; __constant__ float e[4] = {1, 2};", "decl a; decl b; def c; def d; def e +device"},
	{"attributes", "API(x) __global__ void __launch_bounds__(256) k(int n = 1) NOEXCEPT(y);", "decl k"},
	{"attributes before the name", "void __global__ __cluster_dims__(2, 1) __maxnreg__(32) k() {} struct [[x]] alignas(8) A {}; int v [[y]] = 1;",
		"def k; decl A +class; def v"},
	{"weak symbols", "__attribute__((weak)) int a() {} int __attribute__((__weak__)) b; [[gnu::weak]] void c() {}",
		"def a +weak +overridable; def b +weak +overridable; def c +weak +overridable"},
	{"symbols made weak elsewhere", "void a() __attribute__((weak)); void a() {} void b() {}\n#pragma weak b\nvoid c(int weak) {}",
		"decl a; def a +weak +overridable; def b +weak +overridable; def c"},
	{"templates", "template <class T, int N = 2> std::vector<T> A<T>::f(T) {} template <class T> void g(T);", "def f A +weak; decl g"},
	{"a variable that a macro exports", "API const char* const names[]; API int n = 1; DWORD d;", "decl names; def names +weak; def n; def d"},
	{"instantiations", "extern template void g<int>(int); template void g<int>(int); template class A<int>;", "decl g; def g +weak; def A A +weak"},
	{"constructors", "n::A::A() : b(1), c{2} {} A::~A() = default; bool A::operator<(A) const {}", "def A A; def A A; def operator A"},
	{"classes", "struct ALIGN(8) A final : B<C> { void f(); }; struct D; struct E* g() {} typedef void h();", "decl A +class; def g"},

	{"paths", `void f() { g("data/a.bin", "a b", "done.", "%d: x.y"); }`, "def f; path data/a.bin"},
	{"assembly", `void f() { asm("rdtsc"); asm("v_mov_b32 %0, 1.0"); asm("" ::: "memory"); }`, "def f"},
	{"split launches", "void a() { x.operator << <int>(1); }\n#if 1\nvoid c() { k << <1, 1 >> > (); }\n#endif", "def a; if 1; def c; launch; endif"},
	{"launches", "__global__ void a() { b<<<1, 1>>>(); } void c() { a<<<1, 1>>>(); }", "def a; launch +device; def c; launch"},
	{"watched names", "#define M watched\nvoid f() { watched(); /* watched */ }", "watched watched M; define M watched; def f; watched watched"},
}

func TestOutline(t *testing.T) {
	for _, test := range outlines {
		t.Run(test.name, func(t *testing.T) { assert.Equal(t, test.want, summary(mustScan(t, test.source))) })
	}
}

func TestUsesLeaveOutWhatIsOnlyDeclared(t *testing.T) {
	var uses []ID
	for _, it := range mustScan(t, "Type declared(Parameter); void defined() { called(\"quoted\"); } // remark").Items {
		uses = append(uses, it.Uses...)
	}
	for name, used := range map[string]bool{
		"Type": true, "Parameter": true, "called": true, "declared": false, "defined": false, "quoted": false, "remark": false,
	} {
		assert.Equal(t, used, slices.Contains(uses, Hash(name)), name)
	}
}

func TestLinesCountSplicesAndComments(t *testing.T) {
	var lines []int32
	for _, it := range mustScan(t, "#define A \\\n 1\n/*\n*/\n#include \"a.h\"\nint\nf(\n) {}").Items {
		if it.Kind != Code {
			lines = append(lines, it.Line)
		}
	}
	assert.Equal(t, []int32{1, 5, 7}, lines)
}

func TestRawStringIsNotClosedByASplice(t *testing.T) {
	assert.Equal(t, "def s", summary(mustScan(t, "auto s = R\"()\\\n\"\n#include \"a.h\"\n)\";")))
}

func TestGuard(t *testing.T) {
	for source, want := range map[string]string{
		"// c\n#ifndef G\n#define G\nint f();\n#endif\n":  "G",
		"#if !defined(G)\n#define G\n#endif":              "G",
		"#ifndef G\n#define G\n#endif\nint f();":          "",
		"#ifndef G\n#define H\n#endif":                    "",
		"#ifndef G\n#define G\n#else\nint f();\n#endif\n": "",
	} {
		assert.Equal(t, want, mustScan(t, source).Guard, source)
	}
}

func TestBadInput(t *testing.T) {
	outline := mustScan(t, "#endif\n#if A\n")
	assert.Equal(t, []Problem{{1, "this #endif has no #if"}, {2, "this conditional has no #endif"}}, outline.Problems)

	_, err := newScanner().Scan([]byte("\x7fELF\x02\x01\x00"))
	require.ErrorIs(t, err, ErrBinary)
	_, err = newScanner().Scan([]byte(strings.Repeat("#if 1\n", MaxNesting+1)))
	require.ErrorContains(t, err, "nest more than 1000 deep at line 1001")
}

// However an editor saves a file, and wherever its lines are spliced, the outline is the same.
func TestResavingChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		test := outlines[random.IntN(len(outlines))]
		source := test.source
		for range random.IntN(4) {
			at := random.IntN(len(source))
			// A splice after a byte that is not UTF-8 is ambiguous, and an error.
			if utf8.ValidString(source) && !strings.Contains(source, `R"`) && !strings.Contains(source[max(at-2, 0):at], `\`) {
				source = source[:at] + "\\\n" + source[at:]
			}
		}
		source = strings.ReplaceAll(source, "\n", []string{"\n", "\r\n", "\r"}[random.IntN(3)])
		switch random.IntN(3) {
		case 1:
			source = "\xef\xbb\xbf" + source
		case 2:
			encoded := []byte("\xff\xfe")
			for _, unit := range utf16.Encode([]rune(source)) {
				encoded = append(encoded, byte(unit), byte(unit>>8))
			}
			source = string(encoded)
		}
		require.Equal(t, test.want, summary(mustScan(t, source)), "%q", source)
	}
}

func FuzzScan(f *testing.F) {
	for _, test := range outlines {
		f.Add([]byte(test.source))
	}
	scanner := newScanner()
	f.Fuzz(func(t *testing.T, source []byte) {
		outline, err := scanner.Scan(source)
		if err != nil {
			return
		}
		if err := checkBranches(outline.Items); err != nil {
			t.Fatal(err)
		}
		// Nothing is carried from one file to the next.
		if again, _ := scanner.Scan(source); summary(again) != summary(outline) {
			t.Fatalf("got %s and then %s", summary(outline), summary(again))
		}
	})
}

// checkBranches checks what package preprocess relies on: each branch names the item that ends it.
func checkBranches(items []Item) error {
	var open []int
	for i, it := range items {
		if it.Kind == Elif || it.Kind == Else || it.Kind == Endif {
			if len(open) == 0 || int(items[open[len(open)-1]].End) != i {
				return fmt.Errorf("item %d ends no branch", i)
			}
			open = open[:len(open)-1]
		}
		if it.Kind == If || it.Kind == Elif || it.Kind == Else {
			open = append(open, i)
		}
	}
	if len(open) > 0 {
		return fmt.Errorf("item %d is never ended", open[0])
	}
	return nil
}

func TestSignatures(t *testing.T) {
	for _, test := range []struct {
		declaration, definition string
		same                    bool
	}{
		{"void f(void);", "void f() {}", true},
		{"void f(int, unsigned long n = g(1, 2));", "void f(const int a, unsigned long b) {}", true},
		{"void f(const T *, T[]);", "void f(T const* __restrict__ in, T* const out) {}", true},
		{"void f(struct S*, std::map<A, B> m);", "void f(S* s, std::map<A, B>) {}", true},
		{"namespace a { namespace b { void f(); } }", "namespace a { void b::f() {} }", true},
		{"namespace a { void f(); }", "namespace b { void f() {} }", false},
		{"void f(int x);", "void f(float x) {}", false},
		{"void f(A x);", "void f(B x) {}", false},
		{"void f(const T* x);", "void f(T* x) {}", false},
		{"void f(Vec<2> x);", "void f(Vec<3> x) {}", false},
		{"void f(IN A x);", "void f(IN B x) {}", false},
	} {
		symbol := func(source string) [2]ID {
			items := mustScan(t, source).Items
			it := items[slices.IndexFunc(items, func(it Item) bool { return it.Name == "f" })]
			return [2]ID{ID(it.Space), it.Signature}
		}
		assert.Equal(t, test.same, symbol(test.declaration) == symbol(test.definition), test.declaration)
	}
}

func TestStartup(t *testing.T) {
	for source, want := range map[string]bool{
		`static Register r([] { return 1; });`: true, `Register r("name", f);`: true, `namespace { Register r(f); }`: true,
		`static Register<A> r;`: true, `static Register r{f};`: true, `static const bool done = add(f);`: true,
		`REGISTER(f);`: true, `CASE(name) {}`: true, `__attribute__((constructor)) static void f() {}`: true,
		`static int n = 1; void f(int); int g() { return h(); } __device__ T t; struct A { B b; };`: false,
	} {
		assert.Equal(t, want, slices.ContainsFunc(mustScan(t, source).Items, func(it Item) bool { return it.Kind == Startup }), source)
	}
}

func TestCommentThatEndsInHalfACharacter(t *testing.T) {
	for source, line := range map[string]int32{
		"\n// \x95\\\nx = 1;": 2, "// \x95\\\r\n// \x94\\\r\nx = 1;": 2, "#define A 1 // \x95\\\nint x;": 1,
		"// \x95\\\n\nx = 1;": 0, "// \x95\\\n  // more": 0, "// \u8868\\\nmore": 0, "/* \x95\\\n*/": 0, "// \xe9 \\\nmore": 0,
	} {
		var got int32
		for _, it := range mustScan(t, source).Items {
			if it.Kind == Error {
				got = it.Line
			}
		}
		assert.Equal(t, line, got, "%q", source)
	}
}

func TestQuirk(t *testing.T) {
	for source, want := range map[string]string{
		"\xff\xfex\x00": "in UTF-16", "\xfe\xff\x00x": "in UTF-16", "x;\r\n\x1a": "with a final Ctrl-Z", "\xef\xbb\xbfx": "", "\xffx": "", "": "",
	} {
		assert.Equal(t, want, mustScan(t, source).Quirk, "%q", source)
	}
}
