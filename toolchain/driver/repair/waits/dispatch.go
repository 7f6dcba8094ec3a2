package waits

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir/flow"
	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
)

const ballot = "@llvm.amdgcn.ballot.i64"

// A dispatcher is the loop round a region:
//
//	top:    go to the block that the lane's state names
//	        ... the region, whose lanes come to the bottom when they have to wait, or have left it ...
//	bottom: if any lane of the wave is still in the region, go to the top; else go where the lane left for
//
// The vote at the bottom holds the lanes together, and hides from the optimiser which trip is a lane's last.
type dispatcher struct {
	*region
	top, bottom *ir.Block
	added       []*ir.Block
	// states numbers the blocks that lanes stop before: from 1 up inside the region, and from -1 down outside it.
	states map[*ir.Block]int
	// Slots: the lane's state; whether it ran in this round; the lanes that are still in the region; and for how
	// many rounds none of them has run.
	state, ran, pending, stalled string
	// at places what is added.
	at *ir.Instruction
}

func (r *region) dispatch() {
	d := &dispatcher{region: r, states: map[*ir.Block]int{}, at: find(r.order, isWait)}
	var slots []*ir.Instruction
	m := r.module
	d.state, d.ran, d.pending, d.stalled = newSlot(m, &slots, "i32"), newSlot(m, &slots, "i1"), newSlot(m, &slots, "i64"), newSlot(m, &slots, "i32")
	prepend(r.f.Blocks[0], append(slots, store("i64", 0, d.pending), store("i32", 0, d.stalled)))
	m.Declare("i64", ballot, "(i1)")
	d.top, d.bottom = d.newBlock(), d.newBlock()
	d.divertEdges()
	d.writeTop()
	d.writeBottom()
	r.f.Blocks = append(r.order, d.added...)
	demoteValues(m, r.f)
}

func (d *dispatcher) newBlock() *ir.Block {
	d.added = append(d.added, &ir.Block{Label: d.module.Temporary()})
	return d.added[len(d.added)-1]
}

// compute appends an instruction, and returns its result.
func (d *dispatcher) compute(block *ir.Block, parts ...any) string {
	in := ir.Build(parts...).At(d.at)
	in.Result = d.module.Temporary()
	block.Instructions = append(block.Instructions, in)
	return in.Result
}

func (d *dispatcher) get(block *ir.Block, typ, slot string) string {
	return d.compute(block, "load", typ, ",", slotType, slot)
}

func set(block *ir.Block, typ string, value any, slot string) {
	block.Instructions = append(block.Instructions, store(typ, value, slot))
}

func (d *dispatcher) vote(block *ir.Block, condition string) string {
	return d.compute(block, "call i64", ballot, "(i1", condition, ")")
}

// divertEdges leads through the top each edge into the region, and through the bottom each edge out of it, into a
// gate, or back to the header of a loop in which a lane can stop. No loop is then entered in its middle.
func (d *dispatcher) divertEdges() {
	type edge struct{ from, to *ir.Block }
	backEdges := map[edge]bool{}
	for _, loop := range flow.Loops(d.graph.Nodes) {
		blocks := flow.Blocks(loop.Body)
		if d.after[loop.Block] && (find(blocks, isWait) != nil || slices.ContainsFunc(blocks, func(b *ir.Block) bool { return d.gates[b] })) {
			for _, block := range blocks {
				backEdges[edge{block, loop.Block}] = true
			}
		}
	}
	places := map[*ir.Block]int{}
	for i, block := range d.order {
		places[block] = i + 1
	}
	for _, from := range d.order {
		for _, to := range d.graph.Successors[from] {
			if d.inside[from] == d.inside[to] && (!d.inside[to] || !d.gates[to] && !backEdges[edge{from, to}]) {
				continue
			}
			if d.states[to] = places[to]; !d.inside[to] {
				d.states[to] = -places[to]
			}
			stop, next := d.newBlock(), d.top
			if d.inside[from] {
				next = d.bottom
			}
			set(stop, "i32", d.states[to], d.state)
			set(stop, "i1", true, d.ran)
			stop.Add("br label", next.Label)
			from.Terminator().Replace(to.Label, stop.Label)
			from.Terminator().KeepMetadata(func(kind string) bool { return kind == "!dbg" })
		}
	}
}

