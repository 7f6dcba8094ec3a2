package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/isa"
)

// each makes a case of each form of some patterns. The text is statement's shorthand, with OP for the form.
func each(patterns string, text func(form string) string) []sweepCase {
	var cases []sweepCase
	for pattern := range strings.FieldsSeq(patterns) {
		for _, form := range isa.Forms(pattern) {
			cases = append(cases, sweepCase{group: pattern, name: form, text: statement(strings.ReplaceAll(text(form), "OP", form))})
		}
	}
	return cases
}

func same(patterns, text string) []sweepCase {
	return each(patterns, func(string) string { return text })
}

func one(name, text string) []sweepCase {
	return []sweepCase{{group: name, name: name, text: statement(text)}}
}

func effectCases() []sweepCase {
	return slices.Concat(controlCases(), specialCases(), videoCases(), memoryCases(), atomicCases(), warpCases(), barrierCases(), matrixCases())
}

func controlCases() []sweepCase {
	return slices.Concat(
		one("mov.pack", "h1=<i16.0>; h2=<i16.1>; r1=<i32.2>; mov.b32 r2, {h1, h2}; mov.b64 q0, {r1, r2}; mov.b64 q1, {h2, h1, h1, 7}; <result q0 q1>"),
		one("mov.unpack", "q1=<i64.0>; mov.b64 {r0, r1}, q1; mov.b64 {h0, _, h2, h3}, q1; mov.b32 {h4, h5}, r1; <result r0 h0 h2 h3 h4 h5>"),
		one("mov.b128", "q1=<i64.0>; q2=<i64.1>; mov.b128 w0, {q1, q2}; mov.b128 {q3, q4}, w0; <result q4 q3>"),
		one("mov.vector", ".reg .v2 .b32 v; r1=<i32.0>; r2=<i32.1>; mov.v2.b32 v, {r1, r2}; add.u32 v.x, v.r, v.y; mov.b64 q0, v; <result q0>"),
		one("mov.constants", "mov.f32 r0, -1.1; mov.b32 r1, 0fBF800001; mov.f64 q0, 1e-3; mov.f32 r2, 0d3FF0000010000001; "+
			"mov.u32 r3, (-7 / 2 < 010 ? ~0b101 >> 60 : 3) * WARP_SZ - 0x10U; mov.pred p0, 1; mov.s64 q1, -8 >> 1; <result r0 r1 r2 r3 q0 q1 p0>"),
		same("bra.uni?", "r1=<count.0>; mov.u32 r0, 1; OP OVER; mov.u32 r0, 2; OVER: and.b32 r1, r1, 15; "+
			"{ AGAIN: mad.lo.u32 r0, r0, 3, r1; sub.s32 r1, r1, 1; setp.lt.s32 p0, r1, 0; @!p0 bra AGAIN; } <result r0>"),
		one("carry.mixed", "r1=<i32.0>; r2=<i32.1>; sub.cc.u32 r3, r1, r2; madc.lo.cc.u32 r4, r1, r2, r3; subc.u32 r5, r4, r1; <result r3 r4 r5>"),
		one("hints", "nanosleep.u32 100; griddepcontrol.wait; prefetch.global.L2 [%2]; prefetchu.L1 [%2]; and.b64 q1, %1, -128; "+
			"applypriority.global.L2::evict_normal [q1], 128; setp.eq.u64 p0, %1, 0; @p0 discard.L2 [q1], 128; @p0 trap; @p0 brkpt; @p0 exit; <result p0>"),
	)
}

func specialCases() []sweepCase {
	// Of some only the order is fixed.
	ordered := func(t, first, second string) []sweepCase {
		a, b := register(t, 0), register(t, 1)
		return one(first, fmt.Sprintf("mov.%s %s, %%%%%s; mov.%[1]s %[4]s, %%%%%[5]s; sub.%[1]s %[2]s, %[4]s, %[2]s; setp.ge.s%[6]d p0, %[2]s, 0; <result p0>",
			t, a, first, b, second, width(t)))
	}
	return slices.Concat(
		same("tid|ntid|ctaid|nctaid.x|y|z laneid lanemask_eq|lanemask_lt|lanemask_le|lanemask_ge|lanemask_gt dynamic_smem_size", "mov.u32 r0, %%OP; <result r0>"),
		ordered("u32", "smid", "nsmid"), ordered("u32", "warpid", "nwarpid"),
		ordered("u64", "clock64", "clock64"), ordered("u32", "clock", "clock"), ordered("u32", "clock_hi", "clock_hi"),
		ordered("u64", "globaltimer", "globaltimer"), ordered("u32", "globaltimer_lo", "globaltimer_lo"), ordered("u32", "globaltimer_hi", "globaltimer_hi"),
	)
}

func videoCases() []sweepCase {
	text := func(form string) string {
		second, third := "r2=<i32.1>; ", ""
		if strings.HasPrefix(form, "vsh") {
			second = "r2=<count.1>; "
		}
		if has(form, "add") {
			third = ", r3"
		}
		return "r1=<i32.0>; " + second + "r3=<i32.2>; OP r0, r1, r2" + third + "; OP r4, r1.b1, r2.h0" + third + "; OP r5, r1.h1, r2.b0" + third + "; <result r0 r4 r5>"
	}
	return each("vadd|vsub|vabsdiff|vmin|vmax.u32.u32|s32.u32|s32.add? vadd|vmin.s32.s32.s32 vshl|vshr.u32.u32|s32.u32.clamp|wrap.add?", text)
}

func list(registers []string) string {
	return "{" + strings.Join(registers, ", ") + "}"
}

func registers(t string, first, count int) []string {
	var names []string
	for i := range count {
		names = append(names, register(t, first+i))
	}
	return names
}

func vectorLength(form string) int {
	for _, n := range []int{2, 4, 8} {
		if has(form, "v"+strconv.Itoa(n)) {
			return n
		}
	}
	return 1
}

// operand spells registers as a vector, or one as itself.
func operand(registers []string) string {
	if len(registers) == 1 {
		return registers[0]
	}
	return list(registers)
}
