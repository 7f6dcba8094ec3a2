package schedule

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir/flow"
)

// markSites adds the sites that follow from the shape of the code, and drops those that add nothing.
func (s *scheduler) markSites(calls *ir.CallGraph) {
	polls := map[*ir.Instruction]bool{}
	for _, f := range s.m.Functions {
		flow.Simplify(f)
		findPolls(f, polls)
	}
	shared := sharedPointers(s.m)
	for _, f := range s.m.Functions {
		markOverwrites(f, shared[f.Name])
		markRereads(f, shared[f.Name])
	}
	s.polling = calls.Reaching(func(in *ir.Instruction) bool { return polls[in] })
	for _, f := range s.m.Functions {
		if s.polling[f.Name] {
			s.markSpins(f, polls)
		}
		// A site would give each lane of a threaded kernel a stack.
		if !s.Threaded && primitive.IsKernel(s.m, f) {
			markGridStrides(f)
		}
	}
	s.waiting = calls.Reaching(primitive.IsSite)
	s.spinning = calls.Reaching(isSiteOfKind(primitive.Spin))
	for _, f := range s.m.Functions {
		if s.waiting[f.Name] {
			s.markLoops(f)
			dropRedundantSites(f)
		}
	}
}

func isSiteOfKind(kind primitive.SiteKind) func(*ir.Instruction) bool {
	return func(in *ir.Instruction) bool { return primitive.IsSite(in) && primitive.KindOf(in) == kind }
}

// findPolls notes the atomic and volatile reads whose results are used.
func findPolls(f *ir.Function, polls map[*ir.Instruction]bool) {
	candidates := map[string]*ir.Instruction{}
	for in := range f.Instructions() {
		if primitive.MayPoll(in) {
			candidates[in.Result] = in
		}
	}
	if len(candidates) == 0 {
		return
	}
	for in := range f.Instructions() {
		for _, token := range in.Tokens {
			if poll := candidates[token]; poll != nil {
				polls[poll] = true
			}
		}
	}
}

// markSpins treats each loop that polls as one that may wait for another wave. Its lanes leave it together,
// as on the hardware. The engine is shown what the loop reads and what it compares to decide on leaving,
// which is how it tells waiting from working.
func (s *scheduler) markSpins(f *ir.Function, polls map[*ir.Instruction]bool) {
	graph := flow.New(f)
	observed := map[*ir.Instruction]bool{}
	for _, loop := range flow.Loops(graph.Nodes) {
		blocks, exits := flow.Blocks(loop.Body), graph.Exits(loop)
		at := find(blocks, func(in *ir.Instruction) bool { return polls[in] || s.polling.CalledBy(in) })
		if at == nil {
			continue
		}
		if isCounted(graph, loop) {
			insertSite(loop.Block, primitive.NewSite(primitive.Loop).At(at))
			continue
		}
		insertSite(loop.Block, primitive.NewSite(primitive.Spin).At(at))
		for _, exit := range exits {
			if !primitive.IsLoopSite(exit.Instructions[len(exit.Phis())]) {
				insertSite(exit, primitive.NewSite(primitive.Converge).At(at))
			}
		}
		for _, block := range blocks {
			leaves := slices.ContainsFunc(graph.Successors[block], func(b *ir.Block) bool { return slices.Contains(exits, b) })
			for _, in := range block.Instructions {
				observed[in] = observed[in] || polls[in] || leaves && (in.Op() == "icmp" || in.Op() == "fcmp")
			}
		}
	}
	mayBeCalledInLoop := !primitive.IsKernel(s.m, f)
	f.Rewrite(func(in *ir.Instruction) []*ir.Instruction {
		if observed[in] || polls[in] && mayBeCalledInLoop {
			return s.observe(in)
		}
		return nil
	})
}

