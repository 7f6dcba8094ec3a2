package buildfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/language"
	"github.com/bazelbuild/bazel-gazelle/rule"
	bzl "github.com/bazelbuild/buildtools/build"

	"github.com/rules-hip/rules_hip/gazelle/internal/plan"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
)

// Write returns the rules of a package for Gazelle to merge into f, which may be nil. It deletes from f the rules
// that no target updates, and edits in place what Gazelle does not merge.
func Write(c *config.Config, dir *tree.Dir, f *rule.File, targets []*plan.Target) (result language.GenerateResult) {
	existing := prune(dir, f, targets)
	for _, t := range targets {
		r := rule.NewRule(t.Kind, t.Name)
		kept := existing[t.Name]
		if kept == nil {
			kept = r
			if (t.Kind == tree.Library || t.Kind == tree.Filegroup) && (f == nil || !f.HasDefaultVisibility()) {
				r.SetAttr("visibility", []string{"//visibility:public"})
			}
		} else if Kind(c, kept) != t.Kind {
			kept.SetKind(t.Kind)
		}
		if t.Kind == tree.Filegroup {
			writeFilegroup(kept, t)
			// Filegroups may be another language's to resolve, so they carry no imports.
			if kept == r {
				result.Gen, result.Imports = append(result.Gen, r), append(result.Imports, nil)
			}
			continue
		}
		for i, files := range [...][]string{t.Srcs, t.Hdrs, t.TextualHdrs} {
			if len(files) > 0 {
				r.SetAttr(fileAttributes[i], files)
			}
		}
		writeMarked(kept, t)
		result.Gen, result.Imports = append(result.Gen, r), append(result.Imports, t)
	}
	return result
}

// prune deletes the rules of ours that are not wanted any more, and returns the others by name.
func prune(dir *tree.Dir, f *rule.File, targets []*plan.Target) map[string]*rule.Rule {
	if f == nil {
		return nil
	}
	wanted, ours := map[string]*plan.Target{}, map[string]*tree.Rule{}
	for _, t := range targets {
		wanted[t.Name] = t
	}
	for _, r := range dir.Rules {
		if r.Ours {
			ours[r.Name] = r
		}
	}
	existing := map[string]*rule.Rule{}
	for _, r := range f.Rules {
		old, t := ours[r.Name()], wanted[r.Name()]
		switch {
		case old == nil:
		// A file that was renamed but kept its stem keeps its rule, with what the user wrote in it.
		case t != nil && (old.Kind == "") == (t.Kind == tree.Filegroup):
			existing[r.Name()] = r
		case !holdsKept(r):
			r.Delete()
		}
	}
	f.Sync()
	return existing
}

func holdsKept(r *rule.Rule) bool {
	return slices.ContainsFunc(fileAttributes, func(key string) bool {
		list := firstList(r.Attr(key))
		return list != nil && slices.ContainsFunc(list.List, rule.ShouldKeep)
	})
}

func writeFilegroup(r *rule.Rule, t *plan.Target) {
	if t.Glob != "" {
		r.SetAttr("srcs", rule.GlobValue{Patterns: []string{t.Glob}})
	} else {
		r.SetAttr("srcs", t.Srcs)
	}
	if !isOurFilegroup(r) {
		r.AddComment(filegroupMark + t.Purpose)
	}
}

func writeMarked(r *rule.Rule, t *plan.Target) {
	setList(r, "as_hip", t.AsHIP)
	setList(r, "copts", escape(t.Compile.Copts, shellWord))
	setList(r, "data", t.Data)
	setList(r, "hipopts", t.Hipopts)
	setList(r, "includes", escape(t.Includes, makeText))
	setList(r, "linkopts", escape(t.Linkopts, shellWord))
	setList(r, "local_defines", escape(t.Compile.Defines, shellWord))

	setScalar(r, "compat", when(t.Compile.Compat != "", &bzl.StringExpr{Value: t.Compile.Compat}))
	setScalar(r, "cuda_arch", when(t.Compile.CUDAArch != "", &bzl.LiteralExpr{Token: t.Compile.CUDAArch}))
	setScalar(r, "cuda_version", when(t.Compile.CUDAVersion != "", &bzl.LiteralExpr{Token: t.Compile.CUDAVersion}))
	setScalar(r, "gpus", when(t.NoGPU, &bzl.LiteralExpr{Token: "0"}))
	setScalar(r, "rdc", when(t.RDC, &bzl.Ident{Name: "True"}))
	setScalar(r, "split_chevrons", when(t.SplitChevrons, &bzl.Ident{Name: "True"}))
	setScalar(r, "working_directory", when(t.WorkingDirectory != "", &bzl.StringExpr{Value: t.WorkingDirectory}))

	reason := ""
	if b := t.Blocker; b != nil {
		reason = fmt.Sprintf("%s:%d: %s", b.File, b.Line, b.Reason)
	}
	setManual(r, reason)
}

func when(wanted bool, value bzl.Expr) bzl.Expr {
	if wanted {
		return value
	}
	return nil
}

// Bazel expands Make variables in includes, and in flags and defines splits shell words as well.
var (
	makeText  = strings.NewReplacer("$", "$$")
	shellWord = strings.NewReplacer("$", "$$", `\`, `\\`, `"`, `\"`, "'", `\'`, " ", `\ `, "\t", "\\\t")
)

func escape(values []string, replacer *strings.Replacer) []string {
	var escaped []string
	for _, value := range values {
		escaped = append(escaped, replacer.Replace(value))
	}
	return escaped
}
