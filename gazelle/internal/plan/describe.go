package plan

import (
	"cmp"
	"slices"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/search"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/toolchain/lists"
)

// inherited is what a target passes on to those that depend on it, and that Bazel cannot pass on for it.
type inherited struct {
	// copts are for whatever compiles its headers.
	copts []string
	// mayUseGPU tells that it holds GPU code, or depends on a rule whose content is unknown.
	mayUseGPU bool
}

// describe fills in the attributes of a target, after those of its dependencies.
func (p *planner) describe(t *Target) *inherited {
	if t.inherited != nil {
		return t.inherited
	}
	t.inherited = &inherited{mayUseGPU: t.Existing != nil && t.Existing.HasOwnDeps}
	p.listFiles(t)
	var copts []string
	for _, n := range t.members {
		options := slices.Concat(p.addOutsideNeeds(t, n), p.addDependencies(t, n))
		if copts = lists.AppendNew(copts, options...); !n.Compiled {
			t.inherited.copts = lists.AppendNew(t.inherited.copts, options...)
		}
		t.inherited.mayUseGPU = t.inherited.mayUseGPU || n.File.Class == filetype.HIP || n.Traits&(search.CUDA|search.ROCm) != 0
		t.RDC = t.RDC || n.rdc && n.Compiled
		t.AlwaysLink = t.AlwaysLink || n.alwaysLink && t.Kind == tree.Library
		t.Blocker = cmp.Or(t.Blocker, n.blocker)
	}
	if t.Kind != tree.Library && t.anchor.wantsGoogleTestMain() {
		provider := p.Finder.GoogleTestMain(t.Dir)
		t.Deps = append(t.Deps, provider.Deps...)
		p.addInstalled(t, provider.Installed)
		t.Linkopts = lists.AppendNew(slices.Clone(provider.Linkopts), t.Linkopts...)
	}
	// A library of headers alone needs only this, which keeps CUDA's headers from those that depend on it.
	t.Compile.Compat = t.Dir.Settings.Compile.Compat
	if slices.ContainsFunc(t.members, func(n *node) bool { return n.Compiled }) {
		t.Compile = t.Dir.Settings.Compile
		t.Compile.Copts = slices.Concat(t.Compile.Copts, copts)
		if slices.ContainsFunc(t.members, func(n *node) bool { return n.Compiled && n.Traits&search.OpenMP != 0 }) {
			t.Compile.Copts = lists.AppendNew(t.Compile.Copts, "-fopenmp")
		}
		// Such code links only if its calls are inlined, which its own build sees to and Bazel's default does not.
		if slices.ContainsFunc(t.members, func(n *node) bool { return n.Traits&search.InlineOnly != 0 }) {
			t.Compile.Copts = lists.AppendNew(t.Compile.Copts, "-O2")
		}
	}
	t.LinkShared = t.Kind == tree.Binary && t.anchor.module != ""
	if t.Kind == tree.Test && t.anchor.Traits&search.TestFramework == 0 {
		t.Run.ForbiddenOutput = ForbiddenOutput(p.tree.FS, []*tree.File{t.anchor.File})
	}
	t.NoGPU = t.Kind == tree.Test && !t.inherited.mayUseGPU
	return t.inherited
}

// addOutsideNeeds gives a target the labels and the link options that a member's includes call for, and returns
// the compiler's options.
func (p *planner) addOutsideNeeds(t *Target, n *node) (copts []string) {
	if n.Traits&search.DeclaresMore != 0 {
		t.Deps = append(t.Deps, p.Finder.CalledLibraries(n.Code)...)
	}
	for _, found := range n.Includes {
		t.Deps, t.Given = append(t.Deps, found.Deps...), lists.AppendNew(t.Given, found.Deps...)
		t.Linkopts = lists.AppendNew(t.Linkopts, found.Linkopts...)
		p.addInstalled(t, found.Installed)
		t.inherited.mayUseGPU = t.inherited.mayUseGPU || len(found.Deps) > 0 && found.Traits&search.TestFramework == 0
		copts = slices.Concat(copts, found.Copts, p.expose(found))
		if found.Unexplained {
			p.Report.Notes = lists.AppendNew(p.Report.Notes, "note: "+found.Header+
				` is taken from this machine; if it comes with a library, give that to "# gazelle:hip_third_party"`)
		}
	}
	return copts
}

