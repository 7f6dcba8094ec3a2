package apigen

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFunctions(t *testing.T) {
	for _, test := range []struct {
		name, header string
		want         []Function
	}{
		{"no parameters", "status f(void); status g();", []Function{{"f", nil}, {"g", nil}}},
		{"several lines", "EXPORT status\n  f(int a,\n    const char*  b);", []Function{{"f", []string{"int a", "const char* b"}}}},
		{"default value", "status f(int a __dparm(0), int b __dparm(x));", []Function{{"f", []string{"int a", "int b"}}}},
		{"both branches", "#if X\nstatus f(int a);\n#else\nstatus f(int b);\n#endif", []Function{{"f", []string{"int a"}}}},
		{"definition", "inline status f(int a) { return g(a); }", nil},
		{"comments", "/* status f(); */\n// status g();", nil},
		{"macro", "#define D \\\n status f();\n", nil},
		{"other result", "my_status f(); int g();", nil},
		{"function pointer", "typedef status (*f)(int);", nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			assert.Equal(t, test.want, Functions(test.header, "status"))
		})
	}
}

func TestEnumerators(t *testing.T) {
	header := "typedef enum { a } other;\ntypedef enum NODISCARD e {\n ok = 0, ///< Fine, really\n bad = 2,\n worse,\n} e;"
	assert.Equal(t, []string{"ok", "bad", "worse"}, Enumerators(header, "e"))
}

func TestPerThreadForwardsEachArgument(t *testing.T) {
	source, err := PerThread("status g(int a); status f_spt(void** p, int n __dparm(0));", "status")
	require.NoError(t, err)
	assert.Contains(t, source, "status f_spt(void** p, int n) {")
	assert.Contains(t, source, "return f(p, n);")
	assert.NotContains(t, source, "g(")
}

func TestHeaderWithoutTheAPIIsAnError(t *testing.T) {
	_, err := Stubs("int f();", "status", "Handler")
	require.ErrorContains(t, err, "no function returns status")
	_, err = Names("int f();", "status")
	require.ErrorContains(t, err, "no enum is named status")
	_, err = PerThread("status f();", "status")
	require.ErrorContains(t, err, "_spt")
}

func FuzzHeader(f *testing.F) {
	f.Add("typedef enum { ok = 0, bad } status;\n#if X\nstatus f(void** p); status f_spt(void** p, int n[2] __dparm(0), ...); // (")
	f.Fuzz(func(t *testing.T, header string) {
		for _, function := range Functions(header, "status") {
			assert.NotContains(t, function.Parameters, "")
		}
		_, _ = Stubs(header, "status", "Handler")
		_, _ = Names(header, "status")
		_, _ = PerThread(header, "status")
	})
}
