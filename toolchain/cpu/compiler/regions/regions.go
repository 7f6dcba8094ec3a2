// Package regions cuts a kernel at its sites into functions that each take a run of lanes to their next sites.
//
// A region is the code that follows one site, and is entered nowhere else. Where the paths from two sites meet,
// a new region starts, so no code is copied. Each region becomes a loop over lanes, which LLVM can vectorise.
// A value that crosses from one region to another is computed again there, or is kept in the wave's memory.
package regions

import (
	"slices"
	"strconv"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/source"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir/flow"
)

// Options place a kernel in its module.
type Options struct {
	WaveSize int
	// FirstSite is the number of the kernel's entry. Its other sites follow.
	FirstSite      int
	LibraryFolders source.LibraryFolders
}

// A Region resumes the lanes that wait at one site.
type Region struct {
	Function *ir.Function
	Kind     primitive.SiteKind
	// At has the site's source location.
	At *ir.Instruction
	// Next is the site that all its lanes reach, or abi.Finished, or abi.Unknown.
	Next uint32
}

// Pieces is a kernel that has been cut.
type Pieces struct {
	// Regions are in the order of their sites.
	Regions []Region
	// Each wave needs this much memory for values, and for variables whose address is taken.
	SlotBytes, LocalBytes int
	// IgnoresWaves tells that there is one region, which never asks for a lane's number.
	IgnoresWaves bool
}

type region struct {
	number int
	next   uint32      // As in Region.
	blocks []*ir.Block // The first is the entry.
}

// maxVectorisedShuffles is the most that a kernel may have for the regions after them to be vectorised, which
// doubles the time to compile them.
const maxVectorisedShuffles = 64

func (r *region) followsShuffle() bool {
	first := firstOf(r.blocks[0])
	return primitive.IsSite(first) && primitive.KindOf(first) == primitive.Exchange
}

type cutter struct {
	Options
	m         *ir.Module
	regions   []*region
	regionOf  map[string]*region     // By label.
	locations map[string]ir.Location // By the node that an instruction of the kernel has.
	frame
}

// CanCut reports whether all of a function's variables have a fixed size.
func CanCut(f *ir.Function) bool {
	for i, block := range f.Blocks {
		for _, in := range block.Instructions {
			if in.Op() == "alloca" && (i > 0 || len(in.Operands()) > 1 && in.Operands()[1][0] != "align") {
				return false
			}
		}
	}
	return true
}

// Cut consumes a kernel that takes no parameters and calls no function that uses a primitive.
func Cut(m *ir.Module, kernel *ir.Function, options Options) (Pieces, error) {
	c := &cutter{Options: options, m: m, locations: map[string]ir.Location{}}
	kernel.Rewrite(func(in *ir.Instruction) []*ir.Instruction {
		if in.IsDebugRecord() {
			return []*ir.Instruction{}
		}
		return nil
	})
	flow.NameValues(kernel)
	flow.SplitBefore(kernel, primitive.IsSite)
	graph := flow.New(kernel)
	c.partition(graph)
	if err := c.layOut(kernel); err != nil {
		return Pieces{}, err
	}
	c.guessSteps(flow.Blocks(graph.Nodes))
	pieces := Pieces{SlotBytes: c.slotBytes, LocalBytes: c.localBytes, IgnoresWaves: len(c.regions) == 1 && !kernel.Contains(asksForLane)}
	isHuge := len(slices.DeleteFunc(slices.Clone(c.regions), func(r *region) bool { return !r.followsShuffle() })) > maxVectorisedShuffles
	for i, r := range c.regions {
		piece := Region{Kind: primitive.Converge, At: firstOf(r.blocks[0])}
		if primitive.IsSite(piece.At) {
			piece.Kind = primitive.KindOf(piece.At)
		} else if j := slices.IndexFunc(r.blocks[0].Instructions, hasLocation); j >= 0 {
			piece.At = r.blocks[0].Instructions[j]
		}
		name := ir.Derive(kernel.Name, "region"+strconv.Itoa(i))
		if guards := c.findGuards(graph, r); guards != nil && !isHuge {
			piece.Function = c.emitGuarded(r, name, guards)
		} else {
			piece.Function = c.newEmitter(r).emit(name, !isHuge || !r.followsShuffle())
		}
		piece.Next = r.next
		pieces.Regions = append(pieces.Regions, piece)
	}
	return pieces, nil
}

func asksForLane(in *ir.Instruction) bool {
	return in.Callee() == primitive.Word && primitive.Constant(in, 0) == abi.WordLane
}

func hasLocation(in *ir.Instruction) bool { return in.Attached("!dbg") != "" }

func firstOf(block *ir.Block) *ir.Instruction { return block.Instructions[len(block.Phis())] }

// partition assigns the blocks to regions, and numbers those.
func (c *cutter) partition(graph *flow.Graph) {
	blocks := flow.Blocks(graph.Nodes)
	entries := map[*ir.Block]*region{}
	for i, block := range blocks {
		if i == 0 || primitive.IsSite(firstOf(block)) {
			entries[block] = &region{}
		}
	}
	// In topological order one pass is enough, but for loops that have several entries.
	for settled := false; !settled; {
		c.regionOf = map[string]*region{}
		isJoin := func(block *ir.Block) bool {
			return entries[block] == nil && slices.ContainsFunc(graph.Predecessors[block], func(from *ir.Block) bool {
				return c.regionOf[from.Label] != nil && c.regionOf[from.Label] != c.regionOf[block.Label]
			})
		}
		for _, block := range blocks {
			for _, from := range graph.Predecessors[block] {
				if r := c.regionOf[from.Label]; r != nil {
					c.regionOf[block.Label] = r
				}
			}
			if isJoin(block) {
				entries[block] = &region{}
			}
			if entries[block] != nil {
				c.regionOf[block.Label] = entries[block]
			}
		}
		late := slices.IndexFunc(blocks, isJoin)
		if settled = late < 0; !settled {
			entries[blocks[late]] = &region{}
		}
	}
	for _, block := range blocks {
		r := c.regionOf[block.Label]
		r.blocks = append(r.blocks, block)
	}
	flow.Rank(graph.Nodes, primitive.IsLoopSite, func(block *ir.Block, in *ir.Instruction) {
		if r := entries[block]; r != nil && in == firstOf(block) {
			r.number = c.FirstSite + len(c.regions)
			c.regions = append(c.regions, r)
		}
	})
}

// leaves reports whether a lane that takes an edge goes back to the engine.
func (c *cutter) leaves(from *region, to string) bool {
	target := c.regionOf[to]
	return target != from || to == target.blocks[0].Label && primitive.IsSite(firstOf(target.blocks[0]))
}