// addDependencies gives a target those of a member, and returns the options that their headers need.
func (p *planner) addDependencies(t *Target, n *node) (copts []string) {
	for _, next := range p.dependencies(n) {
		switch {
		case next.foreign:
			t.inherited.mayUseGPU = true
			if r := next.Rules.ForeignLibrary(); r != nil {
				t.Deps = append(t.Deps, labelOf(r.Dir, r.Name, t.Dir))
			} else if !slices.Contains(t.Foreign, next.File) {
				t.Foreign = append(t.Foreign, next.File)
			}
		case next.target == t || t.Kind != tree.Library && slices.Contains(t.members, next):
		default:
			t.Deps = append(t.Deps, next.target.Label(t.Dir))
			below := p.describe(next.target)
			t.inherited.mayUseGPU = t.inherited.mayUseGPU || below.mayUseGPU
			if !next.Compiled {
				copts = lists.AppendNew(copts, below.copts...)
			}
		}
	}
	return copts
}

// expose puts the root of an included file on the include path, and returns any option that this takes. The
// file's library does it for all who use it, unless the library is not ours, or the root is the workspace itself,
// which Bazel refuses in includes.
func (p *planner) expose(found *search.Result) []string {
	if found.Root == nil || len(found.Deps) > 0 {
		return nil
	}
	library := p.headers[found.File].target
	if library == nil || found.Root.Path == "" {
		return []string{"-I" + cmp.Or(found.Root.Path, ".")}
	}
	library.Includes = lists.AppendNew(library.Includes, tree.Relative(library.Dir.Path, found.Root.Path))
	slices.Sort(library.Includes)
	return nil
}

// CycleInfix is in the name of each filegroup that lends files to a library in another package.
const CycleInfix = "_cycle_"

// listFiles fills in srcs, hdrs and textual_hdrs. A file in another package comes through a filegroup there.
func (p *planner) listFiles(t *Target) {
	type part struct {
		dir       *tree.Dir
		attribute string
	}
	parts := map[part]*Target{}
	for _, n := range t.members {
		list, attribute := &t.Srcs, "srcs"
		switch {
		case n.Compiled || t.Kind != tree.Library:
		case n.File.Class == filetype.Header || n.File.Class == filetype.DeviceHeader:
			list, attribute = &t.Hdrs, "hdrs"
		default:
			list, attribute = &t.TextualHdrs, "textual_hdrs"
		}
		name := tree.Relative(n.dir().Path, n.File.Path)
		asHIP, label := n.Compiled && n.File.Class != filetype.Of(name), name
		if asHIP {
			attribute = "as_hip"
		}
		if dir := n.dir(); dir != t.Dir {
			group := parts[part{dir, attribute}]
			if group == nil {
				group = p.addFilegroup(dir, t.Name+CycleInfix+attribute, "in a cycle with "+t.Label(nil))
				parts[part{dir, attribute}] = group
				*list = append(*list, group.Label(t.Dir))
			}
			list, label = &group.Srcs, group.Label(t.Dir)
		}
		*list = append(*list, name)
		if asHIP {
			t.AsHIP = lists.AppendNew(t.AsHIP, label)
		}
	}
}

func (p *planner) addFilegroup(dir *tree.Dir, name, purpose string) *Target {
	group := &Target{Dir: dir, Kind: tree.Filegroup, Name: p.reserve(dir, false, name), Purpose: purpose}
	p.Targets[dir] = append(p.Targets[dir], group)
	return group
}
