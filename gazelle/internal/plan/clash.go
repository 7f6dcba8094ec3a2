package plan

import (
	"fmt"
	"maps"
	"slices"

	"github.com/rules-hip/rules_hip/gazelle/internal/link"
	"github.com/rules-hip/rules_hip/gazelle/internal/preprocess"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
)

type clashes = map[*preprocess.Unit]map[scan.ID]*scan.Item

// findClashes starts a search that needs nothing from the linker, and so runs beside it.
func (p *planner) findClashes() <-chan clashes {
	var sources []*preprocess.Unit
	for _, n := range p.nodes {
		if n.Compiled && n.program == "" && !n.foreign {
			sources = append(sources, n.Unit)
		}
	}
	found := make(chan clashes, 1)
	go func() { found <- link.Clashes(sources) }()
	return found
}

// blockClashingPrograms sets aside each program that calls into two sources which define the same symbol. A
// project gets away with that by making shared libraries of them, with the symbol hidden.
func (p *planner) blockClashingPrograms(clashes clashes) {
	if len(clashes) == 0 {
		return
	}
	for _, n := range p.nodes {
		if n.program != "" && n.isWanted() && n.blocker == nil && !n.isVouchedFor() {
			n.blocker = firstClash(n, clashes)
		}
	}
}

func (n *node) isVouchedFor() bool {
	return n.foreign || n.Rules.Find(func(r *tree.Rule) bool { return r.Vouched }) != nil
}

func firstClash(program *node, clashes clashes) *preprocess.Blocker {
	definers := map[scan.ID]*node{}
	linked := map[*node]bool{program: true}
	for queue := append([]*node{program}, program.extras...); len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		for _, key := range slices.Sorted(maps.Keys(clashes[n.Unit])) {
			if other := definers[key]; other != nil && other != n {
				it := clashes[n.Unit][key]
				return &preprocess.Blocker{File: n.File.Path, Line: int(it.Line), Source: program.File.Path, Reason: fmt.Sprintf(
					"it links with this file and with %s, and both define %s; put one in a shared library that hides it", other.File.Path, it.Name)}
			}
			definers[key] = n
		}
		for _, next := range n.needs {
			if !linked[next] {
				linked[next] = true
				queue = append(queue, next)
			}
		}
	}
	return nil
}