// observe returns the instruction, and calls that show the engine its operands or its result.
func (s *scheduler) observe(in *ir.Instruction) []*ir.Instruction {
	code := []*ir.Instruction{in}
	show := func(name string, typ ir.Tokens, value string) {
		layout, err := s.m.LayoutOf(typ)
		if err != nil || len(typ) != 1 || value[0] != '%' {
			return
		}
		// Going through an integer of any width keeps this to one shape for all types.
		bits, wide := ir.Derive(in.Result, name+".bits"), ir.Derive(in.Result, name)
		cast, integer := "bitcast", typ[0]
		if typ[0] == "ptr" {
			cast = "ptrtoint"
		}
		if typ[0][0] != 'i' {
			integer = "i" + ir.Join(layout.Size * 8)[0]
		}
		resize := "bitcast"
		if layout.Size > 8 {
			resize = "trunc"
		} else if integer != "i64" {
			resize = "zext"
		}
		code = append(code,
			ir.Build(bits, "=", cast, typ, value, "to", integer),
			ir.Build(wide, "=", resize, integer, bits, "to i64"),
			ir.Build("call void", abi.Observe.Name, "(i64", wide, ")").At(in))
	}
	operands := in.Operands()
	switch in.Op() {
	case "icmp", "fcmp":
		show("left", operands[0].Type(), operands[0].Last())
		show("right", operands[0].Type(), operands[1].Last())
	case "cmpxchg":
		old := ir.Derive(in.Result, "old")
		code = append(code, ir.Build(old, "= extractvalue", s.m.ResultType(in), in.Result, ", 0"))
		show("seen", operands[1].Type(), old)
	default:
		show("seen", s.m.ResultType(in), in.Result)
	}
	return code
}

// markLoops gives each loop that has a site one at its header too. Without it, lanes that skip the site on
// one trip would meet the others there on the next.
func (s *scheduler) markLoops(f *ir.Function) {
	for _, loop := range flow.Loops(flow.New(f).Nodes) {
		at := find(flow.Blocks(loop.Body), func(in *ir.Instruction) bool { return primitive.IsSite(in) || s.waiting.CalledBy(in) })
		if at != nil && !slices.ContainsFunc(loop.Block.Instructions, primitive.IsLoopSite) {
			insertSite(loop.Block, primitive.NewSite(primitive.Loop).At(at))
		}
	}
}

func find(blocks []*ir.Block, match func(*ir.Instruction) bool) *ir.Instruction {
	for _, block := range blocks {
		if i := slices.IndexFunc(block.Instructions, match); i >= 0 {
			return block.Instructions[i]
		}
	}
	return nil
}

func insertSite(block *ir.Block, site *ir.Instruction) {
	block.Instructions = slices.Insert(block.Instructions, len(block.Phis()), site)
}

// covers reports whether lanes that wait at one site gain nothing from another next to it.
func covers(site, other *ir.Instruction) bool {
	if !primitive.IsSite(site) || !primitive.IsSite(other) {
		return false
	}
	kind, otherKind := primitive.KindOf(site), primitive.KindOf(other)
	syncs := otherKind == primitive.Sync || otherKind == primitive.WarpSync
	return otherKind == primitive.Converge || syncs && (kind == otherKind || kind == primitive.Barrier)
}

// dropRedundantSites removes a site that stands next to one that covers it, as the fences of __syncthreads do.
func dropRedundantSites(f *ir.Function) {
	for _, block := range f.Blocks {
		var kept []*ir.Instruction
		for _, in := range block.Instructions {
			if len(kept) > 0 && covers(kept[len(kept)-1], in) {
				continue
			}
			if len(kept) > 0 && covers(in, kept[len(kept)-1]) {
				kept = kept[:len(kept)-1]
			}
			kept = append(kept, in)
		}
		block.Instructions = dropIdleSites(kept)
	}
}

// An effect is the most that some code does to memory.
type effect int

const (
	nothing effect = iota
	reads
	anything
)

func effectOf(in *ir.Instruction) effect {
	switch op := in.Op(); {
	case op == "load" && !in.Tokens.Has("atomic"):
		return reads
	case primitive.IsFact(in) || op != "call" && !hasEffect(op):
		return nothing
	}
	return anything
}

var hasEffect = ir.Set("load store atomicrmw cmpxchg fence br switch indirectbr ret unreachable")

// dropIdleSites removes from a block each Converge that orders nothing: its lanes are together since the site before,
// and have since done nothing, or have only read and go on only reading up to the next.
func dropIdleSites(code []*ir.Instruction) (kept []*ir.Instruction) {
	since := anything
	for i, in := range code {
		switch {
		case !primitive.IsSite(in):
			since = max(since, effectOf(in))
		case primitive.KindOf(in) == primitive.Converge && (since == nothing || since == reads && onlyReads(code[i+1:])):
			continue
		default:
			since = nothing
		}
		kept = append(kept, in)
	}
	return kept
}

func onlyReads(code []*ir.Instruction) bool {
	return primitive.IsSite(code[slices.IndexFunc(code, func(in *ir.Instruction) bool { return effectOf(in) == anything })])
}
