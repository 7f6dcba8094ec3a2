package follow

import (
	"cmp"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/plan"
	"github.com/rules-hip/rules_hip/gazelle/internal/preprocess"
	"github.com/rules-hip/rules_hip/gazelle/internal/search"
	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/tools/import/record"
)

// target is one of the record's.
type target struct {
	*record.Target
	// parts are its rules. The first has its name, and depends on the others.
	parts []*part
	// isTested tells that a test runs it, and test is the one that its own rule stands for.
	isTested bool
	test     *test
	// blocker is set once it is described, as is usesGPU.
	blocker            *preprocess.Blocker
	described, usesGPU bool
}

// part is a rule that compiles something. It can have one set of flags for each kind of source.
type part struct {
	*plan.Target
	batches [kinds]*batch
	// headers are the files that its sources include.
	headers map[groupKey][]*tree.File
	// isUsers tells that the user has taken the rule over, so that it is only referred to.
	isUsers bool
}

func (t *target) rule() *part { return t.parts[0] }

// label returns the label of the target's file, as a package spells it.
func (t *target) label(from *tree.Dir) string {
	if r := t.rule(); r.Kind == tree.Test {
		return (&plan.Target{Dir: r.Dir, Name: r.Name + ".bin"}).Label(from)
	}
	return t.rule().Label(from)
}

func (r *part) all() []*batch {
	return slices.DeleteFunc(slices.Clone(r.batches[:]), func(b *batch) bool { return b == nil })
}

func (t *target) batches() (all []*batch) {
	for _, r := range t.parts {
		all = append(all, r.all()...)
	}
	return all
}

func (t *target) sources() (files []*tree.File) {
	for _, b := range t.batches() {
		files = append(files, b.Sources...)
	}
	return files
}

func (t *target) traits() (traits search.Traits) {
	for _, b := range t.batches() {
		traits |= b.Traits
	}
	return traits
}

// purpose returns the comment by which a rule is known again, whatever the user calls it.
func (p *project) purpose(what, dir, name string) string {
	return "the build's " + what + " " + strings.Join(strings.Fields(strings.TrimPrefix(p.Path(dir)+":"+name, ":")), " ")
}

// folder returns the folder of a path in the record, or else the nearest above it that the tree has.
func (p *project) folder(name string) *tree.Dir {
	for name = p.Path(name); !strings.HasPrefix(name, ".."); name = path.Dir(name) {
		if dir := p.tree.Dir(name); dir != nil {
			return dir
		}
	}
	return p.Dir
}

// isWanted is false where a directive or a nearer record has a say on a folder of the record's.
func (p *project) isWanted(dir string) bool {
	d := p.tree.Dir(p.Path(dir))
	if d == nil {
		_, err := fs.Stat(p.tree.FS, p.Path(dir))
		return err != nil
	}
	return (d.Record == p.Record || d.Record == nil) && (d.Settings.Sources == settings.AllSources || d.Vendored != nil)
}

// home returns the package for the rules of a folder. Other people's code has its rules in the package above.
func (p *project) home(dir string) *tree.Dir {
	d := p.folder(dir)
	for d.Parent != nil && (d.Vendored != nil || d.Data || d.Contained) {
		d = d.Parent
	}
	return d
}

func (p *project) readTargets() {
	for i := range p.Targets {
		t := &target{Target: &p.Targets[i]}
		if !p.isWanted(t.Dir) {
			continue
		}
		first := &part{Target: &plan.Target{Dir: p.home(t.Dir), Purpose: p.purpose("target", t.Dir, t.Name)}}
		t.parts = []*part{first}
		existing := p.marked[first.Purpose]
		for _, c := range t.Compiles {
			for _, b := range p.readCompile(t, c, existing) {
				t.place(b)
			}
		}
		// A target whose every source is excluded is itself.
		if len(t.Compiles) > 0 && len(t.batches()) == 0 && t.blocker == nil {
			continue
		}
		p.addKept(t, existing)
		for _, b := range t.batches() {
			p.batches = append(p.batches, &b.Batch)
		}
		p.targets, p.byID[t.ID()] = append(p.targets, t), t
		if t.Kind != record.Static && t.File != "" {
			p.byFile[p.Path(t.File)] = t
		}
	}
}

