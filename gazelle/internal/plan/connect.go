package plan

import (
	"slices"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/link"
	"github.com/rules-hip/rules_hip/gazelle/internal/preprocess"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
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
	p.linker = link.New(units, p.role)
	open := make([][]scan.ID, len(p.nodes))
	for _, n := range p.nodes {
		if !n.foreign {
			var needs []link.Need
			needs, open[n.Index] = p.linker.Needs(n.Unit)
			p.addNeeds(n, n, needs)
		}
	}
	includers := p.includers()
	p.linkUndeclared(includers)
	p.pairAcrossFolders()
	p.closeOpenNames(open)
	p.findRunTimeKernels()
	p.linkRegistrars()
	p.findUnlinkedTests()
	p.spreadBlockers()
	p.blockClashingPrograms(<-clashes)
	p.passNeedsToIncluders(includers)
	p.passRDCToIncluders(includers)
}

// addNeeds makes n depend on the sources that user needs.
func (p *planner) addNeeds(n, user *node, needs []link.Need) {
	for _, need := range needs {
		source := p.node(need.Source)
		user.rdc, source.rdc = user.rdc || need.Device, source.rdc || need.Device
		// A linker takes from a library only what is still missing when it gets there.
		source.alwaysLink = source.alwaysLink || need.Overrides || n != user
		p.addNeed(n, source)
	}
}

func (p *planner) addNeed(n, source *node) {
	if !slices.Contains(n.needs, source) {
		if n.needs = append(n.needs, source); p.users != nil {
			p.users[source.Index] = append(p.users[source.Index], n)
		}
	}
}

// closeOpenNames has each program bring its own definitions of what its libraries call back, or let it override.
func (p *planner) closeOpenNames(open [][]scan.ID) {
	type pair struct{ program, user *node }
	closed := map[pair]bool{}
	// What a program brings may leave more names open.
	for before := -1; len(closed) > before; {
		before = len(closed)
		for _, user := range p.nodes {
			if open[user.Index] == nil {
				continue
			}
			for _, program := range p.programsAbove(user) {
				if !closed[pair{program, user}] {
					closed[pair{program, user}] = true
					p.addNeeds(program, user, slices.DeleteFunc(p.linker.NeedsFor(program.Unit, user.Unit, open[user.Index]),
						func(need link.Need) bool { return slices.Contains(user.needs, p.node(need.Source)) }))
				}
			}
		}
	}
}

// usersOf returns the nodes that depend on a node, and the programs that list it.
func (p *planner) usersOf(n *node) []*node {
	if p.users == nil {
		p.users = make([][]*node, len(p.nodes))
		for _, user := range p.nodes {
			for _, next := range append(p.dependencies(user), user.extras...) {
				p.users[next.Index] = append(p.users[next.Index], user)
			}
		}
	}
	return p.users[n.Index]
}

// programsAbove returns the programs that include or link a node, however indirectly.
func (p *planner) programsAbove(n *node) (programs []*node) {
	seen := map[*node]bool{n: true}
	for queue := []*node{n}; len(queue) > 0; queue = queue[1:] {
		if queue[0].program != "" && queue[0].isWanted() {
			programs = append(programs, queue[0])
		}
		for _, user := range p.usersOf(queue[0]) {
			if !seen[user] {
				seen[user] = true
				queue = append(queue, user)
			}
		}
	}
	return programs
}

// pairAcrossFolders links src/foo.cu to whatever uses include/foo.h. That covers what names alone cannot:
// operators, and definitions that macros make. Between alternatives, only the names may choose.
func (p *planner) pairAcrossFolders() {
	sources := make([][]*node, len(p.nodes))
	for _, n := range p.nodes {
		if !n.Compiled || n.program != "" || n.optional {
			continue
		}
		for _, u := range n.Headers {
			if u.File.Dir != n.File.Dir && u.File.Stem() == n.File.Stem() && !p.tree.HasSourceBeside(u.File) {
				sources[u.Index] = append(sources[u.Index], n)
			}
		}
	}
	for _, header := range p.nodes {
		if paired := sources[header.Index]; paired != nil && !hasRivals(slices.Concat(paired, header.needs)) {
			for _, n := range paired {
				p.addNeed(header, n)
			}
		}
	}
}

// hasRivals tells whether one of some sources is an alternative to another.
func hasRivals(sources []*node) bool {
	symbols, added := link.Symbols{}, map[*node]bool{}
	for _, n := range sources {
		if !added[n] && !symbols.Add(n.Unit) {
			return true
		}
		added[n] = true
	}
	return false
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
				user.blocker = source.blocker.Inherited(source.blocker.Source)
				queue = append(queue, user)
			}
		}
	}
}

// includers returns, by the index of a header, the nodes that include it directly.
func (p *planner) includers() [][]*node {
	includers := make([][]*node, len(p.nodes))
	for _, n := range p.nodes {
		for _, header := range n.Headers {
			includers[header.Index] = append(includers[header.Index], n)
		}
	}
	return includers
}

// linkUndeclared gives each source what the device code of its headers calls without declaring it.
func (p *planner) linkUndeclared(includers [][]*node) {
	for _, header := range p.nodes {
		names := p.linker.Undeclared(header.Unit)
		if names == nil || header.foreign {
			continue
		}
		reached := map[*node]bool{header: true}
		for queue := []*node{header}; len(queue) > 0; queue = queue[1:] {
			for _, n := range includers[queue[0].Index] {
				if reached[n] {
					continue
				}
				if reached[n], queue = true, append(queue, n); n.Compiled && !n.foreign {
					p.addNeeds(n, n, p.linker.NeedsFor(n.Unit, n.Unit, names))
				}
			}
		}
	}
}

// passRDCToIncluders marks the sources that compile a header whose device code calls into another file.
func (p *planner) passRDCToIncluders(includers [][]*node) {
	queue := slices.DeleteFunc(slices.Clone(p.nodes), func(n *node) bool { return !n.rdc || n.Compiled })
	for ; len(queue) > 0; queue = queue[1:] {
		for _, n := range includers[queue[0].Index] {
			if !n.rdc && (!n.Compiled || n.File.Class == filetype.HIP) {
				n.rdc, queue = true, append(queue, n)
			}
		}
	}
}

// passNeedsToIncluders frees a header of the need for a source, in another folder, that includes it. As a
// dependency that would be a cycle, and would merge every include folder with its src folder.
func (p *planner) passNeedsToIncluders(includers [][]*node) {
	holders := map[*node][]*node{}
	for _, n := range p.nodes {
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
