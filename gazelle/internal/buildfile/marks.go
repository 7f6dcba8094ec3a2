// Package buildfile reads the rules of BUILD files into the tree, and writes the plan's targets as rules.
//
// It removes only what it could have written itself. In srcs, hdrs, textual_hdrs and deps, that is the files and
// labels of the kinds that it infers, unless they have a comment. Every other attribute belongs to the user: what
// this package adds to one is marked "# auto".
package buildfile

import (
	"slices"
	"strings"
	"unicode"

	"github.com/bazelbuild/bazel-gazelle/rule"
	bzl "github.com/bazelbuild/buildtools/build"

	"github.com/rules-hip/rules_hip/gazelle/report"
)

const (
	autoMark     = "# auto"
	setAsideMark = "# Set aside: "
	purposeMark  = "# auto: "
	disownedMark = "# keep: another target has some of its files, and only one of them can be kept up to date"
)

func isAuto(c *bzl.Comments) bool {
	return c != nil && slices.ContainsFunc(c.Suffix, func(c bzl.Comment) bool { return strings.TrimSpace(c.Token) == autoMark })
}

func isSetAsideComment(c bzl.Comment) bool { return strings.HasPrefix(c.Token, setAsideMark) }

func isDisowned(r *rule.Rule) bool { return slices.Contains(r.Comments(), disownedMark) }

// isKept tells whether an attribute is marked "# keep".
func isKept(r *rule.Rule, key string) bool {
	c := r.AttrComments(key)
	return c != nil && (rule.ShouldKeep(&bzl.Ident{Comments: *c}) || rule.ShouldKeep(r.Attr(key)))
}

// firstList returns the list that an attribute is, or that it adds something to, or nil.
func firstList(e bzl.Expr) *bzl.ListExpr {
	switch e := e.(type) {
	case *bzl.ListExpr:
		return e
	case *bzl.BinaryExpr:
		if list := firstList(e.X); list != nil || e.Op != "+" {
			return list
		}
		return firstList(e.Y)
	}
	return nil
}

// usersStrings returns the strings that the user put in a list attribute.
func usersStrings(r *rule.Rule, key string) []string {
	var values []string
	if list := firstList(r.Attr(key)); list != nil {
		for _, e := range list.List {
			if s, ok := e.(*bzl.StringExpr); ok && !isAuto(s.Comment()) {
				values = append(values, s.Value)
			}
		}
	}
	return values
}

// usersScalar returns the text of a string or a number that the user gave an attribute, or "".
func usersScalar(r *rule.Rule, key string) string {
	if isAuto(r.AttrComments(key)) {
		return ""
	}
	if literal, ok := r.Attr(key).(*bzl.LiteralExpr); ok {
		return literal.Token
	}
	return r.AttrString(key)
}

// setScalar sets an attribute, or removes it for a nil value, unless the user has set it.
func setScalar(r *rule.Rule, key string, value bzl.Expr) {
	switch {
	case r.Attr(key) != nil && !isAuto(r.AttrComments(key)):
	case value == nil:
		r.DelAttr(key)
	default:
		r.SetAttr(key, value)
		r.AttrComments(key).Suffix = []bzl.Comment{{Token: autoMark}}
	}
}

// setList makes values the marked strings of a list attribute. They go first, so that the user's flags win.
func setList(r *rule.Rule, key string, values []string) {
	users := usersStrings(r, key)
	var marked []bzl.Expr
	for _, value := range values {
		if !slices.Contains(users, value) {
			marked = append(marked, markedString(value))
		}
	}
	editList(r, key, marked, func(e bzl.Expr) bool { return isAuto(e.Comment()) })
}

// plainString returns a literal that can be read, where the formatter would write what is not ASCII in octal.
func plainString(value string) *bzl.StringExpr {
	s := &bzl.StringExpr{Value: value}
	if strings.ContainsFunc(value, func(r rune) bool { return r > unicode.MaxASCII }) && report.Printable(value) == value {
		s.Token = `"` + value + `"`
	}
	return s
}

func markedString(value string) *bzl.StringExpr {
	s := plainString(value)
	s.Suffix = []bzl.Comment{{Token: autoMark}}
	return s
}

// editList puts added in the place of the elements that stale accepts.
func editList(r *rule.Rule, key string, added []bzl.Expr, stale func(bzl.Expr) bool) {
	attr := r.Attr(key)
	list := firstList(attr)
	if isKept(r, key) || len(added) == 0 && (list == nil || !slices.ContainsFunc(list.List, stale)) {
		return
	}
	if list == nil {
		if list = new(bzl.ListExpr); attr == nil {
			attr = list
		} else {
			attr = &bzl.BinaryExpr{X: list, Op: "+", Y: attr}
		}
	}
	var rest []bzl.Expr
	var remarks []bzl.Comment
	for _, e := range list.List {
		if stale(e) {
			remarks = append(remarks, e.Comment().Before...)
		} else {
			rest = append(rest, e)
		}
	}
	list.List = append(added, rest...)
	if len(list.List) > 0 {
		first := list.List[0].Comment()
		first.Before = append(remarks, first.Before...)
	}
	list.ForceMultiLine = len(list.List) > 1 && list.ForceMultiLine || slices.ContainsFunc(list.List, func(e bzl.Expr) bool { return e.Comment().Suffix != nil })
	sum, isSum := attr.(*bzl.BinaryExpr)
	switch {
	case len(list.List) == 0 && attr == list:
		r.DelAttr(key)
	case len(list.List) == 0 && isSum && sum.X == list:
		r.SetAttr(key, sum.Y)
	default:
		r.SetAttr(key, attr)
	}
}

// setManual tags a rule manual with the reason above the tags, or with no reason undoes that. A manual tag that
// has no such comment is the user's.
func setManual(r *rule.Rule, reason string) {
	const key, manual = "tags", "manual"
	comments := r.AttrComments(key)
	ours := comments != nil && slices.ContainsFunc(comments.Before, isSetAsideComment)
	tagged := slices.Contains(usersStrings(r, key), manual)
	if isKept(r, key) || !ours && (tagged || reason == "") {
		return
	}
	if ours {
		comments.Before = slices.DeleteFunc(comments.Before, isSetAsideComment)
	}
	if reason == "" {
		editList(r, key, nil, func(e bzl.Expr) bool {
			s, ok := e.(*bzl.StringExpr)
			return ok && s.Value == manual && !rule.ShouldKeep(e)
		})
		return
	}
	if !tagged {
		editList(r, key, []bzl.Expr{&bzl.StringExpr{Value: manual}}, func(bzl.Expr) bool { return false })
	}
	comments = r.AttrComments(key)
	comments.Before = append(comments.Before, bzl.Comment{Token: setAsideMark + oneLine(reason)})
}

// oneLine keeps a user's text, such as an #error's, inside its comment.
func oneLine(text string) string {
	return strings.Join(strings.Fields(strings.ToValidUTF8(text, "?")), " ")
}
