package main

import (
	"slices"
	"strings"
)

// groups parts a warp in two by a mask, which it leaves in r9: the whole warp in every other one.
const groups = "mov.u32 r8, %%tid.x; mov.u32 r7, %%lanemask_eq; and.b32 r7, r7, 0x9c3f0561; setp.ne.u32 p9, r7, 0; " +
	"selp.b32 r9, 0x9c3f0561, ~0x9c3f0561, p9; and.b32 r8, r8, 32; setp.eq.u32 p8, r8, 0; @p8 mov.b32 r9, -1; "

// agree makes r1 and p1 the same in all lanes of some warps.
const agree = "r1=<count.0>; and.b32 r1, r1, 3; mov.u32 r6, %%ctaid.x; setp.lt.u32 p7, r6, 8; @p7 and.b32 r1, r6, 1; setp.ne.u32 p1, r1, 0; "

func warpCases() []sweepCase {
	return slices.Concat(
		same("shfl.sync.up|down|bfly|idx.b32", "r1=<i32.0>; r2=<count.1>; r3=<i32.2>; OP r0|p0, r1, r2, r3, -1; OP r4, r1, 3, 0x181f, -1; <result r0 p0 r4>"),
		same("vote.sync.all|any|uni.pred", groups+agree+"OP p0, p1, r9; OP p2, !p1, r9; <result p0 p2>"),
		same("vote.sync.ballot.b32", groups+agree+"OP r0, !p1, r9; <result r0>"),
		same("activemask.b32", "bar.warp.sync -1; OP r0; <result r0>"),
		each("match.any|all.sync.b32|b64", func(form string) string {
			result, value := "r0", register(typesOf(form)[0], 1)
			if has(form, "all") {
				result = "r0|p0"
			}
			return groups + agree + "mov.b64 q1, {7, r1}; OP " + result + ", " + value + ", r9; <result " + strings.ReplaceAll(result, "|", " ") + ">"
		}),
		same("redux.sync.add|min|max.u32|s32 redux.sync.and|or|xor.b32", groups+"r1=<i32.0>; OP r0, r1, r9; <result r0>"),
		same("elect.sync", "OP r0|p0, -1; <result r0 p0>"),
	)
}

// Each half of the block has a barrier of its own, whose number is in r5.
const halves = "mov.u32 r4, %%tid.x; shr.u32 r5, r4, 6; add.u32 r5, r5, 1; "

func barrierCases() []sweepCase {
	// exchange has each thread read, after some barrier, what the thread at a distance wrote before it.
	exchange := func(distance, barrier string) string {
		return halves + "xor.b32 r6, r4, " + distance + "; sub.s32 r6, r6, r4; mad.lo.s32 r6, r6, 32, %3; r1=<i32.0>; bar.sync 0; st.shared.b32 [%3], r1; " +
			barrier + " bar.sync 0; <result r1>"
	}
	const read = " ld.shared.b32 r1, [r6];"
	return slices.Concat(
		same("bar.cta?.sync barrier.sync.aligned?", exchange("127", "OP 3;"+read)),
		same("barrier.cta.sync", exchange("63", "OP r5, 64;"+read)),
		same("bar|barrier.arrive", exchange("64", "setp.eq.u32 p0, r5, 1; @p0 OP 7, 128; @!p0 bar.sync 7, 128; @!p0"+read)),
		same("bar|barrier.red.popc.u32", halves+agree+"OP r0, 0, p1; OP r2, r5, 64, !p1; <result r0 r2>"),
		same("bar.red.and|or.pred", halves+agree+"OP p0, 0, p1; OP p2, r5, 64, !p1; <result p0 p2>"),
	)
}
