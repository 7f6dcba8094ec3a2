package plan

import (
	"fmt"
	"path"
	"slices"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/preprocess"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
)

// followRename gives an edited rule whose sources are gone to the new target that has taken their place, if there
// is no doubt about which that is.
func (p *planner) followRename(dir *tree.Dir, matched map[*tree.Rule]bool) {
	orphans := slices.DeleteFunc(slices.Clone(dir.Rules), func(r *tree.Rule) bool { return !r.Ours || matched[r] || r.Missing == nil })
	if len(orphans) == 0 {
		return
	}
	for _, isProgram := range [...]bool{false, true} {
		rules := slices.DeleteFunc(slices.Clone(orphans), func(r *tree.Rule) bool { return tree.IsProgram(r) != isProgram })
		targets := slices.DeleteFunc(slices.Clone(p.Targets[dir]), func(t *Target) bool {
			return t.Existing != nil || (t.Kind != tree.Library) != isProgram || t.anchor.Rules != nil
		})
		if len(rules) > 1 || len(targets) > 1 {
			// A file that kept its stem is the same file.
			for _, t := range targets {
				if r := rules.Find(func(r *tree.Rule) bool { return !matched[r] && filetype.Stem(r.Missing[0]) == t.anchor.File.Stem() }); r != nil {
					p.takeOver(t, r, matched)
				}
			}
		} else if len(rules) == 1 && len(targets) == 1 {
			p.takeOver(targets[0], rules[0], matched)
		}
	}
}

func (p *planner) takeOver(t *Target, r *tree.Rule, matched map[*tree.Rule]bool) {
	if !r.Edited {
		return
	}
	matched[r], t.Existing, t.Name = true, r, r.Name
	if t.Dir.Settings.Tests == nil && t.Kind != tree.Test {
		t.Kind = r.Kind
	}
	p.Report.Notes = append(p.Report.Notes, fmt.Sprintf("%s: note: it is taken for the new name of %s, so %s keeps what was written in it by hand",
		t.anchor.File.Path, path.Join(r.Dir.Path, r.Missing[0]), r.Dir.Label(r.Name)))
	r.Missing = r.Missing[1:]
}

// findStranded tells the user about the edited rules that no target updates. None is deleted.
func (p *planner) findStranded() {
	for _, t := range p.targets {
		if t.Existing != nil && t.Existing.Edited {
			for _, gone := range t.Existing.Missing {
				p.Report.Notes = append(p.Report.Notes, fmt.Sprintf("%s: note: the file is gone or excluded, so %s no longer lists it",
					path.Join(t.Dir.Path, gone), t.Dir.Label(t.Name)))
			}
		}
	}
	for _, dir := range p.tree.Dirs {
		for _, r := range dir.Rules {
			switch {
			case !r.Ours || r.Kind == "" || !r.Edited || p.updated[r]:
			case r.Purpose != "":
				p.Stranded[r] = &preprocess.Blocker{File: path.Join(dir.Path, "BUILD.bazel"), Line: 1, Reason: "the project's build no longer has it, " +
					`and its rule stays for what was written in it by hand; delete the rule, or mark it "# keep"`}
			case r.Missing != nil:
				r.Disowned = r.Kind == tree.Library && r.Files != nil
				p.Stranded[r] = &preprocess.Blocker{File: path.Join(dir.Path, r.Missing[0]), Line: 1, Reason: "the file is gone or excluded, " +
					"and its rule stays for what was written in it by hand; move that elsewhere and delete the rule"}
			case slices.ContainsFunc(r.Files, (*tree.File).InScope):
				r.Disowned = true
				p.Report.Notes = append(p.Report.Notes, fmt.Sprintf("%s: warning: its files belong in another target now, and it is kept as it is "+
					"for what was written in it by hand; move that and delete the rule", dir.Label(r.Name)))
			}
			// A rule that is left as it is still needs its filegroups.
			for _, group := range r.Lenders {
				group.Edited = group.Edited || r.Disowned
			}
		}
	}
}
