// Package primitive names the few operations in terms of which every GPU feature is written on the way to the
// CPU. Package lower and the device library (toolchain/cpu/compiler/device) produce calls of them, and package schedule
// replaces those. The numbers are those of toolchain/cpu/abi/execution.h.
package primitive

import (
	"strconv"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// The primitives.
const (
	// Word(i32 which) and Pointer(i32 which) return a fact that stays the same for the life of a thread.
	Word    = "@cpu.word"
	Pointer = "@cpu.pointer"
	// Shared(i32 id, i32 size, i32 alignment) returns the address of a __shared__ variable.
	Shared = "@cpu.shared"
	// Site(i32 kind) is a place where a lane waits for others.
	Site = "@cpu.site"
	// Offer(i32 value) is what the lane brings to the Exchange or Vote that follows.
	Offer = "@cpu.offer"
	// Stop(i32 reason, ptr text) ends the launch.
	Stop = "@cpu.stop"
)

// Declarations has each primitive's declaration. Facts are pure, so that LLVM merges and drops their calls.
var Declarations = map[string]string{
	Word:    "i32 " + Word + "(i32)" + pure,
	Pointer: "ptr " + Pointer + "(i32)" + pure,
	Shared:  "ptr " + Shared + "(i32, i32, i32)" + pure,
	Site:    "void " + Site + "(i32) convergent nomerge nounwind",
	Offer:   "void " + Offer + "(i32) nounwind",
	Stop:    "void " + Stop + "(i32, ptr) nomerge nounwind",
}

const pure = " nounwind willreturn memory(none)"

// KernelAttribute marks a kernel, and holds the name by which the host knows it.
const KernelAttribute = "cpu-kernel"

// MaxThreadsAttribute holds the largest block with which a kernel may be launched.
const MaxThreadsAttribute = "cpu-max-threads"

// The arguments of Word that differ between the lanes of a run: each grows by one from lane to lane.
const (
	WordThreadX = 0
	WordLane    = 1
)

// WordGridDim is the argument of Word for the grid's size in x. Those for y and z follow, and are the last.
const WordGridDim = 10

// The arguments of Pointer.
const (
	PointerBlock = iota
	PointerLocals
	PointerArguments
	PointerShared
	PointerDynamicShared
	PointerCount
)

// A SiteKind is the argument of Site.
type SiteKind int

// The kinds of site.
const (
	Converge SiteKind = iota // The lanes of a wave come together.
	Exchange                 // And see what each offered.
	Vote                     // And see which of them offered something other than 0.
	Barrier                  // The threads of a block come together.
	Loop                     // Lanes come together before the next trip round a loop.
	Spin                     // And other waves get a turn, because the loop may be waiting for one.
	Call                     // No lane waits here, but the callee has sites.
)

// Unsupported is the reason for a Stop at something that the CPU device cannot do.
const Unsupported = 0

// NewSite returns a call of Site.
func NewSite(kind SiteKind) *ir.Instruction { return ir.Build("call void", Site, "(i32", kind, ")") }

// IsSite reports whether an instruction calls Site.
func IsSite(in *ir.Instruction) bool { return in.Callee() == Site }

// KindOf returns the kind of a call of Site.
func KindOf(in *ir.Instruction) SiteKind { return SiteKind(Constant(in, 0)) }

// IsFact reports whether an instruction calls Word, Pointer or Shared.
func IsFact(in *ir.Instruction) bool {
	callee := in.Callee()
	return callee == Word || callee == Pointer || callee == Shared
}

// Constant returns an integer argument of a call of a primitive.
func Constant(in *ir.Instruction, index int) int {
	n, err := strconv.Atoi(in.Arguments()[index].Last())
	if err != nil {
		panic("a primitive of the CPU device needs a constant argument: " + in.String())
	}
	return n
}

// MayPoll reports whether an instruction can see a value that another thread writes meanwhile.
func MayPoll(in *ir.Instruction) bool {
	op := in.Op()
	return op == "atomicrmw" || op == "cmpxchg" || op == "load" && (in.Tokens[1] == "atomic" || in.Tokens[1] == "volatile")
}

// Load returns instructions that give `result` the value of a Word or Pointer in the BlockState at `block`.
func Load(result, fact string, which int, block string) []*ir.Instruction {
	const pointerSize, wordSize = 8, 4
	typ, offset := "ptr", which*pointerSize
	if fact == Word {
		typ, offset = "i32", PointerCount*pointerSize+which*wordSize
	}
	address := ir.Derive(result, "field")
	return []*ir.Instruction{
		ir.Build(address, "= getelementptr inbounds i8, ptr", block, ", i64", offset),
		ir.Build(result, "= load", typ, ", ptr", address),
	}
}

// IsLoopSite reports whether an instruction is the site at a loop's header.
func IsLoopSite(in *ir.Instruction) bool {
	return IsSite(in) && (KindOf(in) == Loop || KindOf(in) == Spin)
}
