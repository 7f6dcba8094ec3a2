// Package follow plans the targets that a hip_build.json describes.
//
// The record says what is compiled, how, and what is linked. Only the headers are worked out here, by following each
// source on its recorded include path, so that editing an #include needs no new record.
package follow

import (
	"fmt"
	"path"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/internal/plan"
	"github.com/rules-hip/rules_hip/gazelle/internal/preprocess"
	"github.com/rules-hip/rules_hip/gazelle/internal/search"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/gazelle/report"
	"github.com/rules-hip/rules_hip/tools/import/record"
)

type follower struct {
	plan.Builder
	tree *tree.Tree
	// marked has the rules that an earlier run made from a record, by their Purpose.
	marked  map[string]*tree.Rule
	batches []*preprocess.Batch
	// paths lets the batches with one include path share its answers.
	paths map[string]*search.Path
	// configured has the files that builds make, by path, and makers the rules of those in use.
	configured map[string]*tree.File
	makers     map[*tree.File]*maker
	groups     map[groupKey]*group
	// rivals are the files that would hide a header if they were inputs, and users counts the targets that need each set of headers.
	rivals map[*tree.File]bool
	users  map[groupKey]int
	noted  map[string]bool
}

// project is one record on its way into the plan.
type project struct {
	*follower
	*tree.Record
	targets []*target
	// byID and byFile find targets, the second by the path in the workspace at which the build leaves them.
	byID, byFile map[string]*target
	tests        []*test
}

// Records adds the targets of every record in the tree.
func Records(t *tree.Tree, b plan.Builder) {
	if len(t.Records) == 0 {
		return
	}
	f := &follower{
		Builder: b, tree: t, marked: map[string]*tree.Rule{}, paths: map[string]*search.Path{}, configured: map[string]*tree.File{},
		makers: map[*tree.File]*maker{}, groups: map[groupKey]*group{}, rivals: map[*tree.File]bool{}, users: map[groupKey]int{}, noted: map[string]bool{},
	}
	for _, dir := range t.Dirs {
		for _, r := range dir.Rules {
			if r.Purpose != "" && r.Kind != "" {
				f.marked[r.Purpose] = r
			}
		}
	}
	var projects []*project
	for _, r := range t.Records {
		p := &project{follower: f, Record: r, byID: map[string]*target{}, byFile: map[string]*target{}}
		p.reportOnRecord()
		p.addConfigured()
		p.readTargets()
		projects = append(projects, p)
	}
	f.Report.Notes = append(f.Report.Notes, preprocess.RunBatches(t, f.Finder, f.batches)...)
	// Each step needs the one before to be done for all: names settle the packages, and those where files belong.
	for _, step := range []func(*project){(*project).name, (*project).countHeaders, (*project).describeTargets, (*project).describeTests} {
		for _, p := range projects {
			step(p)
		}
	}
	f.keepWhatUsersNeed()
}

// file returns the record's own path.
func (p *project) file() string { return p.Path(record.Name) }

func (p *project) reportOnRecord() {
	if reason := p.Stale(p.tree.FS, path.Clean(p.Dir.Path)); reason != "" {
		p.Report.Stale = append(p.Report.Stale, p.file())
		p.note("%s: warning: it is stale, since %s; write it again with `%s`", p.file(), reason, record.Again)
	}
	for _, b := range p.Builds {
		for _, gap := range b.Gaps {
			p.Report.Skipped = append(p.Report.Skipped, report.Skipped{Path: p.file(), Reason: strings.TrimPrefix(b.Dir+": ", ".: ") + gap})
		}
	}
}

func (f *follower) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !f.noted[text] {
		f.noted[text], f.Report.Notes = true, append(f.Report.Notes, text)
	}
}

// blocker returns a reason that lies in the record.
func (p *project) blocker(format string, args ...any) *preprocess.Blocker {
	return &preprocess.Blocker{File: p.file(), Line: 1, Reason: fmt.Sprintf(format, args...)}
}

// keepWhatUsersNeed spares the rules of earlier runs that a rule with the user's work in it depends on.
func (f *follower) keepWhatUsersNeed() {
	var keep func(r *tree.Rule)
	keep = func(r *tree.Rule) {
		for _, next := range r.Needs {
			if next.Dir.Record != nil && f.Drops(next) {
				next.Edited = true
				keep(next)
			}
		}
	}
	for _, dir := range f.tree.Dirs {
		for _, r := range dir.Rules {
			if !f.Drops(r) && !f.IsUpdated(r) {
				keep(r)
			}
		}
	}
}
