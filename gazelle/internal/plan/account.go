package plan

import (
	"path"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/gazelle/report"
)

var reportedKinds = map[string]string{tree.Library: report.Library, tree.Binary: report.Program, tree.Test: report.Test}

// account puts every source of the project's in the report: under its target, or else with the reason that it has none.
func (p *planner) account() {
	for _, t := range p.targets {
		var sources []*tree.File
		for _, n := range t.members {
			if p.held[n.File] = true; n.Compiled {
				sources = append(sources, n.File)
			}
			for _, f := range n.loads {
				p.held[f] = true
			}
		}
		p.reportTarget(t.Dir, t.Name, t.Kind, sources)
	}
	for _, dir := range p.tree.Dirs {
		if dir.Vendored == dir && dir.Parent.Vendored == nil && hasCode(dir) {
			p.Report.Vendored = append(p.Report.Vendored, dir.Path)
		}
		for _, r := range dir.Rules {
			if !r.Ours {
				p.reportTarget(dir, r.Name, r.Kind, slices.DeleteFunc(slices.Clone(r.Files), func(f *tree.File) bool { return !f.IsSource() || r.Textual[f] }))
			}
		}
		if dir.Vendored == nil && dir.Settings.Sources != settings.NoSources {
			p.reportUnheld(dir)
		}
	}
}

func hasCode(dir *tree.Dir) bool {
	return slices.ContainsFunc(dir.Files, func(f *tree.File) bool { return f.Class != filetype.Other }) || slices.ContainsFunc(dir.Subdirs, hasCode)
}

func (p *planner) reportTarget(dir *tree.Dir, name, kind string, sources []*tree.File) {
	target := report.Target{Label: dir.Label(name), Kind: reportedKinds[kind]}
	for _, f := range sources {
		if f.Dir.Vendored == nil {
			target.Sources = append(target.Sources, f.Path)
		}
	}
	if target.Sources != nil {
		p.Report.Targets = append(p.Report.Targets, target)
	}
}

func (p *planner) reportUnheld(dir *tree.Dir) {
	for _, f := range dir.Files {
		if p.held[f] || f.Generated || f.IsForeign() || f.Rules.Find(func(r *tree.Rule) bool { return !r.Ours || r.Edited }) != nil {
			continue
		}
		skipped := report.Skipped{Path: f.Path}
		switch extension := path.Ext(f.Path); {
		case dir.Data && f.IsSource():
			skipped.Reason, skipped.Deliberate = "it is under testdata, so it gets no target", true
		case dir.Record != nil && (f.IsSource() || filetype.IsOtherLanguage(f.Path)):
			skipped.Reason, skipped.Deliberate = "the project's own build does not compile it, so it gets no target", true
			if f.IsSource() && dir.Settings.NamesTest(f.Path) {
				skipped.Reason = "it looks like a test, and the project's own build does not compile it; if an option does, import the project with that"
			}
		case f.IsSource():
			skipped.Reason = "nothing that is built needs it, so it gets no target"
		case dir.Data || f.Class != filetype.Other:
			continue
		case filetype.Of(strings.ToLower(extension)).IsSource():
			skipped.Reason = "compilers do not know the extension " + extension + ", so it gets no target; rename it to " + strings.ToLower(extension)
		case filetype.IsOtherLanguage(f.Path):
			skipped.Reason = "it is not C, C++ or CUDA, so it gets no target; write a rule for it"
		default:
			continue
		}
		p.Report.Skipped = append(p.Report.Skipped, skipped)
	}
}
