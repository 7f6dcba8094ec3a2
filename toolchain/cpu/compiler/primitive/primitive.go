// Package primitive names the few operations in terms of which every GPU feature is written on the way to the
// CPU. Package lower and the device library (toolchain/cpu/compiler/device) produce calls of them, and package schedule
// replaces those. Their arguments are the numbers of package abi.
package primitive

import (
	"strconv"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// The primitives.
const (
	// Word(i32 which) and Pointer(i32 which) return a fact that stays the same for the life of a thread.
	Word    = "@cpu.word"
	Pointer = "@cpu.pointer"
	// Shared(i32 id, i32 size, i32 alignment, ptr name) returns the address of a __shared__ variable.
	Shared = "@cpu.shared"
	// Site(i32 kind) is a place where a lane waits for others.
	Site = "@cpu.site"
	// Offer(i32 value) is what the lane brings to the Exchange or Vote that follows.
	Offer = "@cpu.offer"
	// Ask(i32 lane) names the lane whose offer it is to receive at that Exchange.
	Ask = "@cpu.ask"
	// Shuffled(i32 result, i32 address, i32 value) returns the result of a shuffle, and marks it for package instrument.
	Shuffled = "@cpu.shuffled"
	// Stop(i32 reason, ptr text) ends the launch.
	Stop = "@cpu.stop"
)

// Declarations has each primitive's declaration. Facts are pure, so that LLVM merges and drops their calls.
var Declarations = map[string]string{
	Word:     "i32 " + Word + "(i32)" + pure,
	Pointer:  "ptr " + Pointer + "(i32)" + pure,
	Shared:   "ptr " + Shared + "(i32, i32, i32, ptr)" + pure,
	Site:     "void " + Site + "(i32) convergent nomerge nounwind",
	Offer:    "void " + Offer + "(i32) nounwind",
	Ask:      "void " + Ask + "(i32) nounwind",
	Shuffled: "i32 " + Shuffled + "(i32, i32, i32) nounwind",
	Stop:     "void " + Stop + "(i32, ptr) nomerge nounwind",
}

const pure = " nounwind willreturn memory(none)"

// WidestAccess is the most bytes that a GPU moves at once, and so the greatest alignment that it needs.
const WidestAccess = 16

// KernelAttribute marks a kernel, and holds the name by which the host knows it.
const KernelAttribute = "cpu-kernel"

// IsKernel reports whether a function of a lowered module is a kernel.
func IsKernel(m *ir.Module, f *ir.Function) bool {
	_, marked := m.Attribute(f, KernelAttribute)
	return marked
}

// MaxThreadsAttribute holds the largest block with which a kernel may be launched.
const MaxThreadsAttribute = "cpu-max-threads"

// A SiteKind is the argument of Site.
type SiteKind int

// The kinds of site.
const (
	Converge SiteKind = abi.SiteKindConverge // The lanes of a wave come together.
	Exchange SiteKind = abi.SiteKindExchange // And see what each offered.
	Vote     SiteKind = abi.SiteKindVote     // And see which of them offered something other than 0.
	Barrier  SiteKind = abi.SiteKindBarrier  // The threads of a block come together.
	Loop     SiteKind = abi.SiteKindLoop     // Lanes come together before the next trip round a loop.
	Spin     SiteKind = abi.SiteKindSpin     // And other waves get a turn, because the loop may be waiting for one.
	Call     SiteKind = abi.SiteKindCall     // No lane waits here, but the callee has sites.
	Sync     SiteKind = abi.SiteKindSync     // As Converge, and the checker takes the accesses of the lanes as ordered.
	WarpSync SiteKind = abi.SiteKindWarpSync // The same, but only within each 32 lanes.
)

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
	typ, offset := "ptr", abi.BlockStatePointers+which*pointerSize
	if fact == Word {
		typ, offset = "i32", abi.BlockStateWords+which*wordSize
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

// Declare adds the declaration of a service of the runtime.
func Declare(m *ir.Module, service abi.Service, attributes string) {
	m.Declare(service.Result, service.Name, "(", service.Parameters, ") nounwind", attributes)
}
