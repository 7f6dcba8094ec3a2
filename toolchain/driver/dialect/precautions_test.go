package dialect

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/rules-hip/rules_hip/toolchain/driver/clang"
)

var hostPass = clang.Command{"clang", "-DRULES_HIP_PRELUDE=1", "--cuda-host-only", "-x", "hip", "absent.cu"}

func sourceOf(text string) *Source {
	s := &Source{}
	s.Write(hostPass.Source(), []byte(text))
	return s
}

func afterPrecautions(text string) string {
	s := sourceOf(text)
	s.takePrecautions(hostPass)
	return string(s.Read(hostPass.Source()))
}

func TestLambdasAtNamespaceScopeAreNamedApart(t *testing.T) {
	const other = "namespace n { auto other = [] {}; }\n"
	for text, want := range map[string]int{
		"auto only = [] {};": 0,
		other + "auto f = g([](int x) -> int { return x; });":              2,
		other + "Entry table[] = {{1, [n = 2] {}}};":                       2,
		other + "void f() { auto g = [] {}; }":                             0,
		other + "struct S { F f = [] {}; }; int a[] = {b[1]};":             0,
		other + "[[nodiscard]] int f(int (&)[]) { return 1; }":             0,
		other + "S::S(int a) : f([b = a] {}), g{[c = a] {}} {}":            0,
		other + "#define TEST(f) void t(int a) { f(); }\nTEST([b = a] {})": 0,
		"#define ADD(x) bool x = add([] {});\nADD(a)":                      1,
		"#define TRY [] {}()\nvoid f() { TRY; }":                           0,
	} {
		assert.Equal(t, want, strings.Count(afterPrecautions(text), placeType), text)
	}
}

func TestConstVariablesOfTheDeviceAreCopied(t *testing.T) {
	copied := regexp.MustCompile(`(\w+)` + valuesSuffix)
	for text, want := range map[string]string{
		"__constant__ const int a[] = {1}, b{2};":                                           "a b",
		"#define C static __constant__\nnamespace n { C constexpr A<1, 2> a = f<1, 2>(); }": "a",
		"__device__ __align__(8) const char a[2][2] = {};":                                  "a",
		"__constant__ int a[] = {1};":                                                       "",
		"extern __constant__ const int a[];":                                                "",
		"__device__ const int& f(const int& x = 1) { const int a = 1; }":                    "",
		"template <class T> __device__ const T a = 1;":                                      "",
	} {
		var names []string
		for _, match := range copied.FindAllStringSubmatch(afterPrecautions(text), -1) {
			names = append(names, match[1])
		}
		assert.Equal(t, want, strings.Join(names, " "), text)
	}
}

func TestOnlyGlobalVotesAreRespelled(t *testing.T) {
	for text, want := range map[string]int{
		"int f() { return ::__any(1) + ::__all(1); }": 2,
		"#define VOTE(x) ::__ballot(x)":               1,
		"int a = n::__any(1) + S<1>::__all(1);":       0,
		"ROCPRIM_DEVICE int a = ::__ballot(1);":       0,
	} {
		assert.Equal(t, want, strings.Count(afterPrecautions(text), "maskless"), text)
	}
}

