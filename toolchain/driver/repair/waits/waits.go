// Package waits lets a thread wait for another of its own wave, as it can on NVIDIA's GPUs since Volta.
//
// The lanes of a wave leave a loop together, so one that spins for a lock keeps the holder from ever releasing it.
// The cure follows ElTantawy and Aamodt's "MIMD Synchronization on SIMT Architectures": the loop's way back is
// moved past all the code that could end the wait. That code becomes the body of one outer loop. In each round of
// it a lane runs from where it stopped until it has to wait again.
//
// A function that reaches no waiting loop is left as it is.
package waits

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
)

// A call of wait opens the header of each waiting loop while this pass runs.
const wait = "@rules_hip.wait"

func isWait(in *ir.Instruction) bool { return in.Callee() == wait }

const (
	leftWaiting = "this loop waits for another thread, in a function that cannot be made part of its kernel: it is " +
		"recursive, or is called through a pointer or from another file. It hangs on an AMD GPU if a thread of the same " +
		"wave has to return from the function to end the wait. Define it inline in a header, and call it by name"
	unseenCall = "after a loop that waits for another thread, this call needs the whole wave, since it is recursive, or " +
		"goes through a pointer or to another file. It hangs on an AMD GPU if a thread of the same wave waits for what " +
		"follows. Define the function inline in a header, and call it by name"
	builtinCall = "after a loop that waits for another thread, this builtin of AMD's needs the whole wave. It hangs on an AMD " +
		"GPU if a thread of the same wave waits for what follows. Use a function that takes a mask, such as __shfl_sync"
)

// Interleave is a pass.Pass. It warns of the loops that it cannot make safe.
func Interleave(m *ir.Module, target pass.Target) (findings []pass.Finding) {
	defer dropMarks(m)
	if target.Compat == "off" {
		return nil
	}
	p := newProgram(m)
	if !p.markWaitingLoops() {
		return nil
	}
	kinds := newOperations(p, target)
	inliner := newInliner(p, kinds.isInlined)
	for _, f := range p.roots(kinds.waiting, inliner, target) {
		body := inliner.body(f)
		if !body.Contains(isWait) {
			continue
		}
		r := newRegion(body, kinds)
		if call := r.waveCallUnderLock(); call != nil && isIntrinsic(call.Callee()) {
			findings = append(findings, pass.Finding{At: call, Message: builtinCall, Warning: true})
		} else if call != nil {
			findings = append(findings, pass.Finding{At: call, Message: unseenCall, Warning: true})
		}
		if loop := r.waitPastReturn(); loop != nil && !f.IsKernel() {
			findings = append(findings, pass.Finding{At: loop, Message: leftWaiting, Warning: true})
		}
		r.dispatch()
		*f = *body
	}
	return findings
}

// roots returns the functions that reach a waiting loop, and that some caller may not inline.
func (p *program) roots(waiting ir.FunctionSet, inliner *inliner, target pass.Target) (roots []*ir.Function) {
	for _, f := range p.module.Functions {
		if waiting[f.Name] {
			inliner.prepare(f)
		}
	}
	for _, f := range p.module.Functions {
		exported := target.Relocatable && !f.IsDiscardable()
		if waiting[f.Name] && (f.IsKernel() || p.calls.Escapes(f) || inliner.stillCalled[f.Name] || exported) {
			roots = append(roots, f)
		}
	}
	return roots
}

var isMark = ir.Set(pass.Meet + " " + pass.Part + " " + wait)

func dropMarks(m *ir.Module) {
	m.Functions = slices.DeleteFunc(m.Functions, func(f *ir.Function) bool { return isMark(f.Name) })
	for _, f := range m.Functions {
		for _, block := range f.Blocks {
			block.Instructions = slices.DeleteFunc(block.Instructions, func(in *ir.Instruction) bool {
				return len(in.Tokens) > 2 && in.Tokens[1] == "void" && isMark(in.Tokens[2])
			})
		}
	}
}
