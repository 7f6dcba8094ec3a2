package buildfile

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/label"
	"github.com/bazelbuild/bazel-gazelle/rule"
	bzl "github.com/bazelbuild/buildtools/build"

	"github.com/rules-hip/rules_hip/gazelle/internal/plan"
	"github.com/rules-hip/rules_hip/gazelle/internal/search"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
)

// Pending is a rule that waits for its dependencies.
type Pending struct {
	Target *plan.Target
	rule   *rule.Rule
}

// findRule returns the label in full, and its rule if that is in the tree.
func findRule(t *tree.Tree, from *tree.Dir, dep string) (label.Label, *tree.Rule) {
	parsed, err := label.Parse(dep)
	if parsed = parsed.Abs("", from.Path); err != nil || parsed.Repo != "" {
		return parsed, nil
	}
	return parsed, t.Dir(parsed.Pkg).Rule(parsed.Name)
}

// isUsersLabel tells whether a label of the workspace is one that no source can have called for.
func isUsersLabel(t *tree.Tree, from *tree.Dir, dep string) bool {
	parsed, r := findRule(t, from, dep)
	dir := t.Dir(parsed.Pkg)
	switch {
	case parsed.Repo != "":
		return false
	case r != nil:
		return (r.Purpose == "" || !r.Ours) && (r.Kind != tree.Library || r.Files == nil && r.Missing == nil)
	case dir != nil:
		// A macro names its targets after itself.
		return dir.Rules.Find(func(r *tree.Rule) bool { return !r.Ours && r.Name != "" && strings.HasPrefix(parsed.Name, r.Name) }) != nil
	}
	// It is a package that Gazelle was told to keep out of, unless it is gone.
	return slices.ContainsFunc([]string{"BUILD.bazel", "BUILD"}, func(name string) bool {
		_, err := fs.Stat(t.FS, path.Join(parsed.Pkg, name))
		return err == nil
	})
}

// isRecognisable tells whether a later run could know a dependency for Gazelle's with no mark.
func isRecognisable(t *tree.Tree, env search.Environment, from *tree.Dir, dep string) bool {
	if strings.HasPrefix(dep, "@") {
		return env.Infers(dep)
	}
	return !isUsersLabel(t, from, dep)
}

// SetDeps gives a rule its dependencies. Gazelle's and the user's can look alike, so it notes those that it removes.
func (w *Writer) SetDeps(p *Pending, deps []string) {
	r, t := p.rule, p.Target
	if isKept(r, "deps") {
		return
	}
	old := stringsIn(r.Attr("deps"))
	full := func(dep string) string {
		if len(old) == 0 {
			return dep // Parsing is slow, and there is nothing to compare with.
		}
		parsed, _ := label.Parse(dep)
		return parsed.Abs("", t.Dir.Path).String()
	}
	present, wanted := map[string]bool{}, map[string]bool{}
	for _, s := range old {
		present[full(s.Value)] = true
	}
	var added []bzl.Expr
	for _, dep := range deps {
		switch key := full(dep); {
		case present[key] || wanted[key]:
			wanted[key] = true
		case slices.Contains(t.Given, dep) && !isRecognisable(w.Tree, w.Env, t.Dir, dep):
			added = append(added, markedString(dep))
		default:
			added = append(added, &bzl.StringExpr{Value: dep})
		}
	}
	if hasVariable(r.Attr("deps")) {
		for _, dep := range stringsIn(&bzl.ListExpr{List: added}) {
			w.note(t, `warning: it needs %s, and its deps use a variable, so they are left alone; see to it, and mark them "# keep"`, dep.Value)
		}
		return
	}
	removed := map[bzl.Expr]bool{}
	if list := firstList(r.Attr("deps")); list != nil {
		for _, e := range list.List {
			s, isString := e.(*bzl.StringExpr)
			removed[e] = isString && !wanted[full(s.Value)] && w.isStale(t, s)
		}
	}
	editList(r, "deps", added, func(e bzl.Expr) bool { return removed[e] })
}

func (w *Writer) isStale(t *plan.Target, dep *bzl.StringExpr) bool {
	if isAuto(dep.Comment()) {
		return true
	}
	if usersComments(dep) != nil || !isRecognisable(w.Tree, w.Env, t.Dir, dep.Value) {
		return false
	}
	if parsed, r := findRule(w.Tree, t.Dir, dep.Value); parsed.Repo != "" || r != nil && !w.Plan.Drops(r) {
		w.note(t, `note: its sources do not need %s, so that is taken from its deps; if you added it, put it back with "# keep"`, dep.Value)
	}
	return true
}

func (w *Writer) note(t *plan.Target, format string, args ...any) {
	w.Notes = append(w.Notes, t.Dir.Label(t.Name)+": "+fmt.Sprintf(format, args...))
}

// hasVariable tells whether an attribute may hold labels that cannot be seen in it.
func hasVariable(attr bzl.Expr) (found bool) {
	if attr != nil {
		bzl.Walk(attr, func(e bzl.Expr, _ []bzl.Expr) {
			name, isName := e.(*bzl.Ident)
			found = found || isName && name.Name != "select"
		})
	}
	return found
}
