package main

import (
	"fmt"
	"slices"
	"strings"
)

// fillSlots writes inputs to the upper half of the thread's slots, which is the half that cases use.
const fillSlots = "q90=<i64.2>; q91=<i64.3>; st.global.v2.b64 [%2+16], {q90, q91}; st.shared.v2.b64 [%3+16], {q91, q90}; "

// slot returns the address for a form, and the space that it is in.
func slot(form string) (address, space string) {
	if strings.Contains(form, ".shared") {
		return "[%3+16]", "shared"
	}
	return "[%2+16]", "global"
}

func slotResult(space string) string {
	address, _ := slot("." + space)
	return "ld.volatile." + space + ".v2.b64 {q92, q93}, " + address + "; <result q92 q93>"
}

// policy returns what makes a form's last operand, if that is a cache policy, and the operand.
func policy(form string) (code, operand string) {
	if has(form, "L2::cache_hint") {
		return "createpolicy.fractional.L2::evict_first.L2::evict_unchanged.b64 q94, 0.5; ", ", q94"
	}
	return "", ""
}

func memoryCases() []sweepCase {
	const types = "b8|u8|s8|b16|u16|s16|b32|u32|s32|f32|b64|u64|s64|f64"
	load := func(form string) string {
		names := registers(typesOf(form)[0], 0, vectorLength(form))
		code, hint := policy(form)
		address, _ := slot(form)
		if has(form, "nc") || has(form, "ldu") { // What the kernel does not write, and for ldu the same in all lanes.
			code, address = code+"mov.u32 r9, %%laneid; mul.wide.u32 q9, r9, "+fmt.Sprint(32*len(classes))+"; sub.u64 q9, %1, q9; ", "[q9+64]"
		}
		return fillSlots + code + "OP " + operand(names) + ", " + address + hint + "; <result " + strings.Join(names, " ") + ">"
	}
	store := func(form string) string {
		names := registers(typesOf(form)[0], 0, vectorLength(form))
		code, hint := policy(form)
		for i, name := range names {
			code += fmt.Sprintf("%s=<i16.%d>; ", name, i)
		}
		address, space := slot(form)
		return fillSlots + code + "OP " + address + ", " + operand(names) + hint + "; " + slotResult(space)
	}
	copyAsync := func(operands string) func(string) string {
		return func(form string) string {
			code, hint := policy(form)
			return fillSlots + code + "r1=<count.0>; p1=<i32.0>; rem.u32 r2, r1, 17; rem.u32 r3, r1, 5; OP [%3+16], [%1+64], " + operands + hint +
				"; cp.async.commit_group; cp.async.wait_group 0; cp.async.wait_all; " + slotResult("shared")
		}
	}
	return slices.Concat(
		each("ld."+types+" ld.global|shared.v2|v4.s8|u16|f32 ld.volatile|weak.global|shared::cta.v2?.u64 ld.global.ca|cg|cs|lu|cv.u32 "+
			"ld.global.nc.L1::no_allocate.L2::cache_hint?.L2::128B.v4.u32 ld.relaxed|acquire.cta|gpu|sys.global.u32 "+
			"ld.acquire.gpu.v2.u16|u64 ld.mmio.relaxed.sys.global.s16 ldu.global.v2?.f32", load),
		each("st."+types+" st.global|shared.v2|v4.s8|u16|f32 st.volatile|weak.global|shared::cta.v2?.u64 st.global.wb|cg|cs|wt.u32 "+
			"st.global.L1::evict_last.L2::cache_hint.v4.u32 st.relaxed|release.cta|gpu|sys.global.u32 st.release.gpu.v2.u16|u64", store),
		one("ld.b128", fillSlots+"ld.global.b128 w0, [%2+16]; st.shared.b128 [%3+16], w0; "+slotResult("shared")),
		one("cvta", fillSlots+"cvt.u64.u32 q1, %3; cvta.shared.u64 q2, q1; ld.b64 q3, [q2+16]; cvta.to.shared.u64 q4, q2; ld.shared.b64 q5, [q4+24]; "+
			"cvta.to.global.u64 q6, %2; add.u64 q6, q6, 32; ld.global.b64 q7, [q6+-16]; <result q3 q5 q7>"),
		same("isspacep.global|shared|local", "cvt.u64.u32 q1, %3; cvta.shared.u64 q1, q1; OP p0, q1; OP p1, %2; <result p0 p1>"),
		each("cp.async.cg.shared.global.L2::cache_hint?.L2::256B?", copyAsync("16")),
		each("cp.async.ca|cg.shared.global.L2::cache_hint?", copyAsync("16, r2")),
		each("cp.async.ca.shared.global", copyAsync("4, r3")),
		each("cp.async.ca.shared::cta.global", copyAsync("8, p1")),
	)
}

// oneNaN replaces a register's NaN by zero. Of a packed type that takes both halves.
func oneNaN(t, name string) string {
	if formats[class(t)] == "" {
		return ""
	}
	test := "setp.nan." + t + " p98, "
	if strings.HasSuffix(t, "x2") {
		return fmt.Sprintf("setp.nan.%s p97|p98, %s, %[2]s; or.pred p98, p98, p97; @p98 mov.b32 %[2]s, 0; ", t, name)
	}
	return fmt.Sprintf("%s%s, %[2]s; @p98 mov.b%[3]d %[2]s, 0; ", test, name, width(t))
}

func atomicCases() []sweepCase {
	text := func(form string) string {
		t, length := typesOf(form)[0], vectorLength(form)
		address, space := slot(form)
		code, hint := policy(form)
		olds, values, news := registers(t, 0, length), registers(t, 10, length), registers(t, 20, length)
		for i := range length {
			code += fmt.Sprintf("%s=<%s.%d>; %s=<%[2]s.%[5]d>; ", olds[i], class(t), i, values[i], (i+1)%4)
		}
		access := fmt.Sprintf(".volatile.%s.b%d ", space, width(t))
		if length > 1 {
			access = fmt.Sprintf(".volatile.%s.v%d.b%d ", space, length, width(t))
		}
		operands := address + ", " + operand(values) + hint
		if has(form, "cas") { // It is to succeed often.
			code += fmt.Sprintf("p1=<i32.2>; @p1 mov.%s %s, %s; %s=<i64.3>; ", t, values[0], olds[0], news[0])
			operands += ", " + news[0]
		}
		code += "st" + access + address + ", " + operand(olds) + "; "
		if has(form, "atom") {
			operands = operand(olds) + ", " + operands
		}
		code += "OP " + operands + "; ld" + access + operand(news) + ", " + address + "; "
		for _, name := range news {
			code += oneNaN(t, name)
		}
		return code + "<result " + strings.Join(append(olds, news...), " ") + ">"
	}
	return slices.Concat(
		each("atom|red.global.and|or|xor.b32|b64 atom|red.global|shared.inc|dec.u32 atom.global|shared.min|max.u32|s32|u64|s64 red.min|max.u32|s64 "+
			"atom|red.shared?.add.u32|s32|u64|f32|f64 atom.global.add.v2|v4?.f32 atom|red.add.noftz.f16|f16x2|bf16|bf16x2 red.global.add.noftz.v2.f16x2 "+
			"atom.global|shared.exch.b32|b64 atom.global|shared.cas.b16|b32|b64 atom.relaxed|acquire|release|acq_rel.cta|sys.add.u32 "+
			"red.release.gpu.global.add.L2::cache_hint.u32", text),
		same("fence.sc|acq_rel?.cta|gpu|sys membar.cta|gl|sys", fillSlots+"OP; "+slotResult("global")),
	)
}