// place puts a batch in the first part that can take it.
func (t *target) place(b *batch) {
	for _, r := range t.parts {
		if other := r.batches[b.kind]; other == nil {
			r.batches[b.kind] = b
			return
		} else if other.key == b.key {
			other.Sources = append(other.Sources, b.Sources...)
			return
		}
	}
	t.addPart().batches[b.kind] = b
}

func (t *target) addPart() *part {
	r := &part{Target: &plan.Target{Dir: t.rule().Dir, Kind: tree.Library, AlwaysLink: true}}
	t.parts = append(t.parts, r)
	return r
}

// addKept follows the sources that the user added to a rule, with the flags of their kind, for their headers' sake.
func (p *project) addKept(t *target, existing *tree.Rule) {
	for i := 0; existing != nil && i < len(existing.Kept); i++ {
		f := existing.Kept[i]
		if all := t.rule().all(); f.IsSource() && len(all) > 0 && !slices.Contains(t.sources(), f) {
			b := cmp.Or(t.rule().batches[kindOf(f, f.Class)], all[0])
			b.Sources = append(b.Sources, f)
		}
	}
}

var plainFileName = regexp.MustCompile(`^\w[\w.+-]*$`)

// name gives each target and test its rule.
func (p *project) name() {
	p.readTests()
	for _, t := range p.targets {
		t.setKernelsApart()
		r := t.rule()
		r.Existing, r.Kind = p.marked[r.Purpose], p.kindOf(t)
		if r.Existing == nil {
			r.Existing = p.predecessor(t)
		}
		// Whether a program is a test is the user's to change, unless the build runs it as one.
		if old := r.Existing; old != nil && t.Kind == record.Program && t.test == nil && tree.IsProgram(old) && r.Dir.Settings.Tests == nil {
			r.Kind = old.Kind
		}
		if r.Existing != nil {
			p.add(r)
		}
	}
	for _, t := range p.targets {
		name := plan.Sanitize(t.Name)
		switch r := t.rule(); {
		case r.Existing != nil:
		case t.Kind == record.Module || t.Kind == record.Shared && path.Base(t.File) != "lib"+name+".so":
			// Whoever loads it knows it by its file's name, which Bazel takes from the rule's.
			stem := strings.TrimSuffix(path.Base(t.File), ".so")
			if !plainFileName.MatchString(stem) {
				stem = plan.Sanitize(stem)
			}
			p.add(r, stem+".so")
		case r.Kind == tree.Library:
			p.add(r, name, name+"_lib")
		default:
			p.add(r, name, name+"_bin")
		}
	}
	for _, t := range p.targets {
		for _, r := range t.parts[1:] {
			first := r.all()[0].Sources[0]
			r.Dir, r.Purpose = t.rule().Dir, t.rule().Purpose+", where it compiles "+path.Base(first.Path)+" differently"
			if r.Existing = p.marked[r.Purpose]; r.Existing != nil && p.IsUpdated(r.Existing) {
				r.Existing = nil
			}
			p.add(r, plan.Sanitize(t.Name+"_"+first.Stem()))
		}
	}
	p.nameTests()
}

func (p *project) add(r *part, names ...string) {
	if old := r.Existing; old != nil {
		if r.Dir = old.Dir; !old.Ours {
			r.Name, r.Kind, r.isUsers = old.Name, old.Kind, true
			return
		}
	}
	p.Add(r.Target, names...)
}

func (p *project) kindOf(t *target) string {
	switch t.Kind {
	case record.Static, record.Objects:
		return tree.Library
	case record.DeviceCode:
		return tree.Module
	case record.Program:
		isNamedAsTest := slices.ContainsFunc(t.sources(), func(f *tree.File) bool { return f.Dir.Settings.NamesTest(f.Path) && hasMain(f) })
		if t.test != nil || !t.isTested && (isNamedAsTest || t.traits()&search.TestFramework != 0) {
			return tree.Test
		}
	}
	return tree.Binary
}