func TestBranchesForWaves(t *testing.T) {
	const either = "void f() {\n#if %s\n%s;\n#else\n__shfl_sync(m, x, 0);\n#endif\n}"
	for source, want := range map[string]string{
		"#ifdef __HIPCC__\n#define WARP_SIZE (64)\n#else\n#define WARP_SIZE 32\n#endif": "WARP_SIZE (RULES_HIP_WARP_OF_64)",
		"#if A\n#elif defined(__gfx90a__)\nconstexpr int kWarpSize = 64;\n#endif":       "= RULES_HIP_WARP_OF_64;",
		fmt.Sprintf(either, "!defined(__HIP__)", "__shfl(x, 0, 64)"):                    "!defined(RULES_HIP_UNDEFINED)",
		fmt.Sprintf(either, "__HIP__", "const int warp_size = 64"):                      "#if RULES_HIP_UNDEFINED\nconst int warp_size = 64;",
		fmt.Sprintf(either, "__HIP__", "__builtin_amdgcn_readlane(x, 63)"):              "",
		fmt.Sprintf(either, "__HIP__", "__shfl(x, 0)"):                                  "",
		fmt.Sprintf(either, "WIDE", "__shfl(x, 0, 64)"):                                 "",
		"#ifdef __HIP__\n#define TILE 64\n#endif\n#define WARP_SIZE 64":                 "",
	} {
		if got := afterPrecautions(source); want == "" {
			assert.Equal(t, source, got)
		} else {
			assert.Contains(t, got, want)
		}
	}
}

func TestFillTables(t *testing.T) {
	for name, test := range map[string]struct{ table, copied, values, want string }{
		"static":            {"_ZN1nL1aE", "_ZN1nL18a_rules_hip_valuesE", "i32 7", "i32 7"},
		"external":          {"a", "_ZL18a_rules_hip_values", "i32 7", "i32 7"},
		"C's, in namespace": {"a", "_ZN1nL18a_rules_hip_valuesE", "i32 7", "i32 7"},
		"Microsoft's":       {`"?a@n@@3HB"`, `"?a_rules_hip_values@n@@3U?$HostValues@H@rules_hip@@B"`, "i32 7", "i32 7"},
		"another's":         {"_ZN1mL1aE", "_ZN1nL18a_rules_hip_valuesE", "i32 7", "i32 undef"},
		"a string":          {"a", "_ZL18a_rules_hip_values", "ptr @.str", "ptr @.str"},
		"a function":        {"a", "_ZL18a_rules_hip_values", "ptr @_Z1fv", "i32 undef"},
	} {
		table := func(value string) string {
			return "@" + test.table + " = internal constant " + value + ", align 16, !dbg !3\n"
		}
		copied := "@" + test.copied + " = internal constant "
		filled, left := fillFromCopies(table("i32 undef") + copied + test.values + ", align 4")
		assert.Equal(t, table(test.want)+copied+"i8 0", filled, name)
		assert.Equal(t, name == "another's", left != nil, name)
	}
}

// Whatever the text and wherever clang points, a respelling ends and keeps the lines. Precautions are taken once.
func FuzzRespellings(f *testing.F) {
	f.Add("namespace n { auto a = [] {}, b = [] {}; }\n__device__ const int t[] = {1};", 1, 20)
	f.Add("template <class T> struct S : B<T> { __device__ int f() { switch (1) { case 0: int x = g(\n1); case 1: ; } } };", 1, 80)
	f.Add("#define F(x) __shared__ T x[2\n#if (\n}]) k<<<{", 1, 27)
	f.Fuzz(func(t *testing.T, text string, line, column int) {
		s := sourceOf(text)
		s.takePrecautions(hostPass)
		once := s.Read(hostPass.Source())
		if !strings.Contains(text, "#") {
			assert.Equal(t, string(once), afterPrecautions(string(once)))
		}
		at := clang.Position{File: hostPass.Source(), Line: line, Column: column}
		notes := []clang.Diagnostic{{Position: at, Message: "previous declaration, not viable: call to __device__ constructor, " +
			"jump bypasses variable initialization, target attributes do not match, in instantiation of, use of 'this' pointer"}}
		s.edit(hostPass, func(e *editor) {
			fault := e.faultOf(clang.Diagnostic{Position: at, Notes: notes})
			fault.match = []string{"", "x"}
			for _, m := range append(laterMends, mends...) {
				m.apply(e, fault)
			}
		})
		if !strings.Contains(text, "\\") && !strings.Contains(text, `R"`) {
			assert.Equal(t, strings.Count(text, "\n"), bytes.Count(s.Read(hostPass.Source()), []byte("\n")))
		}
	})
}
