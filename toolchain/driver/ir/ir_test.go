package ir

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func parse(t *testing.T, text string) *Module {
	m, err := Parse(text)
	require.NoError(t, err)
	return m
}

func TestLex(t *testing.T) {
	for line, want := range map[string]Tokens{
		`%"a b" = load <2 x i8>, ptr @x ; no`: {`%"a b"`, "=", "load", "<", "2", "x", "i8", ">", ",", "ptr", "@x"},
		`c"addrspace(3); \22" !"x,y"`:         {`c"addrspace(3); \22"`, `!"x,y"`},
		`"odd label": ; preds = %1`:           {`"odd label":`},
		"double -1.0e+10":                     {"double", "-1.0e+10"},
	} {
		got, err := Lex(line)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestQuote(t *testing.T) {
	for _, text := range []string{"", `a"b\c`, "line\n\x00", "größe"} {
		assert.Equal(t, text, Unquote(Quote(text)))
		assert.Len(t, Join(Quote(text)), 1)
	}
	assert.Equal(t, `a\b`, Unquote(`"a\\b"`))
}

func TestParseErrors(t *testing.T) {
	for text, want := range map[string]string{
		"\n@s = constant [1 x i8] c\"a":  "line 2 of the IR of an unknown LLVM has an unterminated string",
		"define void @f() {\n  ret void": "ends inside the function @f",
		"define void @f() {\na:\n}":      "an empty block in @f",
		"define void @f() {\n  invoke void @f() to label %a unwind label %b\n}\n!0 = !{!\"clang version 23.0.1git\"}": "line 2 of the IR of LLVM 23.0.1 has the unknown instruction invoke",
		"define void @f(ptr %p) {\n  %v = load b32, ptr %p\n}":                                                        "an unknown type in `b32`",
		"define void @f(ptr %p) {\n  store b32 %v, ptr %p\n}":                                                         "an unknown type in `b32 %v`",
		"define void @f() {\n  call void @g(token %t)\n}":                                                             "an unknown type in `token %t`",
		"define void @f() {\n  %a = add i32 1, 2\n}":                                                                  "does not end in a branch",
		"define void @f() {\n  call void @g(i32 1\n}":                                                                 "a ( that is not closed",
		"uselistorder ptr @g, { 1, 0 }":                                                                               "unknown top-level entity",
		"!99999999999 = !{}":                                                                                          "out of range",
		"declare void f x":                                                                                            "without a name",
		"BC\xc0\xde is not text":                                                                                      "unknown top-level entity",
	} {
		_, err := Parse(text)
		assert.ErrorContains(t, err, want)
	}
}

func TestPrintingKeepsTheMeaning(t *testing.T) {
	m := parse(t, `
$f = comdat any
@g = linkonce_odr global i32 0, comdat, align 4
define void @f(i32 %0) #0 comdat($f) !dbg !1 {
  switch i32 %0, label %2 [
    i32 1, label %2
  ], !prof !3
2:
  tail call void @f(i32 1), !dbg !2
  ret void
}
attributes #0 = { nounwind }
!0 = !{!"unused"}
!1 = !{!4}
!2 = !{}
!3 = !{}
!4 = !{}
`)
	assert.Equal(t, `@g = linkonce_odr global i32 0, align 4
define void @f(i32 %0) #0 !dbg !1 {
1:
  switch i32 %0, label %2 [ i32 1, label %2 ], !prof !3
2:
  call void @f(i32 1), !dbg !2
  ret void
}
attributes #0 = { nounwind }
!1 = !{!4}
!2 = !{}
!3 = !{}
!4 = !{}
`, m.String())
	assert.Equal(t, []string{"%2"}, m.Functions[0].Blocks[0].Successors())
}

func TestNumberedTypesGetNames(t *testing.T) {
	m := parse(t, `
%0 = type { %1 }
%1 = type { i8 }
define void @named(ptr %p) {
entry:
  %v = load %0, ptr %p
  ret void
}
define i8 @numbered(i8 %0) {
  ret i8 %0
}`)
	require.True(t, m.HasNumberedTypes())
	m.NameTypes()
	text := m.String()
	for _, want := range []string{"%.0.type = type { %.1.type }", "load %.0.type,", "ret i8 %0"} {
		assert.Contains(t, text, want)
	}
}

func TestTemporariesAreNew(t *testing.T) {
	m := parse(t, "define i8 @f() {\n  %cpu.7 = add i8 1, 2\n  br label %cpu.9\ncpu.9:\n  ret i8 %cpu.7\n}")
	assert.Equal(t, "%cpu.10", m.Temporary())
}

func FuzzParse(f *testing.F) {
	f.Add(types + `
$f = comdat any
@g = addrspace(1) global %pair zeroinitializer, comdat, align 8
define i32 @f(i32 %0, ptr %p) #0 comdat !dbg !0 {
  switch i32 %0, label %a [
    i32 1, label %a
  ]
a:
  %v = phi i32 [ 1, %1 ], [ 1, %1 ]
  %r = tail call i32 asm "v_mov $0, $1", "=v,v"(i32 %v), !dbg !0
  ret i32 %r
}
attributes #0 = { "a"="b" }
!0 = !DILocation(line: 1, scope: !0)`)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := Parse(text)
		if err != nil {
			return
		}
		m.CallGraph()
		for _, function := range m.Functions {
			for _, block := range function.Blocks {
				block.Successors()
			}
		}
		_ = m.String()
	})
}

