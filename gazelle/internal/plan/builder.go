package plan

import (
	"path"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/internal/search"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
)

// Builder adds to a plan the targets that are known rather than inferred.
type Builder struct {
	*Plan
	p *planner
}

// Add adds a target. Unless it updates a rule, it gets the first of the names that is free. Adding it may make its
// folder a package.
func (b Builder) Add(t *Target, names ...string) {
	if t.Existing != nil {
		t.Name, b.updated[t.Existing] = t.Existing.Name, true
	} else {
		t.Name = b.p.reserve(t.Dir, t.Kind != tree.Library, names...)
	}
	b.p.taken(t.Dir)[t.Name] = true
	b.Targets[t.Dir] = append(b.Targets[t.Dir], t)
}

// IsUpdated tells whether some target updates a rule.
func (b Builder) IsUpdated(r *tree.Rule) bool { return b.updated[r] }

// Account notes that files are in a target, or are its data.
func (b Builder) Account(files ...*tree.File) {
	for _, f := range files {
		b.held[f] = true
	}
}

// ReportTarget lists a target in the report, if any of its sources is the project's own.
func (b Builder) ReportTarget(t *Target, kind string, sources []*tree.File) {
	b.p.reportTarget(t.Dir, t.Name, kind, sources)
}

// Owner returns the package that a folder is part of. Every target must have been added by now.
func (b Builder) Owner(dir *tree.Dir) *tree.Dir { return b.p.owner(dir) }

// OfTheBuild ends the purpose of a filegroup that a Builder adds.
const OfTheBuild = " of the build's targets"

// Filegroup adds an empty filegroup to a package, for some kind of files.
func (b Builder) Filegroup(dir *tree.Dir, name, what string) *Target {
	return b.p.addFilegroup(dir, Sanitize(name), what+OfTheBuild)
}

// AddData gives a target files and whole folders to open as it runs.
func (b Builder) AddData(t *Target, files []*tree.File, folders []*tree.Dir) {
	b.p.listData(t, files, folders)
}

// AddInstalled makes a target depend on installed headers and libraries.
func (b Builder) AddInstalled(t *Target, needs search.Installed) { b.p.addInstalled(t, needs) }

const installedPurpose = "installed on the machine"

// addInstalled shares one rule among the targets of a package that need the same.
func (p *planner) addInstalled(t *Target, needs search.Installed) {
	if len(needs.Headers)+len(needs.Libraries) == 0 {
		return
	}
	key := installedKey{t.Dir, strings.Join(needs.Headers, " ") + ":" + strings.Join(needs.Libraries, " ")}
	library := p.installed[key]
	if library == nil {
		first := slices.Concat(needs.Headers, needs.Libraries)[0]
		name := "installed_" + Sanitize(strings.ToLower(strings.TrimSuffix(first, path.Ext(first))))
		library = &Target{Dir: t.Dir, Kind: tree.Installed, Purpose: installedPurpose, Attributes: map[string]any{"headers": needs.Headers, "libraries": needs.Libraries}}
		library.Name = p.reserve(t.Dir, false, name)
		p.installed[key], p.Targets[t.Dir] = library, append(p.Targets[t.Dir], library)
	}
	t.Deps = append(t.Deps, library.Label(t.Dir))
}

type installedKey struct {
	dir   *tree.Dir
	needs string
}
