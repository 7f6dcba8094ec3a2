package buildfile

import (
	"path"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/rule"
	bzl "github.com/bazelbuild/buildtools/build"
	"github.com/bmatcuk/doublestar/v4"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/plan"
	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
)

var fileAttributes = []string{"srcs", "hdrs", "textual_hdrs"}

// Kind returns the kind that a rule stands for, which map_kind and alias_kind may have renamed.
func Kind(c *config.Config, r *rule.Rule) string {
	if kind, aliased := c.AliasMap[r.Kind()]; aliased {
		return kind
	}
	for _, kind := range [...]string{tree.Library, tree.Binary, tree.Test} {
		if c.KindMap[kind].KindName == r.Kind() {
			return kind
		}
	}
	return r.Kind()
}

// Read adds the rules of a folder's BUILD file to the tree, which must have all of its files by now.
func Read(t *tree.Tree, dir *tree.Dir, c *config.Config, f *rule.File) {
	for _, r := range f.Rules {
		kind := Kind(c, r)
		existing := &tree.Rule{Dir: dir, Name: r.Name(), Kind: likeness(kind, r)}
		dir.Rules = append(dir.Rules, existing)
		if existing.Kind == "" {
			existing.Ours = kind == tree.Filegroup && isOurFilegroup(r)
			continue
		}
		// A rule whose files come from globs, labels or variables is the user's own arrangement.
		plain, listed := true, false
		existing.Textual = map[*tree.File]bool{}
		for _, key := range fileAttributes {
			l := lister{tree: t, dir: dir, plain: true}
			l.list(r.Attr(key))
			plain, listed = plain && l.plain && !isKept(r, key), listed || r.Attr(key) != nil
			for _, file := range l.files {
				existing.Claim(file)
				existing.Textual[file] = key != "srcs" && file.IsSource()
				if key != "srcs" {
					addSpellings(existing, r, file)
				}
			}
		}
		existing.Ours = kind == existing.Kind && plain && listed && !r.ShouldKeep() && dir.Settings.Sources != settings.NoSources
		readAttributes(existing, r)
		for _, name := range usersStrings(r, "as_hip") {
			if file := t.File(path.Join(dir.Path, strings.TrimPrefix(name, ":"))); file != nil && file.IsSource() {
				file.Class = filetype.HIP
			}
		}
	}
}

// likeness returns the generated kind that a rule of any language is like, or "" if it compiles no C++.
func likeness(kind string, r *rule.Rule) string {
	compiles := r.Attr("hdrs") != nil || slices.ContainsFunc([]string{"cc_", "cuda_", "hip_", "go_", "objc_", "pybind_"},
		func(prefix string) bool { return strings.Contains("_"+kind, "_"+prefix) })
	switch {
	case !compiles:
		return ""
	case strings.HasSuffix(kind, "_binary"):
		return tree.Binary
	case strings.HasSuffix(kind, "_test"):
		return tree.Test
	}
	return tree.Library
}

func isOurFilegroup(r *rule.Rule) bool {
	return !r.ShouldKeep() && slices.ContainsFunc(r.Comments(), func(c string) bool { return strings.HasPrefix(c, filegroupMark) })
}

func readAttributes(existing *tree.Rule, r *rule.Rule) {
	tags := r.AttrComments("tags")
	existing.SetAside = tags != nil && slices.ContainsFunc(tags.Before, isSetAsideComment)
	existing.Vouched = isKept(r, "tags") && !slices.Contains(usersStrings(r, "tags"), "manual")
	deps := firstList(r.Attr("deps"))
	existing.HasOwnDeps = isKept(r, "deps") || deps != nil && slices.ContainsFunc(deps.List, rule.ShouldKeep)
	existing.Compile = settings.Compile{
		Defines: slices.Concat(usersStrings(r, "defines"), usersStrings(r, "local_defines")), Copts: usersStrings(r, "copts"),
		Compat: usersScalar(r, "compat"), CUDAArch: usersScalar(r, "cuda_arch"), CUDAVersion: usersScalar(r, "cuda_version"),
	}
}

// addSpellings notes how the user's includes, strip_include_prefix and include_prefix let a header be spelled.
func addSpellings(existing *tree.Rule, r *rule.Rule, file *tree.File) {
	add := func(root, prefix string) {
		if path.IsAbs(root) {
			root = root[1:]
		} else if root = path.Join(existing.Dir.Path, root); root == "." {
			root = ""
		}
		if tree.Contains(root, file.Path) {
			if existing.Spellings == nil {
				existing.Spellings = map[string]*tree.File{}
			}
			existing.Spellings[path.Join(prefix, tree.Relative(root, file.Path))] = file
		}
	}
	for _, root := range usersStrings(r, "includes") {
		add(root, "")
	}
	if strip, prefix := r.AttrString("strip_include_prefix"), r.AttrString("include_prefix"); strip+prefix != "" {
		add(strip, prefix)
	}
}

// lister finds the files that an attribute lists.
type lister struct {
	tree  *tree.Tree
	dir   *tree.Dir
	files []*tree.File
	// plain tells that the attribute is a list of files that Gazelle can merge.
	plain bool
}

func (l *lister) list(attr bzl.Expr) {
	if attr == nil {
		return
	}
	_, l.plain = attr.(*bzl.ListExpr)
	bzl.WalkInterruptable(attr, func(e bzl.Expr, _ []bzl.Expr) error {
		if glob, ok := rule.ParseGlobExpr(e); ok {
			l.glob(l.dir, glob)
			return &bzl.StopTraversalError{}
		}
		if s, ok := e.(*bzl.StringExpr); ok {
			file := l.tree.File(path.Join(l.dir.Path, strings.TrimPrefix(s.Value, ":")))
			if file != nil {
				l.files = append(l.files, file)
			}
			isLabel := strings.HasPrefix(s.Value, "//") || strings.Contains(s.Value, ":")
			l.plain = l.plain && (!isLabel || file != nil || strings.Contains(s.Value, plan.CycleInfix) || rule.ShouldKeep(e))
		} else if e != attr {
			l.plain = false
		}
		return nil
	})
}

func (l *lister) glob(dir *tree.Dir, glob rule.GlobValue) {
	for _, file := range dir.Files {
		name := tree.Relative(l.dir.Path, file.Path)
		matches := func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, name) }
		if slices.ContainsFunc(glob.Patterns, matches) && !slices.ContainsFunc(glob.Excludes, matches) {
			l.files = append(l.files, file)
		}
	}
	for _, sub := range dir.Subdirs {
		if !sub.HasBuild {
			l.glob(sub, glob)
		}
	}
}
