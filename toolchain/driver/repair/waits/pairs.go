package waits

import (
	"regexp"
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir/flow"
	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
)

// PairUp is a pass.Pass. Since Volta a shuffle in an `if` waits for the lanes of its mask that took the `else`, and
// exchanges with the shuffle there. A wave runs one side after the other, so such calls are made one call, which
// both sides pass through. That changes nothing for lanes whose masks leave each other out.
func PairUp(m *ir.Module, target pass.Target) []pass.Finding {
	p := newProgram(m)
	if target.Compat == "off" || p.functions[pass.Meet] == nil {
		return nil
	}
	pairing := &pairing{newOperations(p, target), map[string]bool{}}
	for _, f := range m.Functions {
		if !pairing.crossing[f.Name] || takesMask.MatchString(f.Name) || isForWaves(f.Name) {
			continue
		}
		if sets, unlike := pairing.partners(f); len(sets)+len(unlike) == 0 {
			continue
		}
		body := pairing.opened(f)
		sets, _ := pairing.partners(body)
		if len(sets) == 0 {
			continue
		}
		for _, calls := range sets {
			merge(m, body, calls)
		}
		// On a path from one side to the other, the marks of lifetimes would be untrue.
		for _, block := range body.Blocks {
			block.Instructions = slices.DeleteFunc(block.Instructions, (*ir.Instruction).IsLifetimeMarker)
		}
		demoteValues(m, body)
		*f = *body
	}
	return nil
}

// takesMask matches CUDA's warp functions that name their lanes, and the members of a group.
var takesMask = regexp.MustCompile(`^@_Z(L?\d+__(\w+_sync|syncwarp)|NK18cooperative_groups)`)

type pairing struct {
	*operations
	known map[string]bool
}

// namesItsLanes reports whether a function crosses lanes, and never depends on which of them happen to be active.
func (p *pairing) namesItsLanes(name string) bool {
	if known, ok := p.known[name]; ok || !p.crossing[name] {
		return known
	}
	p.known[name] = false // If it is recursive.
	p.known[name] = takesMask.MatchString(name) || !p.functions[name].Contains(func(in *ir.Instruction) bool {
		return isMark(in.Callee()) || p.crosses(in) && !p.namesItsLanes(in.Callee())
	})
	return p.known[name]
}

// opened returns a copy of a function, into which it has inlined what the sides of a branch call in place of each
// other, until that shows the warp functions inside.
func (p *pairing) opened(f *ir.Function) *ir.Function {
	for {
		_, unlike := p.partners(f)
		unlike = slices.DeleteFunc(unlike, func(in *ir.Instruction) bool {
			return takesMask.MatchString(in.Callee()) || isForWaves(in.Callee()) || !canInline(p.functions[in.Callee()], in)
		})
		if f = newInliner(p.program, func(in *ir.Instruction) bool { return slices.Contains(unlike, in) }).body(f); len(unlike) == 0 {
			return f
		}
	}
}

// partners looks at the calls that come equally far into different sides of a branch. It returns the sets of those
// that are of one function, and the calls that find only other functions there.
func (p *pairing) partners(f *ir.Function) (sets [][]*ir.Instruction, unlike []*ir.Instruction) {
	type place struct {
		loop   *ir.Block
		before int // The most calls that a lane can have made on its way, in this trip.
	}
	type rank struct {
		place
		callee string
	}
	graph, indices, callees := flow.New(f), map[rank]int{}, map[place]int{}
	var visit func(nodes []flow.Node)
	visit = func(nodes []flow.Node) {
		made := map[*ir.Block]int{}
		for i, node := range nodes {
			blocks, before := flow.Blocks(nodes[i:i+1]), 0
			for _, block := range blocks {
				before = max(before, made[block])
			}
			if node.Body != nil {
				visit(node.Body)
			}
			for _, in := range node.Block.Instructions {
				if node.Body != nil || !p.namesItsLanes(in.Callee()) {
					continue
				}
				r := rank{place{nodes[0].Block, before}, in.Callee()}
				if _, ok := indices[r]; !ok {
					indices[r], sets = len(sets), append(sets, nil)
					callees[r.place]++
				}
				sets[indices[r]] = append(sets[indices[r]], in)
				before++
			}
			for _, block := range blocks {
				for _, next := range graph.Successors[block] {
					made[next] = max(made[next], before)
				}
			}
		}
	}
	visit(graph.Nodes)
	for r, i := range indices {
		if len(sets[i]) == 1 && callees[r.place] > 1 {
			unlike = append(unlike, sets[i][0])
		}
	}
	return slices.DeleteFunc(sets, func(calls []*ir.Instruction) bool { return len(calls) < 2 }), unlike
}

// merge replaces calls by one in a new block, from which each lane goes back to its own side.
func merge(m *ir.Module, f *ir.Function, calls []*ir.Instruction) {
	var slots []*ir.Instruction
	common, call := &ir.Block{Label: m.Temporary()}, calls[0].Clone()
	side, result := newSlot(m, &slots, "i32"), ""
	if call.Result != "" {
		call.Result, result = m.Temporary(), newSlot(m, &slots, resultType(m, call))
	}
	arguments, varying := call.Arguments(), make([]string, len(call.Arguments()))
	for i, argument := range arguments {
		if slices.ContainsFunc(calls, func(other *ir.Instruction) bool { return !slices.Equal(other.Arguments()[i], argument) }) {
			value := m.Temporary()
			varying[i] = newSlot(m, &slots, typeOf(argument))
			common.Instructions = append(common.Instructions, load(value, typeOf(argument), varying[i]))
			arguments[i] = ir.Join(argument[:len(argument)-len(valueOf(argument))], value)
		}
	}
	call.Redirect(call.Callee(), arguments)
	common.Instructions = append(common.Instructions, call)
	if result != "" {
		common.Instructions = append(common.Instructions, store(resultType(m, call), call.Result, result))
	}

	var rests []*ir.Block
	var cases ir.Tokens
	for number, own := range calls {
		block := f.Blocks[slices.IndexFunc(f.Blocks, func(b *ir.Block) bool { return slices.Contains(b.Instructions, own) })]
		at := slices.Index(block.Instructions, own)
		rest := &ir.Block{Label: m.Temporary(), Instructions: slices.Clone(block.Instructions[at+1:])}
		if result != "" {
			prepend(rest, []*ir.Instruction{load(own.Result, resultType(m, own), result)})
		}
		block.Instructions = block.Instructions[:at]
		for i, argument := range own.Arguments() {
			if varying[i] != "" {
				block.Instructions = append(block.Instructions, store(typeOf(argument), valueOf(argument), varying[i]))
			}
		}
		set(block, "i32", number, side)
		block.Add("br label", common.Label)
		if rests = append(rests, rest); number > 0 {
			cases = ir.Join(cases, "i32", number, ", label", rest.Label)
		}
	}
	from := m.Temporary()
	common.Instructions = append(common.Instructions, load(from, "i32", side))
	common.Add("switch i32", from, ", label", rests[0].Label, "[", cases, "]")
	f.Blocks = append(append(f.Blocks, common), rests...)
	prepend(f.Blocks[0], slots)
}