// predecessor returns the rule from before there was a record that a target takes over: the one of its name, or else
// one that compiles only sources of its own. That of a library counts only if the user has put work in it.
func (p *project) predecessor(t *target) *tree.Rule {
	sources := t.sources()
	fits := func(r *tree.Rule) bool {
		return r != nil && r.Purpose == "" && r.Kind != "" && !p.IsUpdated(r) && tree.IsProgram(r) == (t.rule().Kind != tree.Library)
	}
	if r := t.rule().Dir.Rule(plan.Sanitize(t.Name)); fits(r) && t.Kind != record.Module {
		return r
	}
	for _, f := range sources {
		r := f.Rules.Find(func(r *tree.Rule) bool {
			isForeign := func(f *tree.File) bool { return f.IsSource() && !r.Textual[f] && !slices.Contains(sources, f) }
			return fits(r) && r.Ours && !r.Textual[f] && (tree.IsProgram(r) || r.Edited) && !slices.ContainsFunc(r.Files, isForeign)
		})
		if r != nil && (t.Kind == record.Program || t.Kind == record.Static) {
			return r
		}
	}
	return nil
}

// setKernelsApart moves the CUDA sources that need no PyTorch out of a binding that does, so that they still build.
func (t *target) setKernelsApart() {
	b := t.rule().batches[hipKind]
	if b == nil || t.traits()&search.PyTorch == 0 {
		return
	}
	kernels := *b
	kernels.Sources = slices.DeleteFunc(slices.Clone(b.Sources), func(f *tree.File) bool { return b.Blockers[f] != nil })
	if len(kernels.Sources) > 0 {
		unit := *b.Unit
		unit.Blocker, kernels.Unit = nil, &unit
		b.Sources = slices.DeleteFunc(b.Sources, func(f *tree.File) bool { return b.Blockers[f] == nil })
		t.addPart().batches[hipKind] = &kernels
	}
}

func (p *project) describeTargets() {
	for _, t := range p.targets {
		p.describe(t)
	}
}

// describe fills in the rules of a target, after those that it links.
func (p *project) describe(t *target) {
	if t.described {
		return
	}
	t.described = true
	first := t.rule()
	var links []*target
	for _, id := range t.Links {
		if next := p.byID[id]; next != nil {
			p.describe(next)
			links, t.usesGPU = append(links, next), t.usesGPU || next.usesGPU
		}
	}
	for _, r := range t.parts {
		p.describePart(t, r)
		for _, next := range links {
			if next.Kind == record.Static || next.Kind == record.Objects {
				r.Deps = append(r.Deps, next.label(r.Dir))
			} else if r == first {
				r.Srcs = append(r.Srcs, next.label(r.Dir))
			}
		}
		if t.blocker = cmp.Or(t.blocker, r.Blocker); r != first {
			first.Deps = append(first.Deps, r.Label(first.Dir))
		}
	}
	p.describeLink(t)
	// A static library names others only to order them, and builds without them.
	for _, next := range links {
		if t.blocker == nil && next.blocker != nil && t.Kind != record.Static && t.Kind != record.Objects {
			t.blocker = next.blocker.Inherited(cmp.Or(next.blocker.Source, next.Name))
		}
	}
	if first.isUsers || first.Existing != nil && first.Existing.Vouched {
		t.blocker = nil
	}
	first.Blocker = t.blocker
	// Parts may need one another, in an order that no link can follow.
	first.AlwaysLink = first.Kind == tree.Library && (t.Kind == record.Objects || t.Whole || len(t.parts) > 1)
	first.NoGPU = first.Kind == tree.Test && !t.usesGPU
	kind := map[bool]string{true: tree.Library, false: first.Kind}[t.Kind != record.Program]
	for _, r := range t.parts {
		var sources []*tree.File
		for _, b := range r.all() {
			sources = append(sources, b.Sources...)
		}
		if !r.isUsers {
			p.ReportTarget(r.Target, map[bool]string{true: kind, false: tree.Library}[r == first], sources)
		}
	}
}

func (p *project) describePart(t *target, r *part) {
	for _, b := range r.all() {
		t.usesGPU = t.usesGPU || b.Class == filetype.HIP || b.Traits&(search.CUDA|search.ROCm) != 0
		r.Blocker = cmp.Or(r.Blocker, b.setAside(), b.Blocker)
	}
	if r.isUsers {
		r.Blocker = nil
		p.Account(t.sources()...)
		return
	}
	p.listSources(r)
	p.listHeaders(r)
	p.setFlags(t, r)
	p.addNeeds(t, r)
	if r.Existing != nil && r.Existing.Vouched {
		r.Blocker = nil
	}
}

// setAside returns the blocker of a source that hip_set_aside names, or nil.
func (b *batch) setAside() *preprocess.Blocker {
	for _, f := range b.Sources {
		if blocker := preprocess.SetAside(f); blocker != nil {
			return blocker
		}
	}
	return nil
}
