package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/internal/preprocess"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/gazelle/report"
	"github.com/rules-hip/rules_hip/toolchain/lists"
)

// isUncalled tells whether a node is a source that offers nothing through a header, and that nothing links.
func (p *planner) isUncalled(n *node) bool {
	return n.Compiled && n.program == "" && !n.foreign && !n.optional && n.blocker == nil &&
		!p.linker.Implements(n.Unit) && len(p.usersOf(n)) == 0
}

// linkRegistrars links each source that only registers itself, before main, with the program that shares its registry.
func (p *planner) linkRegistrars() {
	// above has, for a header or a source, the programs that use it, by each folder that they are in or below.
	above := map[*node]map[*tree.Dir][]*node{}
	for _, n := range p.nodes {
		if !n.has(scan.Startup, "") || n.File.Dir.Vendored != nil || !p.isUncalled(n) || !n.registers() {
			continue
		}
		if n.isTakenOver() {
			n.alwaysLink = true
		}
		var programs []*node
		for dir := n.File.Dir; dir != nil && programs == nil; dir = dir.Parent {
			for _, registry := range p.dependencies(n) {
				if above[registry] == nil {
					above[registry] = byAncestor(p.programsAbove(registry))
				}
				near := above[registry][dir]
				programs = lists.AppendNew(programs, near[:min(len(near), maxNamed)]...)
			}
		}
		p.register(n, slices.DeleteFunc(programs, func(program *node) bool { return program.File.Dir.KinshipOf(n.File) == tree.Unrelated }))
	}
}

// registers tells whether the code that a source runs before main is the project's. A global string registers
// nothing, and nor does the macro that makes a Python module.
func (n *node) registers() bool {
	runners := map[scan.ID]bool{}
	for _, it := range n.Code {
		if it.Kind == scan.Startup && it.Uses == nil {
			return true
		}
		for i := 0; it.Kind == scan.Startup && i < len(it.Uses); i++ {
			runners[it.Uses[i]] = true
		}
	}
	isTest := n.File.Dir.Settings.NamesTest(n.File.Path)
	return slices.ContainsFunc(n.Reach(), func(u *preprocess.Unit) bool {
		return (isTest || u.File.Dir.Vendored == nil) && slices.ContainsFunc(u.File.Outline.Items, func(it scan.Item) bool {
			isOwnCase := it.Kind == scan.Definition && u == n.Unit && it.Name == strings.ToUpper(it.Name)
			return (it.Kind == scan.Define || it.Kind == scan.Declaration || it.Kind == scan.Definition && !isOwnCase) && runners[scan.Hash(it.Name)]
		})
	})
}

// maxNamed is how many programs are enough to show that there are several.
const maxNamed = 8

func byAncestor(nodes []*node) map[*tree.Dir][]*node {
	table := map[*tree.Dir][]*node{}
	for _, n := range nodes {
		for dir := n.File.Dir; dir != nil; dir = dir.Parent {
			table[dir] = append(table[dir], n)
		}
	}
	return table
}

// isTakenOver tells whether the user has had a say about the node's rule, or depends on it.
func (n *node) isTakenOver() bool {
	return n.Rules.Find(func(r *tree.Rule) bool { return r.Edited }) != nil
}

func (p *planner) register(n *node, programs []*node) {
	if len(programs) == 0 {
		return
	}
	n.alwaysLink = true
	// One source may be several programs.
	other := slices.IndexFunc(programs, func(program *node) bool { return program.File != programs[0].File })
	if other < 0 {
		for _, program := range programs {
			p.addNeed(program, n)
		}
		if programs[0].File.Dir != n.File.Dir {
			p.Report.Notes = append(p.Report.Notes, fmt.Sprintf(
				"%s: note: it runs code before main and nothing calls it, so it is linked with %s", n.File.Path, programs[0].File.Path))
		}
	} else if !n.isTakenOver() {
		p.Report.Skipped = append(p.Report.Skipped, report.Skipped{Path: n.File.Path, Reason: fmt.Sprintf(
			`it runs code before main, and could be meant for %s or for %s, so none links it; add its library to their deps with "# keep"`,
			programs[0].File.Path, programs[other].File.Path)})
	}
}

// findUnlinkedTests names the sources that look like tests and will not run, whatever hid their main.
func (p *planner) findUnlinkedTests() {
	for _, n := range p.nodes {
		if f := n.File; f.Dir.Vendored == nil && !n.alwaysLink && f.Dir.Settings.NamesTest(f.Path) && p.isUncalled(n) && !n.isTakenOver() {
			p.Report.Skipped = append(p.Report.Skipped, report.Skipped{Path: f.Path, Reason: "it is named like a test, but has no main and no " +
				`program links it, so it does not run; list it in a test's srcs, or see to its macros with "# gazelle:hip_defines"`})
		}
	}
}
