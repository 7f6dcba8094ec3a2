package plan

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/link"
	"github.com/rules-hip/rules_hip/gazelle/internal/preprocess"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
	"github.com/rules-hip/rules_hip/gazelle/internal/search"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/toolchain/lists"
)

var (
	// mainMacros make a framework's header define main.
	mainMacros = strings.Fields("BOOST_TEST_MAIN BOOST_TEST_MODULE CATCH_CONFIG_MAIN DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN")

	benchmarkMain = scan.Hash(preprocess.BenchmarkMain)
)

func (n *node) has(kind scan.Kind, names ...string) bool {
	return slices.ContainsFunc(n.Code, func(it *scan.Item) bool { return it.Kind == kind && slices.Contains(names, it.Name) })
}

func (n *node) hasMain() bool {
	if n.Traits&search.TestFramework != 0 && (n.Traits&search.TestMain != 0 || n.has(scan.Define, mainMacros...)) {
		return true
	}
	return n.has(scan.Definition, "main", preprocess.BenchmarkMain) || n.Traits&search.ThirdParty != 0 &&
		slices.ContainsFunc(n.Code, func(it *scan.Item) bool { return slices.Contains(it.Uses, benchmarkMain) })
}

var bindingMacro = regexp.MustCompile(`^(?:PYBIND11_MODULE|NB_MODULE|BOOST_PYTHON_MODULE)\s*\(\s*(\w+)`)

// pythonModule returns the name by which Python imports what the source defines, or "".
func (n *node) pythonModule() string {
	if n.Traits&search.Python == 0 {
		return ""
	}
	for _, it := range n.File.Outline.Items {
		if name, found := strings.CutPrefix(it.Name, "PyInit_"); found && it.Kind == scan.Definition {
			return name
		}
		// setup.py gives a PyTorch extension its name.
		if match := bindingMacro.FindStringSubmatch(it.Text); it.Kind == scan.Invocation && match != nil && match[1] != "TORCH_EXTENSION_NAME" {
			return match[1]
		}
	}
	return ""
}

func (n *node) hasCases() bool {
	return n.Traits&search.TestFramework != 0 && n.has(scan.Definition, preprocess.CaseMacros...)
}

func (n *node) wantsGoogleTestMain() bool { return n.lacksMain && n.Traits&search.GoogleTest != 0 }

func isOurLibrary(r *tree.Rule) bool { return r.Ours && r.Kind == tree.Library }

// classify finds the programs, and the nodes that get a library only on demand.
func (p *planner) classify() {
	included := map[*tree.File]bool{}
	for _, n := range p.nodes {
		for _, header := range n.Headers {
			included[header.File] = true
		}
	}
	for _, n := range p.nodes {
		f := n.File
		n.optional = (!f.InScope() || n.isTextual() || f.IsSource() && included[f]) &&
			n.Rules.Find(func(r *tree.Rule) bool {
				return isOurLibrary(r) && r.Textual[f] == n.isTextual() && (n.Compiled || r.Edited)
			}) == nil
		// What is in a program that Gazelle keeps up to date is settled by gatherExtras.
		n.optional = n.optional || n.Rules.Find(tree.IsOurs) == nil && n.Rules.Find(tree.IsProgram) != nil
		if !n.Compiled {
			continue
		}
		n.blocker = cmp.Or(preprocess.SetAside(f), n.blocker)
		if n.isVouchedFor() {
			n.blocker = nil
		}
		// A source that a program of its own has already is in this library for its other code.
		if len(n.Rules) < len(f.Rules) && n.Rules.Find(tree.IsProgram) == nil {
			continue
		}
		hasMain := n.hasMain()
		// The build has said what it belongs to, and by itself it may not link.
		if f.Recorded && n.Rules.Find(tree.IsProgram) == nil {
			n.optional = true
			continue
		}
		if n.lacksMain = !hasMain && n.hasCases(); hasMain || n.lacksMain {
			n.program = tree.Binary
			if n.Traits&search.TestFramework != 0 || f.Dir.Settings.NamesTest(f.Path) {
				n.program = tree.Test
			}
		} else if n.module = n.pythonModule(); n.module != "" {
			n.program = tree.Binary
		}
	}
	p.useVendoredMain()
	for _, dir := range p.tree.Dirs {
		p.gatherExtras(dir)
		p.gatherCases(dir)
	}
}

