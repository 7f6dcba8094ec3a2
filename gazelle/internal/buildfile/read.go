package buildfile

import (
	"path"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/label"
	"github.com/bazelbuild/bazel-gazelle/rule"
	bzl "github.com/bazelbuild/buildtools/build"
	"github.com/bmatcuk/doublestar/v4"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/plan"
	"github.com/rules-hip/rules_hip/gazelle/internal/search"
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

// File is a BUILD file, with the configuration of its folder.
type File struct {
	*rule.File
	Dir    *tree.Dir
	Config *config.Config
}

// Read adds the rules of BUILD files to the tree, which must have all of its files by now.
func Read(t *tree.Tree, env search.Environment, files []File) {
	mentioned := map[label.Label]bool{}
	for _, f := range files {
		f.Dir.Uses = map[string]bool{}
		for l, byUser := range Labels(f.Config, f.File) {
			if l.Repo == "" {
				f.Dir.Uses[l.Pkg] = f.Dir.Uses[l.Pkg] || byUser
				mentioned[label.New("", l.Pkg, l.Name)] = mentioned[label.New("", l.Pkg, l.Name)] || byUser
			}
		}
		for _, r := range f.Rules {
			f.Dir.AddRule(readRule(t, f, r))
		}
	}
	for _, f := range files {
		for i, existing := range f.Dir.Rules {
			existing.Edited = existing.Edited || mentioned[label.New("", f.Pkg, existing.Name)] ||
				existing.Ours && slices.ContainsFunc(stringsIn(f.Rules[i].Attr("deps")), func(dep *bzl.StringExpr) bool {
					return !isAuto(dep.Comment()) && !isRecognisable(t, env, f.Dir, dep.Value)
				})
			if existing.Kind == tree.Library {
				borrow(t, existing, f.Rules[i])
			}
		}
	}
	for i := 0; t.Records != nil && i < len(files); i++ {
		readNeeds(t, files[i])
	}
	for _, file := range t.Files {
		settleSharing(file)
	}
}

func readNeeds(t *tree.Tree, f File) {
	for i, r := range f.Rules {
		for l := range Labels(f.Config, &rule.File{Pkg: f.Pkg, Rules: []*rule.Rule{r}}) {
			if needed := t.Dir(l.Pkg).Rule(strings.TrimSuffix(l.Name, ".bin")); needed != nil && l.Repo == "" {
				f.Dir.Rules[i].Needs = append(f.Dir.Rules[i].Needs, needed)
			}
		}
	}
}

func readRule(t *tree.Tree, f File, r *rule.Rule) *tree.Rule {
	dir, kind := f.Dir, Kind(f.Config, r)
	existing := &tree.Rule{Dir: dir, Name: r.Name(), Kind: likeness(kind, r), Purpose: purposeOf(r)}
	if existing.Kind == "" {
		existing.Ours = tree.IsSupport(kind) && isOurSupport(r)
		existing.Edited = existing.Ours && kind == tree.Filegroup && (hasEdits(f.File, r) || !isPlainFilegroup(r))
		if existing.Ours && strings.Contains(existing.Name, plan.CycleInfix) {
			l := lister{tree: t, dir: dir}
			l.list(r.Attr("srcs"))
			existing.Files = l.files
		}
		return existing
	}
	// A rule whose files come from globs, labels or variables is the user's own arrangement.
	plain := true
	var names []string
	for _, key := range fileAttributes {
		l := lister{tree: t, dir: dir, plain: true}
		l.list(r.Attr(key))
		plain, names = plain && l.plain && !isKept(r, key), append(names, r.AttrStrings(key)...)
		existing.Missing, existing.Kept = append(existing.Missing, l.missing...), append(existing.Kept, l.kept...)
		for _, file := range l.files {
			existing.Claim(file, key != "srcs")
			if key != "srcs" {
				addSpellings(existing, r, file)
			}
		}
		existing.Edited = existing.Edited || slices.ContainsFunc(r.AttrStrings(key), func(name string) bool { return isUnknownKind(key, name) })
	}
	existing.Ours = kind == existing.Kind && plain && names != nil && existing.Name != "" && !r.ShouldKeep() && dir.Settings.Sources != settings.NoSources
	existing.Edited = existing.Ours && (existing.Edited || hasEdits(f.File, r) || !plan.IsGeneratedName(existing, names))
	existing.Disowned = isDisowned(r)
	if existing.Purpose != "" {
		// Its mark says whose it is, whatever it lists and is called.
		existing.Ours, existing.Edited = !r.ShouldKeep() && dir.Settings.Sources != settings.NoSources, hasEdits(f.File, r)
		for i := 0; t.Records != nil && existing.Ours && i < len(existing.Files); i++ {
			existing.Files[i].Rules = slices.DeleteFunc(existing.Files[i].Rules, func(r *tree.Rule) bool { return r == existing })
		}
	}
	readAttributes(existing, r)
	for _, name := range usersStrings(r, "as_hip") {
		if file := t.File(path.Join(dir.Path, strings.TrimPrefix(name, ":"))); file != nil && file.IsSource() {
			file.Class = filetype.HIP
		}
	}
	return existing
}

// borrow gives a library the files that filegroups of other packages lend it.
func borrow(t *tree.Tree, library *tree.Rule, r *rule.Rule) {
	for _, key := range fileAttributes {
		for _, name := range r.AttrStrings(key) {
			if !strings.Contains(name, plan.CycleInfix) {
				continue
			}
			if _, group := findRule(t, library.Dir, name); group != nil {
				library.Lenders = append(library.Lenders, group)
				for _, file := range group.Files {
					library.Add(file, key != "srcs")
				}
			}
		}
	}
}

// isUnknownKind tells whether an entry of a list of files is one that only the user can have put there.
func isUnknownKind(key, name string) bool {
	return key != "textual_hdrs" && filetype.Of(name) == filetype.Other && !strings.Contains(name, plan.CycleInfix)
}

// isPlainFilegroup tells whether a filegroup lists files, or one pattern, as those that are generated do.
func isPlainFilegroup(r *rule.Rule) bool {
	if glob, isGlob := rule.ParseGlobExpr(r.Attr("srcs")); isGlob {
		return len(glob.Patterns) == 1 && len(r.Attr("srcs").(*bzl.CallExpr).List) == 1
	}
	_, isList := r.Attr("srcs").(*bzl.ListExpr)
	if _, key, inCycle := strings.Cut(r.Name(), plan.CycleInfix); inCycle {
		return isList && !slices.ContainsFunc(r.AttrStrings("srcs"), func(name string) bool { return isUnknownKind(key, name) })
	}
	return isList && len(r.AttrStrings("srcs")) == 1 || isList && strings.HasSuffix(purposeOf(r), plan.OfTheBuild)
}

// settleSharing takes a file that several rules list in one role, which is never Gazelle's doing. Each program is
// kept up to date. Of libraries only one can be: the largest, or else the least edited.
func settleSharing(f *tree.File) {
	for _, textual := range [...]bool{false, true} {
		if len(f.Rules) < 2 {
			return
		}
		sharers := slices.DeleteFunc(slices.Clone(f.Rules), func(r *tree.Rule) bool { return !r.Ours || r.Textual[f] != textual })
		if len(sharers) < 2 {
			continue
		}
		var kept *tree.Rule
		for _, r := range sharers {
			if r.Kind == tree.Library && (kept == nil || len(r.Files) > len(kept.Files) || len(r.Files) == len(kept.Files) && kept.Edited && !r.Edited) {
				kept = r
			}
		}
		for _, r := range sharers {
			if r != kept && r.Kind == tree.Library {
				r.Ours, r.Disowned = false, true
			}
		}
	}
}

// likeness returns the generated kind that a rule of any language is like, or "" if it compiles no C++.
func likeness(kind string, r *rule.Rule) string {
	compiles := r.Attr("hdrs") != nil || slices.ContainsFunc([]string{"cc_", "cuda_", "hip_", "go_", "objc_", "pybind_"},
		func(prefix string) bool { return strings.Contains("_"+kind, "_"+prefix) })
	switch {
	case !compiles || tree.IsSupport(kind):
		return ""
	case strings.HasSuffix(kind, "_binary"):
		return tree.Binary
	case strings.HasSuffix(kind, "_test"):
		return tree.Test
	}
	return tree.Library
}

// purposeOf returns what a rule's mark says, or "".
func purposeOf(r *rule.Rule) string {
	for _, comment := range r.Comments() {
		if purpose, isMark := strings.CutPrefix(comment, purposeMark); isMark {
			return strings.TrimSpace(purpose)
		}
	}
	return ""
}

func isOurSupport(r *rule.Rule) bool { return !r.ShouldKeep() && purposeOf(r) != "" }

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
	tree        *tree.Tree
	dir         *tree.Dir
	files, kept []*tree.File
	// missing are the C, C++ and CUDA files that it lists and that the tree lacks.
	missing []string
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
			if file != nil && rule.ShouldKeep(e) {
				l.kept = append(l.kept, file)
			}
			isLabel := strings.HasPrefix(s.Value, "//") || strings.Contains(s.Value, ":")
			if file == nil && !isLabel && filetype.Of(s.Value) != filetype.Other && !rule.ShouldKeep(e) {
				l.missing = append(l.missing, s.Value)
			}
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
