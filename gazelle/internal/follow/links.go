package follow

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/internal/search"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/toolchain/catalog/flags"
	"github.com/rules-hip/rules_hip/toolchain/lists"
	"github.com/rules-hip/rules_hip/tools/import/record"
)

// addNeeds gives a rule what its includes call for outside the workspace, and the first the libraries on the link line.
func (p *project) addNeeds(t *target, r *part) {
	var needs search.Installed
	for _, b := range r.all() {
		if b.Traits&search.DeclaresMore != 0 {
			r.Deps = append(r.Deps, p.Finder.CalledLibraries(b.Code)...)
		}
		r.Linkopts = lists.AppendNew(r.Linkopts, b.effect.Linkopts...)
		// An installed header may include those of another folder on the build's path.
		usesInstalled := false
		for _, found := range b.Includes {
			r.Deps, r.Given = append(r.Deps, found.Deps...), lists.AppendNew(r.Given, found.Deps...)
			r.Linkopts = lists.AppendNew(r.Linkopts, found.Linkopts...)
			needs.Headers, usesInstalled = lists.AppendNew(needs.Headers, found.Installed.Headers...), usesInstalled || found.Installed.Headers != nil
			if p.linksAreGuessed() {
				needs.Libraries = lists.AppendNew(needs.Libraries, found.Installed.Libraries...)
			}
		}
		for _, entry := range b.record.Installed {
			if usesInstalled && p.Finder.HasEntry(entry) {
				needs.Headers = lists.AppendNew(needs.Headers, entry)
			}
		}
	}
	if r == t.rule() {
		p.addLibraries(t, &needs)
	}
	p.AddInstalled(r.Target, needs)
}

// linksAreGuessed tells that the record knows of no link line, so that libraries follow from headers.
func (p *project) linksAreGuessed() bool { return p.Builds[0].System == record.CompileCommands }

func (p *project) addLibraries(t *target, needs *search.Installed) {
	r := t.rule()
	if p.linksAreGuessed() && t.Kind == record.Program && t.traits()&search.GoogleTest != 0 && !slices.ContainsFunc(t.sources(), hasMain) {
		main := p.Finder.GoogleTestMain(r.Dir)
		r.Deps, r.Linkopts, needs.Libraries = append(r.Deps, main.Deps...), lists.AppendNew(r.Linkopts, main.Linkopts...), append(main.Installed.Libraries, needs.Libraries...)
	}
	for _, name := range t.Libraries {
		linkopt, isInstalled := flags.Library(name)
		switch {
		case linkopt != "":
			r.Linkopts = lists.AppendNew(r.Linkopts, linkopt)
		case !isInstalled:
		case name == "mpi" && p.Finder.HasLibrary("mpi_cxx"):
			// Open MPI's header has inline functions that need this, unless the compiler optimises them away.
			needs.Libraries = lists.AppendNew(needs.Libraries, "mpi_cxx", name)
		case p.Finder.HasLibrary(name):
			needs.Libraries = lists.AppendNew(needs.Libraries, name)
		case strings.HasPrefix(name, "gtest") && p.Finder.GoogleTestMain(r.Dir).Deps != nil:
			r.Deps = append(r.Deps, p.Finder.GoogleTestMain(r.Dir).Deps...)
		case r.Existing == nil || !r.Existing.HasOwnDeps:
			r.Blocker = cmp.Or(r.Blocker, p.blocker("%s links the library %s, which was not found; install it, or name its prefix in CMAKE_PREFIX_PATH", t.Name, name))
		}
	}
}

// describeLink fills in what concerns the target's file.
func (p *project) describeLink(t *target) {
	r := t.rule()
	r.LinkShared = t.Kind == record.Shared || t.Kind == record.Module
	if t.Kind == record.DeviceCode {
		r.Out, r.Linkopts, r.RDC = path.Base(t.File), nil, false
		// The first file of a name gives that name to its target, and a package can hold no second one.
		if t.Name != r.Out {
			r.Out = path.Join(t.Name, r.Out)
		}
	}
	if r.isUsers || t.Kind == record.DeviceCode {
		return
	}
	effect := flags.Translate(t.LinkFlags, t.LinkedByNVCC, false)
	p.noteUnknown(t, effect.Unknown)
	for _, flag := range effect.Linkopts {
		before, name, namesFile := strings.Cut(flag, record.Root+"/")
		switch f := p.tree.File(p.Path(name)); {
		case !namesFile:
			r.Linkopts = lists.AppendNew(r.Linkopts, flag)
		case f != nil && !p.isTheirs(f):
			r.Linkopts, r.LinkerInputs = append(r.Linkopts, before+f.Path), append(r.LinkerInputs, p.fileLabel(f, r.Dir))
		default:
			p.noteUnknown(t, []string{flag})
		}
	}
	for _, name := range t.Prebuilt {
		if f := p.tree.File(p.Path(name)); f != nil && !p.isTheirs(f) {
			r.Srcs = append(r.Srcs, p.fileLabel(f, r.Dir))
		} else {
			t.blocker = cmp.Or(t.blocker, p.blocker("%s links %s, which is not in the workspace; restore it", t.Name, p.Path(name)))
		}
	}
	if r.Kind != tree.Library {
		p.addRunTimeFiles(t)
	}
}
