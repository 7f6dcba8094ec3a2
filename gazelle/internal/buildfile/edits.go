package buildfile

import (
	"iter"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/label"
	"github.com/bazelbuild/bazel-gazelle/rule"
	bzl "github.com/bazelbuild/buildtools/build"

	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
)

const public = "//visibility:public"

// retiredAttribute is one that the rules had, and that is dropped wherever it is met.
const retiredAttribute = "split_chevrons"

func isMark(c bzl.Comment) bool {
	return strings.TrimSpace(c.Token) == autoMark || isSetAsideComment(c) || strings.HasPrefix(c.Token, purposeMark)
}

// usersComments returns the text of the comments that the user wrote on or in an expression.
func usersComments(root bzl.Expr) (texts []string) {
	add := func(c *bzl.Comments) {
		for _, comment := range slices.Concat(c.Before, c.Suffix, c.After) {
			if !isMark(comment) {
				texts = append(texts, strings.TrimSpace(comment.Token))
			}
		}
	}
	bzl.Walk(root, func(e bzl.Expr, _ []bzl.Expr) {
		add(e.Comment())
		switch e := e.(type) {
		case *bzl.ListExpr:
			add(e.End.Comment())
		case *bzl.CallExpr:
			add(e.End.Comment())
		case *bzl.LoadStmt:
			add(e.Rparen.Comment())
		}
	})
	return texts
}

// Comments are those that the user wrote in a BUILD file.
type Comments []string

// CommentsOf returns those of a file, which may be nil.
func CommentsOf(f *rule.File) Comments {
	if f == nil {
		return nil
	}
	return usersComments(f.File)
}

// Restore puts at the end of the file the comments that went with something that was removed.
func (before Comments) Restore(f *rule.File) {
	if before == nil {
		return
	}
	f.Sync()
	left := map[string]int{}
	for _, text := range usersComments(f.File) {
		left[text]++
	}
	block := &bzl.CommentBlock{}
	for _, text := range before {
		if left[text]--; left[text] < 0 && text != "# keep" {
			block.After = append(block.After, bzl.Comment{Token: text})
		}
	}
	if block.After != nil {
		f.File.Stmt = append(f.File.Stmt, block)
	}
}

// hasEdits tells whether a rule has a comment, an attribute or a value that this package does not write. Its
// files and its name are not looked at.
func hasEdits(f *rule.File, r *rule.Rule) bool {
	return len(r.Args()) > 0 || usersComments(f.File.Stmt[r.Index()]) != nil || slices.ContainsFunc(r.AttrKeys(), func(key string) bool {
		list, isList := r.Attr(key).(*bzl.ListExpr)
		switch {
		case key == "name" || key == retiredAttribute || slices.Contains(fileAttributes, key) || isAuto(r.AttrComments(key)):
			return false
		case !isList || len(list.List) == 0 || len(r.AttrStrings(key)) < len(list.List):
			return true
		case key == "visibility":
			return !slices.Equal(r.AttrStrings(key), []string{public})
		case key == "tags" && slices.ContainsFunc(r.AttrComments(key).Before, isSetAsideComment):
			return len(list.List) > 1
		}
		return key != "deps" && usersStrings(r, key) != nil
	})
}

// IsGeneratedKind tells whether a rule is of a kind that this package writes.
func IsGeneratedKind(c *config.Config, r *rule.Rule) bool {
	kind := Kind(c, r)
	return kind == tree.Library || kind == tree.Binary || kind == tree.Test || tree.IsSupport(kind) && isOurSupport(r) || kind == tree.Module && purposeOf(r) != ""
}

// Labels yields each label in the rules of a file, and whether the user is known to have written it.
func Labels(c *config.Config, f *rule.File) iter.Seq2[label.Label, bool] {
	return func(yield func(label.Label, bool) bool) {
		for _, r := range f.Rules {
			generated := IsGeneratedKind(c, r) && (!r.ShouldKeep() || isDisowned(r))
			for _, key := range r.AttrKeys() {
				merged := generated && (key == "deps" || key == "src" || slices.Contains(fileAttributes, key) || isAuto(r.AttrComments(key))) && !isKept(r, key)
				for _, s := range stringsIn(r.Attr(key)) {
					if s.Value == "" || !strings.ContainsAny(s.Value[:1], "/:@") {
						continue
					}
					parsed, err := label.Parse(s.Value)
					if err == nil && !yield(parsed.Abs("", f.Pkg), !isAuto(s.Comment()) && (!merged || rule.ShouldKeep(s) || key == "deps" && usersComments(s) != nil)) {
						return
					}
				}
			}
		}
	}
}

func stringsIn(root bzl.Expr) (found []*bzl.StringExpr) {
	if root != nil {
		bzl.Walk(root, func(e bzl.Expr, _ []bzl.Expr) {
			if s, ok := e.(*bzl.StringExpr); ok {
				found = append(found, s)
			}
		})
	}
	return found
}

// IsBazels tells whether a file that parses is a BUILD file, rather than a build number or a note.
func IsBazels(f *rule.File) bool {
	if strings.HasSuffix(f.Path, ".bazel") || len(f.Rules)+len(f.Loads)+len(f.Directives) > 0 {
		return true
	}
	return !slices.ContainsFunc(f.File.Stmt, func(e bzl.Expr) bool {
		switch e.(type) {
		case *bzl.CommentBlock, *bzl.StringExpr, *bzl.Comprehension:
			return false
		}
		return true
	})
}
