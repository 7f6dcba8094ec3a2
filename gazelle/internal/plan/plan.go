// Package plan decides the targets of a workspace: which files go together, what each target is called, what it
// depends on, and which cannot build.
//
// It always plans the whole workspace, so a run on one folder agrees with a run on all.
package plan

import (
	"slices"

	"github.com/rules-hip/rules_hip/gazelle/internal/link"
	"github.com/rules-hip/rules_hip/gazelle/internal/preprocess"
	"github.com/rules-hip/rules_hip/gazelle/internal/search"
	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/gazelle/report"
)

// Target is a rule to write. Its files and labels are as its BUILD file spells them.
type Target struct {
	Dir        *tree.Dir
	Name, Kind string
	// Existing is the rule that it updates, or nil.
	Existing *tree.Rule

	Srcs, Hdrs, TextualHdrs, Data []string
	// AsHIP are those of Srcs that are CUDA under the name of a C or C++ file.
	AsHIP []string
	// Glob is, for a filegroup, a pattern that takes the place of Srcs.
	Glob string
	Deps []string
	// Given are those of Deps that come from a directive or a table, rather than from a file of the workspace.
	Given []string
	// Foreign are the files that it needs from rules that another language is yet to generate.
	Foreign []*tree.File

	Compile                                        settings.Compile
	Hipopts, Includes, Linkopts                    []string
	Conlyopts, HostCXXOpts, NVCCOpts, LinkerInputs []string
	FastMath, LinkShared                           bool
	// Out is the file of a module.
	Out string
	Run Run
	// Attributes are those of a configured file or an installed library. Each is a string or a list of them.
	Attributes      map[string]any
	RDC, AlwaysLink bool
	// WorkingDirectory is set for a test that opens files relative to its source's folder.
	WorkingDirectory string
	// NoGPU tells that a test reaches no GPU code.
	NoGPU bool
	// Blocker is why it cannot build, or nil.
	Blocker *preprocess.Blocker
	// Purpose says what the rule is for, unless it is inferred from its sources.
	Purpose string

	members []*node
	// anchor is the member that the target is named after.
	anchor *node
	// inherited is set once the target's dependencies are worked out.
	inherited *inherited
}

// Run is how a test is run and judged, in the attributes of hip_test.
type Run struct {
	Program                                       string
	Args, Script, EnvInherit                      []string
	Env, ScriptFiles                              map[string]string
	ExpectedOutput, ForbiddenOutput, ExpectedExit string
}

// BinDir stands in a flag for the folder of Bazel's outputs. No text of the user's can hold it.
const BinDir = "\x00"

// Label returns the target's label as the package from spells it. With a nil from, the label is absolute.
func (t *Target) Label(from *tree.Dir) string { return labelOf(t.Dir, t.Name, from) }

// Plan is the targets of a workspace.
type Plan struct {
	// Targets has those of each package, in the order to write them.
	Targets map[*tree.Dir][]*Target
	// Stranded has the rules that hold the user's work and that no target updates, if they cannot build as they are.
	Stranded map[*tree.Rule]*preprocess.Blocker
	// Report lacks what is set aside, which is in Targets and Stranded.
	Report  report.Report
	Finder  *search.Finder
	held    map[*tree.File]bool
	updated map[*tree.Rule]bool
}

// Holds tells whether a file is in some target or is the data of one, or else whether a record leaves it out.
func (p *Plan) Holds(f *tree.File) bool { return p.held[f] || f.Dir.Record != nil }

// Drops tells whether a rule is to be deleted.
func (p *Plan) Drops(r *tree.Rule) bool { return r.Ours && !r.Edited && !p.updated[r] }

// node is a unit, with its place in the plan.
type node struct {
	*preprocess.Unit
	// program is Binary or Test for a source that makes a program, and extras are that program's other files.
	program string
	extras  []*node
	// module is set for a program that is a Python module, to its name.
	module string
	// lacksMain tells that the program is test cases whose main must come from their framework.
	lacksMain bool
	// optional tells that the node goes in a library only if another node needs it there.
	optional bool
	foreign  bool
	// needs are the sources that it has to be linked with.
	needs []*node
	rdc   bool
	// alwaysLink tells that it has to be linked though nothing calls for it by name.
	alwaysLink bool
	// mates are the nodes that belong in its library.
	mates   []*node
	blocker *preprocess.Blocker
	// loads are the sources that it compiles at run time.
	loads []*tree.File
	// isLoaded tells that it is one of those.
	isLoaded bool
	// target is its library, if it has one.
	target *Target
}

func (n *node) dir() *tree.Dir { return n.File.Dir.Package() }

// isTextual tells whether the node is a source in the role of a header.
func (n *node) isTextual() bool { return n.File.IsSource() && !n.Compiled }

type planner struct {
	Plan
	tree *tree.Tree
	// nodes is parallel to the units.
	nodes   []*node
	headers map[*tree.File]*node
	byDir   map[*tree.Dir][]*node
	linker  *link.Linker
	// users has, by the index of a node, those that depend on it. It is made when first needed.
	users     [][]*node
	targets   []*Target
	names     map[*tree.Dir]map[string]bool
	installed map[installedKey]*Target
}

// New plans the targets of a tree: those that it infers, and then those that known adds.
func New(t *tree.Tree, env search.Environment, known ...func(*tree.Tree, Builder)) *Plan {
	p := &planner{
		Plan:      Plan{held: map[*tree.File]bool{}, Targets: map[*tree.Dir][]*Target{}, updated: map[*tree.Rule]bool{}, Stranded: map[*tree.Rule]*preprocess.Blocker{}, Finder: search.NewFinder(t, env)},
		installed: map[installedKey]*Target{}, tree: t, headers: map[*tree.File]*node{}, byDir: map[*tree.Dir][]*node{}, names: map[*tree.Dir]map[string]bool{},
	}
	preprocessed := preprocess.Run(t, p.Finder)
	for _, u := range preprocessed.Units {
		n := &node{Unit: u, foreign: u.File.IsForeignIn(u.Rules), blocker: u.Blocker}
		p.nodes = append(p.nodes, n)
		p.byDir[n.dir()] = append(p.byDir[n.dir()], n)
		if !n.Compiled {
			p.headers[n.File] = n
		}
	}

	p.classify()
	p.connect(preprocessed.Units)
	p.group()
	p.name()
	for _, target := range p.targets {
		p.describe(target)
	}
	for _, target := range p.targets {
		p.addData(target)
	}

	for _, target := range p.targets {
		p.updated[target.Existing] = true
	}
	for _, add := range known {
		add(t, Builder{&p.Plan, p})
	}

	p.findStranded()
	p.account()
	p.reportHollowPrograms(preprocessed.HostSwitches)

	p.Report.Switches = preprocessed.Switches
	p.Report.Notes = slices.Concat(preprocessed.Warnings, p.linker.Warnings, preprocessed.Notes, p.Report.Notes)
	// The plan outlives the planner by far, and has no more use for the code, which is most of the heap.
	for _, n := range p.nodes {
		n.Code, n.File.Outline = nil, nil
	}
	plan := p.Plan
	return &plan
}

func (p *planner) node(u *preprocess.Unit) *node { return p.nodes[u.Index] }
