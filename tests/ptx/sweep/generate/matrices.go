package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

func matrixCases() []sweepCase {
	// Each lane names the slot of another of its warp.
	const row = "mov.u32 r8, %%laneid; xor.b32 r9, r8, 13; sub.s32 r9, r9, r8; mad.lo.s32 r9, r9, 32, %3; cvt.u64.u32 q9, r9; cvta.shared.u64 q9, q9; "
	fragments := func(form string) (names []string, address string) {
		_, rest, _ := strings.Cut(form, ".x")
		if address = "[q9+16]"; has(form, "shared") {
			address = "[r9+16]"
		}
		return registers("b32", 1, int(rest[0]-'0')), address
	}
	const dense, wait = "mma.sync.aligned.", "bar.warp.sync -1; "
	return slices.Concat(
		each("ldmatrix.sync.aligned.m8n8.x1|x2|x4.trans?.shared?.b16", func(form string) string {
			names, address := fragments(form)
			return fillSlots + wait + row + "OP " + list(names) + ", " + address + "; " + wait + "<result " + strings.Join(names, " ") + ">"
		}),
		each("stmatrix.sync.aligned.m8n8.x1|x2|x4.trans?.shared.b16", func(form string) string {
			names, address := fragments(form)
			return fillSlots + wait + row + "r1=<i16.0>; r2=<i16.1>; r3=<i16.2>; r4=<i16.3>; OP " + address + ", " + list(names) + "; " + wait + slotResult("shared")
		}),
		same("movmatrix.sync.aligned.m8n8.trans.b16", "r1=<i16.0>; OP r0, r1; <result r0>"),
		each(dense+"m16n8k8|m16n8k16.row.col.f16.f16.f16.f16 "+dense+"m16n8k8|m16n8k16.row.col.f32.f16.f16.f32 "+
			dense+"m16n8k8|m16n8k16.row.col.f32.bf16.bf16.f32 "+dense+"m16n8k4|m16n8k8.row.col.f32.tf32.tf32.f32 "+
			dense+"m8n8k4.row.col.f64.f64.f64.f64 "+
			dense+"m8n8k16|m16n8k16|m16n8k32.row.col.satfinite?.s32.u8|s8.u8|s8.s32 "+
			dense+"m8n8k32|m16n8k32|m16n8k64.row.col.satfinite?.s32.u4|s4.s4.s32 "+dense+"m16n8k64.row.col.s32.s4.u4.s32 "+
			dense+"m8n8k128|m16n8k128|m16n8k256.row.col.s32.b1.b1.s32.xor|and.popc "+
			dense+"m8n8k4.row|col.row|col.f16.f16.f16.f16 "+dense+"m8n8k4.row|col.row|col.f32.f16.f16.f32", product),
	)
}

func product(form string) string {
	var m, k int
	if _, err := fmt.Sscanf(form, "mma.sync.aligned.m%dn8k%d", &m, &k); err != nil {
		panic(err)
	}
	types, lanes, holder := typesOf(form), 32, "b32"
	if types[0] == "f64" {
		holder = "b64"
	} else if m == 8 && k == 4 {
		lanes = 8
	}
	text, next := "", 0
	fragment := func(t string, elements int) []string {
		inputs := map[string]string{"f16": "wholef16", "bf16": "wholebf16", "f32": "wholef32", "tf32": "wholef32", "f64": "f64"}[t]
		names := registers(holder, next, elements*width(t)/lanes/width(holder))
		for _, name := range names {
			text += fmt.Sprintf("%s=<%s.%d>; ", name, cmp.Or(inputs, "i32"), (next+next/4)%4)
			if next++; t == "tf32" { // These bits take no part.
				text += fmt.Sprintf("or.b32 %s, %[1]s, 0x1fff; ", name)
			}
		}
		return names
	}
	a, b, c := fragment(types[1], m*k), fragment(types[2], 8*k), fragment(types[3], 8*m)
	text += "OP " + list(c) + ", " + list(a) + ", " + list(b) + ", " + list(c) + "; "
	for _, name := range c {
		text += oneZeroAndNaN(types[0], name)
	}
	return text + "<result " + strings.Join(c, " ") + ">"
}

// oneZeroAndNaN hides what depends on the order of a sum of whole numbers, the sign of a zero, and the bits of a NaN.
func oneZeroAndNaN(t, name string) string {
	switch t {
	case "f16":
		return fmt.Sprintf("mov.b32 r98, 0; add.f16x2 %s, %[1]s, r98; ", name)
	case "f32":
		return fmt.Sprintf("add.rn.f32 %s, %[1]s, 0f00000000; ", name)
	case "f64":
		return oneNaN(t, name)
	}
	return ""
}
