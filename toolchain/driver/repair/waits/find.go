package waits

import (
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir/flow"
)

// A poll is a read that can see what another thread writes meanwhile.
func isPoll(in *ir.Instruction) bool { return isShared(in) && in.Result != "" }

// A loop with a fence reads all memory afresh on each trip.
func isFence(in *ir.Instruction) bool { return strings.Contains(in.Callee(), "__threadfence") }

// A listener finds the instructions through which a function can learn the result of a poll.
type listener struct {
	*program
	polling ir.FunctionSet
	heard   map[*ir.Function]map[*ir.Instruction]bool
}

func (l *listener) heardIn(f *ir.Function) map[*ir.Instruction]bool {
	if f == nil || !l.polling[f.Name] || isForWaves(f.Name) {
		return nil
	}
	if heard, ok := l.heard[f]; ok {
		return heard
	}
	heard, used, locals := map[*ir.Instruction]bool{}, usedValues(f), localPointers(f)
	l.heard[f] = heard
	for in := range f.Instructions() {
		if isPoll(in) && used[in.Result] && !locals[addressOf(in)] {
			heard[in] = true
		} else if len(l.heardIn(l.functions[in.Callee()])) > 0 {
			if used[in.Result] || slices.ContainsFunc(in.Tokens, func(token string) bool { return locals[token] }) || in.Tokens.Has("dereferenceable") {
				heard[in] = true
			}
		}
	}
	return heard
}

// markWaitingLoops opens each waiting loop with a call of wait, and reports whether there was any.
func (p *program) markWaitingLoops() bool {
	l := &listener{program: p, heard: map[*ir.Function]map[*ir.Instruction]bool{}}
	l.polling = p.reaching(func(f *ir.Function, in *ir.Instruction) bool {
		return (isPoll(in) || isFence(in)) && !isForWaves(f.Name)
	})
	inliner := newInliner(p, func(in *ir.Instruction) bool { return l.polling.CalledBy(in) && !isForWaves(in.Callee()) })
	marks := map[*ir.Block]*ir.Instruction{}
	for _, f := range p.module.Functions {
		if !l.polling[f.Name] || isForWaves(f.Name) {
			continue
		}
		var whole *analysis
		for _, loop := range flow.Loops(flow.New(f).Nodes) {
			at := find(flow.Blocks(loop.Body), func(in *ir.Instruction) bool { return l.heardIn(f)[in] || isFence(in) })
			if at == nil {
				continue
			}
			if whole == nil {
				whole = analyse(inliner.prepare(f))
			}
			if whole.loopAt(loop.Block.Label).waits() {
				marks[loop.Block] = ir.Build("call void", wait, "()").At(at)
			}
		}
	}
	for header, mark := range marks {
		header.Instructions = slices.Insert(header.Instructions, len(header.Phis()), mark)
	}
	return len(marks) > 0
}

func find(blocks []*ir.Block, match func(*ir.Instruction) bool) *ir.Instruction {
	for _, block := range blocks {
		if i := slices.IndexFunc(block.Instructions, match); i >= 0 {
			return block.Instructions[i]
		}
	}
	return nil
}
