package plan

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/internal/link"
	"github.com/rules-hip/rules_hip/gazelle/internal/preprocess"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
)

// group makes a target of each program, and a library of each set of nodes that depend on one another.
func (p *planner) group() {
	p.adoptPrivateHeaders()
	for _, dir := range p.tree.Dirs {
		p.findMates(dir)
	}
	components := newComponents(len(p.nodes), func(n *node) []*node {
		return slices.DeleteFunc(append(p.dependencies(n), n.mates...), func(next *node) bool { return next.foreign })
	})
	for _, n := range p.nodes {
		switch {
		case n.foreign || !n.isWanted():
		case n.program != "":
			if !n.File.InScope() || n.Rules.Find(func(r *tree.Rule) bool { return !r.Ours }) != nil {
				continue
			}
			members := append([]*node{n}, n.extras...)
			p.addTarget(n.program, n.dir(), members)
			for _, member := range members {
				for _, next := range p.dependencies(member) {
					if !next.foreign && !slices.Contains(members, next) {
						components.visit(next)
					}
				}
			}
		case !n.optional:
			components.visit(n)
		}
	}
	for _, members := range components.found {
		slices.SortFunc(members, func(a, b *node) int { return cmp.Compare(a.File.Index, b.File.Index) })
		// The library lives with its first source, whose folder's directives apply to it.
		home := members[max(slices.IndexFunc(members, func(n *node) bool { return n.Compiled }), 0)]
		target := p.addTarget(tree.Library, home.dir(), members)
		for _, n := range members {
			n.target = target
		}
	}
}

func (p *planner) addTarget(kind string, dir *tree.Dir, members []*node) *Target {
	t := &Target{Dir: dir, Kind: kind, members: members}
	t.anchor = t.findAnchor()
	p.targets = append(p.targets, t)
	p.Targets[dir] = append(p.Targets[dir], t)
	return t
}

// adoptPrivateHeaders gives a program the header of its own name, if nothing else includes that.
func (p *planner) adoptPrivateHeaders() {
	includers := make([]int, len(p.nodes))
	for _, n := range p.nodes {
		for i, header := range n.Headers {
			if !slices.Contains(n.Headers[:i], header) {
				includers[header.Index]++
			}
		}
	}
	for _, n := range p.nodes {
		if n.program == "" || n.foreign {
			continue
		}
		for _, u := range n.Headers {
			header := p.node(u)
			if includers[u.Index] == 1 && !header.foreign && !header.optional && u.File.Rules == nil && n.isWanted() &&
				header.dir() == n.dir() && u.File.Stem() == n.File.Stem() {
				n.adopt(header)
			}
		}
	}
}

// family is the nodes that share a stem, or a folder.
type family struct {
	first, source *node
	symbols       link.Symbols
}

// admits is false for a source that is an alternative to one in the family.
func (f *family) admits(n *node) bool {
	// Most families have one source, whose symbols nothing is compared with.
	if f.symbols == nil && n.Compiled && f.source != nil {
		f.symbols = link.Symbols{}
		f.symbols.Add(f.source.Unit)
	}
	if f.source == nil && n.Compiled {
		f.source = n
	}
	return f.symbols == nil || f.symbols.Add(n.Unit)
}

// findMates finds the nodes of a package that belong together, though they need not be.
func (p *planner) findMates(dir *tree.Dir) {
	byRule := map[*tree.Rule]*node{}
	byKey := map[string]*family{}
	for _, n := range p.byDir[dir] {
		if !n.isSociable() {
			continue
		}
		if r := n.pin(); r != nil && byRule[r] != nil {
			n.join(byRule[r])
		} else if r != nil {
			byRule[r] = n
		}
		key := strings.TrimSuffix(n.File.Path, path.Ext(n.File.Path))
		if dir.Settings.GroupFolder && n.File.Dir.Vendored == nil {
			key = ""
		}
		if f, known := byKey[key]; !known {
			byKey[key] = &family{first: n}
			byKey[key].admits(n)
		} else if f.admits(n) && (dir.Settings.GroupFolder || n.mayJoin(f.first)) {
			n.join(f.first)
		}
		for _, u := range p.linker.Implementers[n.Unit] {
			if source := p.node(u); source.dir() == dir && source.File.Dir.Vendored == n.File.Dir.Vendored && source.isSociable() && n.mayJoin(source) && !hasOwnHeader(source, n) {
				n.join(source)
			}
		}
	}
}

// hasOwnHeader tells whether a source includes a header of its own name, other than the given one.
func hasOwnHeader(source, other *node) bool {
	return slices.ContainsFunc(source.Headers, func(u *preprocess.Unit) bool {
		return u != other.Unit && u.File.Stem() == source.File.Stem()
	})
}

// isSociable tells whether a node may share a library by choice. One that cannot build would spoil it.
func (n *node) isSociable() bool {
	return n.program == "" && !n.optional && !n.isTextual() && !n.foreign && n.blocker == nil
}

// pin returns the library that a node stays in because it is there already, or nil.
func (n *node) pin() *tree.Rule {
	return n.Rules.Find(func(r *tree.Rule) bool { return isOurLibrary(r) && (!r.SetAside || r.Edited) })
}

// mayJoin is false for nodes that the user has put in different libraries.
func (n *node) mayJoin(other *node) bool {
	a, b := n.pin(), other.pin()
	return a == nil || b == nil || a == b
}

func (n *node) join(other *node) {
	n.mates = append(n.mates, other)
	other.mates = append(other.mates, n)
}