func (d *dispatcher) writeTop() {
	var cases ir.Tokens
	gates := 0
	for _, block := range d.order {
		if d.states[block] <= 0 {
			continue
		}
		target := block
		if d.gates[block] {
			gates++
			target = d.guard(block, gates)
		}
		cases = ir.Join(cases, "i32", d.states[block], ", label", target.Label)
	}
	set(d.top, "i1", false, d.ran)
	d.top.Add("switch i32", d.get(d.top, "i32", d.state), ", label", d.bottom.Label, "[", cases, "]")
}

// guard lets lanes through a gate once none that they need is elsewhere in the region. If every lane is held at
// some gate, as when a mask names lanes that took another branch, the first gate opens: so it is in lock step.
func (d *dispatcher) guard(gate *ir.Block, rank int) *ir.Block {
	b := d.newBlock()
	elsewhere := d.compute(b, "and i64", d.get(b, "i64", d.pending), ",", d.compute(b, "xor i64", d.vote(b, "true"), ", -1"))
	missing := d.compute(b, "and i64", elsewhere, ",", d.needed(b, gate.Instructions[0]))
	complete := d.compute(b, "icmp eq i64", missing, ", 0")
	forced := d.compute(b, "icmp uge i32", d.get(b, "i32", d.stalled), ",", rank)
	b.Add("br i1", d.compute(b, "or i1", complete, ",", forced), ", label", gate.Label, ", label", d.bottom.Label)
	return b
}

// needed returns the lanes that take part in an operation.
func (d *dispatcher) needed(b *ir.Block, operation *ir.Instruction) string {
	switch {
	case operation.Callee() == pass.Meet:
		return operation.Arguments()[0].Last()
	case d.halves && staysInWarp(operation):
		const lower = "@llvm.amdgcn.mbcnt.lo"
		d.module.Declare("i32", lower, "(i32, i32)")
		// It counts the lanes below the caller among the first 32.
		inUpperHalf := d.compute(b, "icmp eq i32", d.compute(b, "call i32", lower, "(i32 -1, i32 0)"), ", 32")
		return d.compute(b, "select i1", inUpperHalf, ", i64", -1<<32, ", i64", 1<<32-1)
	}
	return "-1"
}

func (d *dispatcher) writeBottom() {
	b, out := d.bottom, d.newBlock()
	if len(d.gates) > 0 {
		none := d.compute(b, "icmp eq i64", d.vote(b, d.get(b, "i1", d.ran)), ", 0")
		longer := d.compute(b, "add i32", d.get(b, "i32", d.stalled), ", 1")
		set(b, "i32", d.compute(b, "select i1", none, ", i32", longer, ", i32 0"), d.stalled)
	}
	pending := d.vote(b, d.compute(b, "icmp sgt i32", d.get(b, "i32", d.state), ", 0"))
	set(b, "i64", pending, d.pending)
	b.Add("br i1", d.compute(b, "icmp ne i64", pending, ", 0"), ", label", d.top.Label, ", label", out.Label)

	exits := slices.DeleteFunc(slices.Clone(d.order), func(block *ir.Block) bool { return d.states[block] >= 0 })
	if len(exits) == 0 {
		out.Add("unreachable")
		return
	}
	var cases ir.Tokens
	for _, exit := range exits[1:] {
		cases = ir.Join(cases, "i32", d.states[exit], ", label", exit.Label)
	}
	out.Add("switch i32", d.get(out, "i32", d.state), ", label", exits[0].Label, "[", cases, "]")
}
