package gazelle

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/label"
	"github.com/bazelbuild/bazel-gazelle/repo"
	"github.com/bazelbuild/bazel-gazelle/resolve"
	"github.com/bazelbuild/bazel-gazelle/rule"

	"github.com/rules-hip/rules_hip/gazelle/internal/buildfile"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/gazelle/internal/workspace"
)

// indexed is a rule that Gazelle has shown to Imports.
type indexed struct {
	repository, pkg string
	rule            *rule.Rule
}

// Imports gives Gazelle's index nothing: the plan has resolved this language's own dependencies, and the headers are
// listed only if another language asks for one.
func (l *hipLanguage) Imports(c *config.Config, r *rule.Rule, f *rule.File) []resolve.ImportSpec {
	if l.saver.meet(f); buildfile.Kind(c, r) == tree.Library {
		l.libraries = append(l.libraries, indexed{c.RepoName, f.Pkg, r})
	}
	return nil
}

// librariesOf returns the libraries that have a header, under any spelling that works.
func (l *hipLanguage) librariesOf(header string) []resolve.FindResult {
	for _, library := range l.libraries {
		r := library.rule
		found := resolve.FindResult{Label: label.New(library.repository, library.pkg, r.Name())}
		for _, name := range slices.Concat(r.AttrStrings("hdrs"), r.AttrStrings("textual_hdrs")) {
			file := path.Join(library.pkg, name)
			l.byHeader[file] = append(l.byHeader[file], found)
			for _, include := range r.AttrStrings("includes") {
				if root := path.Join(library.pkg, include); tree.Contains(root, file) {
					l.byHeader[tree.Relative(root, file)] = append(l.byHeader[tree.Relative(root, file)], found)
				}
			}
		}
	}
	l.libraries = nil
	return l.byHeader[header]
}

func (*hipLanguage) Embeds(*rule.Rule, label.Label) []label.Label { return nil }

func (l *hipLanguage) Resolve(_ *config.Config, ix *resolve.RuleIndex, _ *repo.RemoteCache, _ *rule.Rule, imports any, from label.Label) {
	pending, ok := imports.(*buildfile.Pending)
	if !ok {
		return
	}
	t := pending.Target
	deps := t.Deps
	for _, file := range t.Foreign {
		if dep := l.foreignLibrary(ix, file); dep != "" {
			deps = append(deps, dep)
		} else {
			l.report.Notes = append(l.report.Notes, fmt.Sprintf(`%s: warning: %s needs this file, which no library holds; `+
				`write one, or use "# gazelle:hip_sources all" there`, file.Path, t.Label(nil)))
		}
	}
	pkg := "//" + from.Pkg
	for i, dep := range deps {
		if name, found := strings.CutPrefix(dep, pkg); found && (name == "" || name[0] == ':') {
			deps[i] = cmp.Or(name, ":"+path.Base(pkg))
		}
	}
	slices.Sort(deps)
	l.writer.SetDeps(pending, slices.DeleteFunc(slices.Compact(deps), func(dep string) bool { return dep == ":"+t.Name }))
}

// foreignLibrary returns the label of another language's library that holds a file, or "".
func (l *hipLanguage) foreignLibrary(ix *resolve.RuleIndex, file *tree.File) string {
	if found := ix.FindRulesByImport(resolve.ImportSpec{Lang: workspace.CCLanguage, Imp: file.Path}, workspace.CCLanguage); len(found) > 0 {
		return label.New("", found[0].Label.Pkg, found[0].Label.Name).String()
	}
	return l.generatedByOthers[file.Path]
}

// CrossResolve answers a C++ language that asks for a header of a hip_library, of CUDA or of ROCm.
func (l *hipLanguage) CrossResolve(_ *config.Config, _ *resolve.RuleIndex, spec resolve.ImportSpec, lang string) []resolve.FindResult {
	if spec.Lang != workspace.CCLanguage || lang == workspace.Language || l.plan == nil {
		return nil
	}
	if dep, err := label.Parse(l.plan.Finder.ToolkitLabel(spec.Imp)); err == nil {
		return []resolve.FindResult{{Label: dep}}
	}
	return l.librariesOf(spec.Imp)
}
