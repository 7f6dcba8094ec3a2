package buildfile

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/language"
	"github.com/bazelbuild/bazel-gazelle/rule"
	bzl "github.com/bazelbuild/buildtools/build"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/plan"
	"github.com/rules-hip/rules_hip/gazelle/internal/preprocess"
	"github.com/rules-hip/rules_hip/gazelle/internal/search"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
)

// Writer writes the targets of a plan.
type Writer struct {
	Tree *tree.Tree
	Plan *plan.Plan
	Env  search.Environment
	// Notes tell of what it removed or left, where the user may have meant otherwise.
	Notes []string
}

// Write updates the rules of a package in f, which may be nil, and returns the new ones for Gazelle to add. Each
// that is to be given to SetDeps has a *Pending for its imports. Gazelle is left nothing to merge, since its merging
// drops what it does not know.
func (w *Writer) Write(c *config.Config, dir *tree.Dir, f *rule.File) (result language.GenerateResult) {
	existing := w.prune(c, dir, f)
	for _, t := range w.Plan.Targets[dir] {
		r := rule.NewRule(t.Kind, t.Name)
		kept := existing[t.Name]
		if kept == nil {
			kept = r
			if (t.Kind == tree.Library || t.Kind != tree.Installed && t.Purpose != "") && (f == nil || !f.HasDefaultVisibility()) {
				r.SetAttr("visibility", []string{public})
			}
		} else if Kind(c, kept) != t.Kind {
			kept.SetKind(t.Kind)
		}
		setPurpose(f, kept, t.Purpose)
		if tree.IsSupport(t.Kind) {
			w.writeSupport(kept, t)
			// Filegroups may be another language's to resolve, so they carry no imports.
			if kept == r {
				result.Gen, result.Imports = append(result.Gen, r), append(result.Imports, nil)
			}
			continue
		}
		w.writeFiles(kept, t)
		writeMarked(kept, t)
		result.Gen, result.Imports = append(result.Gen, r), append(result.Imports, &Pending{t, kept})
	}
	return result
}

// prune deletes the rules that are not wanted any more and hold nothing of the user's. It returns those to update, by name.
func (w *Writer) prune(c *config.Config, dir *tree.Dir, f *rule.File) map[string]*rule.Rule {
	if f == nil {
		return nil
	}
	wanted := map[string]*plan.Target{}
	for _, t := range w.Plan.Targets[dir] {
		wanted[t.Name] = t
	}
	existing := map[string]*rule.Rule{}
	for _, r := range f.Rules {
		if r.Attr(retiredAttribute) != nil && IsGeneratedKind(c, r) {
			r.DelAttr(retiredAttribute)
		}
		switch old, t := dir.Rule(r.Name()), wanted[r.Name()]; {
		case old != nil && old.Disowned && !isDisowned(r):
			r.AddComment(disownedMark)
			if b := w.Plan.Stranded[old]; b != nil {
				setManual(r, reason(b))
			}
		case old == nil || !old.Ours:
		case t != nil && (old.Kind == "") == tree.IsSupport(t.Kind):
			existing[r.Name()] = r
		case old.Edited:
			setManual(r, reason(w.Plan.Stranded[old]))
		default:
			r.Delete()
		}
	}
	f.Sync()
	return existing
}

// writeFiles brings srcs, hdrs and textual_hdrs up to date.
func (w *Writer) writeFiles(r *rule.Rule, t *plan.Target) {
	// A file of an unknown kind stays where the user put it, but a record may list any kind.
	placed, followed := map[string]bool{}, t.Purpose != "" || t.Existing != nil && t.Existing.Purpose != ""
	for _, key := range fileAttributes {
		for _, s := range stringsIn(r.Attr(key)) {
			placed[s.Value] = placed[s.Value] || !followed && isUnknownKind(key, s.Value) || rule.ShouldKeep(s)
		}
	}
	for i, names := range [...][]string{t.Srcs, t.Hdrs, t.TextualHdrs} {
		w.setFiles(r, t.Dir, fileAttributes[i], slices.DeleteFunc(slices.Clone(names), func(name string) bool { return placed[name] }),
			func(name string) bool { return placed[name] })
	}
}

// setFiles makes a list hold the given names. Of the others, it keeps those that are the user's, and those that
// would otherwise be in no target.
func (w *Writer) setFiles(r *rule.Rule, dir *tree.Dir, key string, names []string, isUsers func(string) bool) {
	missing := map[string]bool{}
	for _, name := range names {
		missing[name] = true
	}
	stale := map[bzl.Expr]bool{}
	for _, s := range stringsIn(r.Attr(key)) {
		name := s.Value
		if !missing[name] {
			name = path.Clean(strings.TrimPrefix(name, ":"))
		}
		file := w.Tree.File(path.Join(dir.Path, name))
		stale[s] = !missing[name] && !isUsers(s.Value) && !rule.ShouldKeep(s) && (file == nil || w.Plan.Holds(file))
		delete(missing, name)
	}
	var added []bzl.Expr
	for _, name := range names {
		if missing[name] {
			added = append(added, plainString(name))
		}
	}
	editList(r, key, added, func(e bzl.Expr) bool { return stale[e] })
}