func TestCallee(t *testing.T) {
	for text, want := range map[string]string{
		"%r = call range(i32 0, 9) i32 @f(ptr dereferenceable(4) @g) #1": "@f",
		"%r = call %pair (ptr, ...) @f(ptr %p)":                          "@f",
		"call void %pointer(i32 1)":                                      "%pointer",
		`call void @"a b"() [ "bundle"(ptr @g) ]`:                        `@"a b"`,
		`%r = call i32 asm sideeffect "v_mov $0, $1", "=v,v"(i32 %x)`:    "asm",
		"store ptr @f, ptr %p":                                           "",
	} {
		assert.Equal(t, want, Build(text).Callee(), text)
	}
}

const types = "%pair = type { i8, [2 x double] }\n%packed = type <{ i8, i32 }>\n%hidden = type opaque"

func TestResultType(t *testing.T) {
	m := parse(t, types)
	for text, want := range map[string]string{
		"add nuw nsw i32 %a, 1":                                          "i32",
		"load atomic volatile i64, ptr %p acquire, align 8":              "i64",
		"fcmp contract olt <2 x half> %a, %b":                            "< 2 x i1 >",
		"icmp samesign ult ptr %a, %b":                                   "i1",
		"zext nneg i32 ptrtoint (ptr @g to i32) to i64":                  "i64",
		"select contract i1 %c, float %a, float %b":                      "float",
		"call nofpclass(nan) range(i32 0, 2) noundef %pair @f(i32 1)":    "%pair",
		"extractvalue %pair %v, 1, 1":                                    "double",
		"extractvalue %packed %v, 1":                                     "i32",
		"extractelement <4 x float> %v, i64 0":                           "float",
		"shufflevector <4 x i8> %a, <4 x i8> poison, <2 x i32> %indices": "< 2 x i8 >",
		"cmpxchg weak ptr %p, i32 0, i32 1 monotonic monotonic":          "{ i32, i1 }",
		"atomicrmw fadd ptr %p, <2 x half> %v monotonic":                 "< 2 x half >",
		"phi [2 x i32] [ %a, %left ], [ zeroinitializer, %right ]":       "[ 2 x i32 ]",
		"getelementptr inbounds nuw %pair, ptr %p, i64 1":                "ptr",
	} {
		assert.Equal(t, want, m.ResultType(Build("%r =", text)).String(), text)
	}
}

func TestLayoutOf(t *testing.T) {
	m := parse(t, types)
	for text, want := range map[string]Layout{
		"i1": {1, 1}, "i24": {4, 4}, "i128": {16, 16}, "i192": {32, 16}, "bfloat": {2, 2}, "<3 x float>": {16, 16},
		"%pair": {24, 8}, "[3 x %packed]": {15, 1}, "{}": {0, 1}, "{ i64, i1 }": {16, 8},
	} {
		got, err := m.LayoutOf(Join(text))
		require.NoError(t, err)
		assert.Equal(t, want, got, text)
	}
	_, err := m.LayoutOf(Join("[2 x %hidden]"))
	assert.ErrorContains(t, err, "has no size")
}

func TestCallGraph(t *testing.T) {
	m := parse(t, `
@table = constant [1 x ptr] [ptr @virtual]
define void @virtual() {
  unreachable
}
define void @indirect(ptr %f) {
  call void %f()
  ret void
}
define void @top() {
  call void @indirect(ptr null)
  ret void
}
define void @apart() {
  ret void
}`)
	reaching := m.CallGraph().Reaching(func(in *Instruction) bool { return in.Op() == "unreachable" })
	for name, want := range map[string]bool{"@virtual": true, "@indirect": true, "@top": true, "@apart": false} {
		assert.Equal(t, want, reaching[name], name)
	}
}
