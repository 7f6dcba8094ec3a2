package ptx

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/isa"
)

// module has a statement in @f, with the registers $0 and $2 of 32 bits, $1 of 64, a pointer $3 and the constant $4.
func module(template, linkage, inKernel string) string {
	return fmt.Sprintf(`define %s i32 @f(i32 %%a, ptr %%p) {
entry:
  %%r = call { i32, i64 } asm %s, "=r,=r,r,r,n"(i32 %%a, ptr %%p, i32 16)
  ret i32 0
}
define amdgpu_kernel void @k() {
entry:
  %s
  ret void
}
`, linkage, ir.Quote(template), inKernel)
}

const call = "%x = call i32 @f(i32 1, ptr null)"

// translate returns the module's text afterwards, and the errors.
func translate(t *testing.T, text string, relocatable bool) (string, []string) {
	m, err := ir.Parse(text)
	require.NoError(t, err)
	var messages []string
	for _, finding := range Translate(m, pass.Target{Processor: "gfx90a", WaveSize: 64, Relocatable: relocatable}) {
		assert.NotNil(t, finding.At)
		messages = append(messages, finding.Message)
	}
	_, err = ir.Parse(m.String())
	require.NoError(t, err)
	return m.String(), messages
}

var mistakes = map[string]string{
	"add.u32 $0, $2;":                           "in `add.u32`, there are 2 operands, where 3 are expected",
	"add.u64 $0, $1, $1;":                       "%0 has 32 bits, where 64 are expected",
	"add.u32 $0, $2, t;":                        "t is not a register that this function declares",
	"{ .reg .b32 t; } mov.b32 $0, t;":           "t is not a register",
	".reg .b32 t<2>; mov.b32 $0, t2;":           "t2 is not a register",
	".reg .b33 t;":                              "the unknown type .b33",
	"mov.u32 $0, %clusterid.x;":                 "%clusterid.x is neither declared",
	"mov.u32 4, $2;":                            "a destination is not a register",
	"selp.b32 $0, 1, 0, $2;":                    "%2 has 32 bits, where 1 are expected",
	"lop3.b32 $0, $2, $2, $2, $2;":              "operand 5 is not a constant",
	"ld.v4.u32 {$0, $0}, [$3];":                 "operand 1 has 2 elements, where 4 are expected",
	"ld.local.u32 $0, [$2];":                    "%2 has 32 bits, where 64 are expected",
	"cp.async.ca.shared.global [$2], [$3], 12;": "not 4, 8 or 16",
	"{ L: } bra L;":                             "L is not a label of the same asm statement",
	"L: L: trap;":                               "defined twice",
	"exit;":                                     "cannot end inside a device function",
	"add.u32 $0, $2, $2":                        "expected `;`",
	"cp.async.bulk.tensor.1d [$2], [$3, {$2}];": "copy with cp.async",
}

func TestMistakes(t *testing.T) {
	for template, want := range mistakes {
		_, messages := translate(t, module(template, "", call), false)
		require.Len(t, messages, 1, template)
		assert.Contains(t, messages[0], want)
		assert.Contains(t, messages[0], "#ifdef __HIP__")
	}
}

func TestOnlyWhatAKernelCanReachIsAnError(t *testing.T) {
	const hopper, counted = "wgmma.fence.sync.aligned;", "bar.sync 1, 64;"
	for _, test := range []struct {
		template, linkage, inKernel string
		relocatable, fails          bool
	}{
		{hopper, "", "", false, false},
		{hopper, "", call, false, true},
		{hopper, "", "%p = freeze ptr @f\n call void %p()", false, true},
		{hopper, "", "", true, true},
		{hopper, "linkonce_odr", "", true, false},
		{counted, "", call, false, false},
		{counted, "", call, true, true},
		{counted, "internal", call, true, false},
	} {
		text, messages := translate(t, module(test.template, test.linkage, test.inKernel), test.relocatable)
		assert.Equal(t, test.fails, len(messages) > 0, test)
		assert.NotContains(t, text, " asm ", test)
	}
}

func TestAMDsAssemblyIsUntouched(t *testing.T) {
	for _, template := range []string{"v_mov_b32 $0, $2", "; add.u32", "s_getpc_b64 $1", ".p2align 4"} {
		text, messages := translate(t, module(template, "", call), false)
		assert.Empty(t, messages)
		assert.Contains(t, text, ir.Quote(template))
	}
}

// The fuzzer also gives the operands to an instruction of the table, which it would seldom spell by itself.
func FuzzTranslate(f *testing.F) {
	var rows []isa.Row
	for _, topic := range isa.Table() {
		rows = append(rows, topic.Rows...)
	}
	for template := range mistakes {
		f.Add(uint16(0), uint64(0), template)
	}
	for i := range rows {
		for _, operands := range []string{"$0, $2, $2;", "$1, $1, $4, p;", "$0|p, [$3+$4], v;", "v, {$0, $2}, v, v;"} {
			f.Add(uint16(i+1), uint64(i), operands)
		}
	}
	f.Fuzz(func(t *testing.T, row uint16, choices uint64, template string) {
		if row > 0 {
			template = ".reg .pred p; .reg .v2 .b32 v; " + form(rows[int(row-1)%len(rows)].Pattern, choices) + " " + template
		}
		translate(t, module(template, "", call), false)
	})
}

// form makes one choice in each part of a pattern.
func form(pattern string, choices uint64) string {
	var words []string
	for part := range strings.SplitSeq(pattern, ".") {
		options := isa.Forms(part)
		words, choices = append(words, options[choices%uint64(len(options))]), choices/uint64(len(options))
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), ".")
}
