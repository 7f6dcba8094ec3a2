package plan

import (
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/internal/link"
	"github.com/rules-hip/rules_hip/gazelle/internal/preprocess"
)

// dependencies returns what a node includes and what it has to be linked with.
func (p *planner) dependencies(n *node) []*node {
	nodes := make([]*node, 0, len(n.Headers)+len(n.needs))
	for _, found := range n.Includes {
		// A resolve directive puts its label in the place of the file's target.
		if found.File != nil && len(found.Deps) == 0 {
			nodes = append(nodes, p.headers[found.File])
		}
	}
	return append(nodes, n.needs...)
}

// connect finds what each node has to be linked with, and what therefore cannot build.
func (p *planner) connect(units []*preprocess.Unit) {
	clashes := p.findClashes()
	p.linker = link.New(units, p.rank)
	for _, n := range p.nodes {
		if n.foreign {
			continue
		}
		for _, need := range p.linker.Needs(n.Unit) {
			// What a program defines is there whenever that program is linked.
			if source := p.node(need.Source); source.program == "" {
				n.needs = append(n.needs, source)
				n.rdc = n.rdc || need.Device
				source.rdc = source.rdc || need.Device
			}
		}
	}
	for _, n := range p.nodes {
		p.pairAcrossFolders(n)
	}
	p.spreadBlockers()
	p.blockClashingPrograms(<-clashes)
	p.passNeedsToIncluders()
}

// pairAcrossFolders links src/foo.cu to whatever uses include/foo.h. That covers what names alone cannot:
// operators, and definitions that macros make.
func (p *planner) pairAcrossFolders(n *node) {
	if !n.Compiled || n.program != "" || n.optional {
		return
	}
	for _, u := range n.Headers {
		header := p.node(u)
		if header.dir() != n.dir() && u.File.Stem() == n.File.Stem() && !p.tree.HasSourceBeside(u.File) && !hasRival(n, header) {
			header.needs = append(header.needs, n)
		}
	}
}

// hasRival tells whether a header already needs a source that n is an alternative to, or n itself.
func hasRival(n, header *node) bool {
	symbols := link.Symbols{}
	for _, other := range header.needs {
		symbols.Add(other.Unit)
	}
	return slices.Contains(header.needs, n) || !symbols.Add(n.Unit)
}

// spreadBlockers sets aside the sources that need one which is set aside. A header only loses the need, since
// many of its includers use another part of it.
func (p *planner) spreadBlockers() {
	users := map[*node][]*node{}
	var queue []*node
	for _, n := range p.nodes {
		if n.blocker != nil {
			queue = append(queue, n)
		}
		for _, source := range n.needs {
			users[source] = append(users[source], n)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		source := queue[0]
		for _, user := range users[source] {
			if !user.Compiled {
				user.needs = slices.DeleteFunc(user.needs, func(n *node) bool { return n == source })
			} else if user.blocker == nil {
				user.blocker = inherit(source)
				queue = append(queue, user)
			}
		}
	}
}

const inheritedPrefix = "it links with "

// inherit returns the blocker of something that needs source. It points at the first cause.
func inherit(source *node) *preprocess.Blocker {
	blocker := *source.blocker
	if !strings.HasPrefix(blocker.Reason, inheritedPrefix) {
		blocker.Reason = inheritedPrefix + source.File.Path + ": " + blocker.Reason
	}
	return &blocker
}

// passNeedsToIncluders frees a header of the need for a source, in another folder, that includes it. As a
// dependency that would be a cycle, and would merge every include folder with its src folder.
func (p *planner) passNeedsToIncluders() {
	includers := make([][]*node, len(p.nodes))
	holders := map[*node][]*node{}
	for _, n := range p.nodes {
		for _, header := range n.Headers {
			includers[header.Index] = append(includers[header.Index], n)
		}
		for _, source := range n.needs {
			if !n.Compiled {
				holders[source] = append(holders[source], n)
			}
		}
	}
	for _, source := range p.nodes {
		queue := holders[source]
		if queue == nil {
			continue
		}
		asked := map[*node]bool{source: true}
		for _, n := range queue {
			asked[n] = true
		}
		for ; len(queue) > 0; queue = queue[1:] {
			header := queue[0]
			if header.Compiled || header.dir() == source.dir() && !header.isTextual() || !p.linker.Sees(source.Unit, header.Unit) {
				continue
			}
			header.needs = slices.DeleteFunc(header.needs, func(n *node) bool { return n == source })
			for _, n := range includers[header.Index] {
				if !asked[n] {
					asked[n] = true
					n.needs = append(n.needs, source)
					queue = append(queue, n)
				}
			}
		}
	}
}
