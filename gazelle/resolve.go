package gazelle

import (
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
	"github.com/rules-hip/rules_hip/gazelle/internal/plan"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
)

// Imports lists the headers of a library under each spelling that works. The plan has resolved this language's
// own dependencies, so the index serves only the others.
func (*hipLanguage) Imports(c *config.Config, r *rule.Rule, f *rule.File) []resolve.ImportSpec {
	if buildfile.Kind(c, r) != tree.Library {
		return nil
	}
	var specs []resolve.ImportSpec
	for _, name := range slices.Concat(r.AttrStrings("hdrs"), r.AttrStrings("textual_hdrs")) {
		header := path.Join(f.Pkg, name)
		specs = append(specs, resolve.ImportSpec{Lang: languageName, Imp: header})
		for _, include := range r.AttrStrings("includes") {
			if root := path.Join(f.Pkg, include); tree.Contains(root, header) {
				specs = append(specs, resolve.ImportSpec{Lang: languageName, Imp: tree.Relative(root, header)})
			}
		}
	}
	return specs
}

func (*hipLanguage) Embeds(*rule.Rule, label.Label) []label.Label { return nil }

func (l *hipLanguage) Resolve(_ *config.Config, ix *resolve.RuleIndex, _ *repo.RemoteCache, r *rule.Rule, imports any, from label.Label) {
	t, ok := imports.(*plan.Target)
	if !ok {
		return
	}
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
		// Parsing is slow, and most labels are of other packages.
		if strings.HasPrefix(dep, pkg) {
			if parsed, err := label.Parse(dep); err == nil && parsed.Pkg == from.Pkg {
				deps[i] = ":" + parsed.Name
			}
		}
	}
	slices.Sort(deps)
	if deps = slices.DeleteFunc(slices.Compact(deps), func(dep string) bool { return dep == ":"+t.Name }); len(deps) > 0 {
		r.SetAttr("deps", deps)
	}
}

// foreignLibrary returns the label of another language's library that holds a file, or "".
func (l *hipLanguage) foreignLibrary(ix *resolve.RuleIndex, file *tree.File) string {
	if found := ix.FindRulesByImport(resolve.ImportSpec{Lang: ccLanguage, Imp: file.Path}, ccLanguage); len(found) > 0 {
		return label.New("", found[0].Label.Pkg, found[0].Label.Name).String()
	}
	return l.generatedByOthers[file.Path]
}

// CrossResolve answers a C++ language that asks for a header of a hip_library, of CUDA or of ROCm.
func (l *hipLanguage) CrossResolve(_ *config.Config, ix *resolve.RuleIndex, spec resolve.ImportSpec, lang string) []resolve.FindResult {
	if spec.Lang != ccLanguage || lang == languageName || l.plan == nil {
		return nil
	}
	if dep, err := label.Parse(l.plan.Finder.ToolkitLabel(spec.Imp)); err == nil {
		return []resolve.FindResult{{Label: dep}}
	}
	return ix.FindRulesByImport(resolve.ImportSpec{Lang: languageName, Imp: spec.Imp}, languageName)
}