func (w *Writer) writeSupport(r *rule.Rule, t *plan.Target) {
	switch old := t.Dir.Rule(t.Name); {
	case t.Kind != tree.Filegroup:
		for _, key := range [...]string{"headers", "libraries", "lines", "out", "src"} {
			if list, isList := t.Attributes[key].([]string); isList && len(list) == 0 || t.Attributes[key] == nil {
				r.DelAttr(key)
			} else if !isKept(r, key) {
				r.SetAttr(key, t.Attributes[key])
			}
		}
	case old != nil && old.Edited && (t.Glob != "" || firstList(r.Attr("srcs")) == nil):
	case t.Glob != "":
		r.SetAttr("srcs", rule.GlobValue{Patterns: []string{t.Glob}})
	case old != nil && old.Edited:
		w.setFiles(r, t.Dir, "srcs", t.Srcs, func(name string) bool { return filetype.Of(name) == filetype.Other })
	default:
		r.SetAttr("srcs", t.Srcs)
	}
}

// setPurpose gives a rule of the file f its mark, or with no purpose takes that away.
func setPurpose(f *rule.File, r *rule.Rule, purpose string) {
	switch purposeOf(r) {
	case purpose:
	case "":
		r.AddComment(purposeMark + oneLine(purpose))
	default:
		// A rule has no way to lose a comment, but its statement has.
		comments := f.File.Stmt[r.Index()].Comment()
		comments.Before = slices.DeleteFunc(comments.Before, func(c bzl.Comment) bool { return strings.HasPrefix(c.Token, purposeMark) })
		if purpose != "" {
			comments.Before = append(comments.Before, bzl.Comment{Token: purposeMark + oneLine(purpose)})
		}
	}
}

func writeMarked(r *rule.Rule, t *plan.Target) {
	setList(r, "additional_linker_inputs", t.LinkerInputs)
	setList(r, "args", escape(t.Run.Args, shellWord))
	setList(r, "conlyopts", escape(t.Conlyopts, shellWord))
	setList(r, "env_inherit", t.Run.EnvInherit)
	setList(r, "host_cxxopts", escape(t.HostCXXOpts, shellWord))
	setList(r, "nvccopts", escape(t.NVCCOpts, shellWord))
	setList(r, "script", t.Run.Script)
	setList(r, "as_hip", t.AsHIP)
	setList(r, "copts", escape(t.Compile.Copts, shellWord))
	setList(r, "data", t.Data)
	setList(r, "hipopts", escape(t.Hipopts, shellWord))
	setList(r, "includes", escape(t.Includes, makeText))
	setList(r, "linkopts", escape(t.Linkopts, shellWord))
	setList(r, "local_defines", escape(t.Compile.Defines, shellWord))

	setScalar(r, "alwayslink", when(t.AlwaysLink, &bzl.Ident{Name: "True"}))
	setScalar(r, "compat", text(t.Compile.Compat))
	setScalar(r, "cuda_arch", when(t.Compile.CUDAArch != "", &bzl.LiteralExpr{Token: t.Compile.CUDAArch}))
	setScalar(r, "cuda_version", when(t.Compile.CUDAVersion != "", &bzl.LiteralExpr{Token: t.Compile.CUDAVersion}))
	setScalar(r, "env", dictionary(t.Run.Env, makeText))
	setScalar(r, "expected_exit", text(t.Run.ExpectedExit))
	setScalar(r, "expected_output", text(t.Run.ExpectedOutput))
	setScalar(r, "fast_math", when(t.FastMath, &bzl.Ident{Name: "True"}))
	setScalar(r, "forbidden_output", text(t.Run.ForbiddenOutput))
	setScalar(r, "linkshared", when(t.LinkShared, &bzl.Ident{Name: "True"}))
	setScalar(r, "out", text(t.Out))
	setScalar(r, "program", text(t.Run.Program))
	setScalar(r, "script_files", dictionary(t.Run.ScriptFiles, strings.NewReplacer()))
	setScalar(r, "gpus", when(t.NoGPU, &bzl.LiteralExpr{Token: "0"}))
	setScalar(r, "rdc", when(t.RDC, &bzl.Ident{Name: "True"}))
	setScalar(r, "working_directory", text(t.WorkingDirectory))
	setManual(r, reason(t.Blocker))
}

func reason(b *preprocess.Blocker) string {
	if b == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d: %s", b.File, b.Line, b.Reason)
}

func when(wanted bool, value bzl.Expr) bzl.Expr {
	if wanted {
		return value
	}
	return nil
}

func text(value string) bzl.Expr { return when(value != "", &bzl.StringExpr{Value: value}) }

func dictionary(entries map[string]string, replacer *strings.Replacer) bzl.Expr {
	dict := &bzl.DictExpr{ForceMultiLine: len(entries) > 1}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		dict.List = append(dict.List, &bzl.KeyValueExpr{Key: &bzl.StringExpr{Value: key}, Value: &bzl.StringExpr{Value: replacer.Replace(entries[key])}})
	}
	return when(len(entries) > 0, dict)
}

// Bazel expands Make variables in includes, and in flags and defines splits shell words as well.
var (
	makeText  = strings.NewReplacer("$", "$$")
	shellWord = strings.NewReplacer(plan.BinDir, "$(BINDIR)", "$", "$$", `\`, `\\`, `"`, `\"`, "'", `\'`, " ", `\ `, "\t", "\\\t")
)

func escape(values []string, replacer *strings.Replacer) []string {
	var escaped []string
	for _, value := range values {
		escaped = append(escaped, cmp.Or(replacer.Replace(value), "''"))
	}
	return escaped
}