// useVendoredMain makes a library of the gtest_main.cc in a project's own copy of GoogleTest, for the tests that
// use that copy.
func (p *planner) useVendoredMain() {
	i := slices.IndexFunc(p.nodes, func(n *node) bool { return n.program != "" && path.Base(n.File.Path) == "gtest_main.cc" })
	if i < 0 {
		return
	}
	main := p.nodes[i]
	main.program = ""
	for _, n := range p.nodes {
		if n.wantsGoogleTestMain() && p.Finder.Find(n.File.Dir, "gtest/gtest.h", true).File != nil {
			n.needs = append(n.needs, main)
		}
	}
}

// gatherExtras keeps in each program the files that its rule lists already.
func (p *planner) gatherExtras(dir *tree.Dir) {
	members := map[*tree.Rule][]*node{}
	for _, n := range p.byDir[dir] {
		for _, r := range n.Rules {
			if r.Ours && tree.IsProgram(r) && !n.isTextual() {
				members[r] = append(members[r], n)
			}
		}
	}
	for _, r := range dir.Rules {
		i := slices.IndexFunc(members[r], func(n *node) bool { return n.program != "" && !n.lacksMain })
		if i < 0 {
			i = slices.IndexFunc(members[r], func(n *node) bool { return n.program != "" })
		}
		for _, n := range members[r] {
			// If it has lost its main, its files are a library's again.
			if i >= 0 && n != members[r][i] && (n.program == "" || n.lacksMain) {
				members[r][i].adopt(n)
			}
		}
	}
}

func (n *node) adopt(extra *node) {
	if !slices.Contains(n.extras, extra) {
		n.extras = append(n.extras, extra)
	}
	extra.program, extra.optional = "", extra.optional || extra.Rules.Find(isOurLibrary) == nil || extra.Compiled
}

// gatherCases gives files of test cases to the one test of their folder that has a main for them. A Boost.Test
// module may have cases of its own; a GoogleTest file with both is complete.
func (p *planner) gatherCases(dir *tree.Dir) {
	var runners, cases []*node
	for _, n := range p.byDir[dir] {
		switch {
		case n.program == "" || n.foreign || n.Traits&search.TestFramework == 0 || n.File.Dir.Vendored != nil:
		case n.lacksMain && n.Rules.Find(tree.IsProgram) == nil && n.blocker == nil:
			cases = append(cases, n)
		case !n.lacksMain && (n.Traits&search.GoogleTest == 0 || !n.hasCases()):
			runners = append(runners, n)
		}
	}
	if len(runners) == 1 {
		for _, n := range cases {
			runners[0].adopt(n)
		}
	}
}

func (p *planner) role(u *preprocess.Unit) link.Role {
	switch n := p.node(u); {
	case n.program != "":
		return link.Program
	case n.blocker != nil:
		return link.Blocked
	case n.optional:
		return link.Optional
	}
	return link.Library
}

// isWanted tells whether a node gets a target for its own sake. Other people's code gets one only if the project
// needs it, or if the user has taken its rule over.
func (n *node) isWanted() bool { return n.File.Dir.Vendored == nil || n.isTakenOver() }

// findRunTimeKernels finds the CUDA sources that nothing links, and that a neighbour names in a string in order
// to compile them as it runs.
func (p *planner) findRunTimeKernels() {
	named := map[string][]*node{}
	for _, n := range p.nodes {
		for _, it := range n.Code {
			if it.Kind != scan.Path || n.foreign || !n.isWanted() {
				continue
			}
			switch {
			case filetype.Of(it.Name).HasDeviceCode():
				name := path.Join(n.File.Dir.Path, it.Name)
				named[name] = append(named[name], n)
			case slices.Contains([]string{".ptx", ".cubin", ".fatbin"}, path.Ext(it.Name)):
				if n.blocker == nil {
					p.Report.Notes = lists.AppendNew(p.Report.Notes, fmt.Sprintf(
						"%s: note: it loads %s, NVIDIA's device code, which is not built and which HIP cannot run", n.File.Path, it.Name))
				}
			}
		}
	}
	for _, n := range p.nodes {
		for _, loader := range named[n.File.Path] {
			if loader.File != n.File && n.program == "" && len(p.usersOf(n)) == 0 {
				n.optional, n.isLoaded = true, true
				loader.loads = append(loader.loads, n.File)
			}
		}
	}
}
