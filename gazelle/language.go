// Package gazelle is the Gazelle language that writes hip_library, hip_binary and hip_test rules for CUDA and
// HIP sources.
//
// The packages under internal are its phases, in this order:
//
//   - settings reads the directives, and tree holds the workspace's files and existing rules;
//   - scan reduces each file to an outline;
//   - preprocess follows each source through its includes, with macro for #if and search for #include;
//   - link finds who defines what others declare;
//   - plan groups the files into targets;
//   - buildfile writes those as rules.
//
// This package ties them to Gazelle's own steps: configure, generate and resolve.
package gazelle

import (
	"cmp"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/language"
	"github.com/bazelbuild/bazel-gazelle/resolve"
	"github.com/bazelbuild/bazel-gazelle/rule"

	"github.com/rules-hip/rules_hip/gazelle/internal/plan"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/gazelle/report"
)

const (
	languageName = "hip"
	// ccLanguage is gazelle_cc's name for itself, and for the imports that are headers.
	ccLanguage = "cc"
)

type hipLanguage struct {
	language.BaseLifecycleManager
	flags flags
	// tree and plan are nil if the language is switched off for the run.
	tree *tree.Tree
	plan *plan.Plan
	// report has the notes of reading the workspace, and the targets set aside in the folders that were updated.
	report report.Report
	// generatedByOthers has the libraries that other languages generated in this run, by the paths of their files.
	generatedByOthers map[string]string
}

var (
	_ language.LifecycleManager    = (*hipLanguage)(nil)
	_ language.ModuleAwareLanguage = (*hipLanguage)(nil)
	_ resolve.CrossResolver        = (*hipLanguage)(nil)
)

// NewLanguage is what gazelle_binary calls.
func NewLanguage() language.Language { return &hipLanguage{generatedByOthers: map[string]string{}} }

func (*hipLanguage) Name() string { return languageName }

// Kinds leaves filegroup out, since the last language to name a kind takes it from the others.
func (*hipLanguage) Kinds() map[string]rule.KindInfo {
	files := map[string]bool{"srcs": true, "hdrs": true, "textual_hdrs": true}
	info := rule.KindInfo{NonEmptyAttrs: files, MergeableAttrs: files, ResolveAttrs: map[string]bool{"deps": true}}
	return map[string]rule.KindInfo{tree.Library: info, tree.Binary: info, tree.Test: info}
}

func (l *hipLanguage) Loads() []rule.LoadInfo {
	return l.ApparentLoads(func(string) string { return "" })
}

func (*hipLanguage) ApparentLoads(apparentName func(module string) string) []rule.LoadInfo {
	return []rule.LoadInfo{{
		Name:    "@" + cmp.Or(apparentName("rules_hip"), "rules_hip") + "//rules:defs.bzl",
		Symbols: []string{tree.Binary, tree.Library, tree.Test},
	}}
}

func (*hipLanguage) Fix(*config.Config, *rule.File) {}
