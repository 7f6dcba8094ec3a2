// Package gazelle is the Gazelle language that writes hip_library, hip_binary and hip_test rules for CUDA and
// HIP sources.
//
// The packages under internal are its phases, in this order:
//
//   - workspace walks the folders, with settings for the directives, and tree holds what it found;
//   - scan reduces each file to an outline;
//   - preprocess follows each source through its includes, with macro for #if and search for #include;
//   - link finds who defines what others declare;
//   - plan groups the files into targets, and follow adds those that a hip_build.json describes;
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

	"github.com/rules-hip/rules_hip/gazelle/internal/buildfile"
	"github.com/rules-hip/rules_hip/gazelle/internal/plan"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/gazelle/internal/workspace"
	"github.com/rules-hip/rules_hip/gazelle/report"
)

type hipLanguage struct {
	language.BaseLifecycleManager
	flags flags
	// workspace, plan and writer are nil if the language is switched off for the run.
	workspace *workspace.Workspace
	plan      *plan.Plan
	writer    *buildfile.Writer
	saver     saver
	// report has the notes of resolving, and the targets set aside in the folders that were updated.
	report report.Report
	// generatedByOthers has the libraries that other languages generated in this run, by the paths of their files.
	generatedByOthers map[string]string
	// libraries are those of this language that are yet to be put in byHeader.
	libraries []indexed
	byHeader  map[string][]resolve.FindResult
}

var (
	_ language.LifecycleManager    = (*hipLanguage)(nil)
	_ language.ModuleAwareLanguage = (*hipLanguage)(nil)
	_ resolve.CrossResolver        = (*hipLanguage)(nil)
)

// NewLanguage is what gazelle_binary calls.
func NewLanguage() language.Language {
	return &hipLanguage{generatedByOthers: map[string]string{}, byHeader: map[string][]resolve.FindResult{}}
}

func (*hipLanguage) Name() string { return workspace.Language }

// Kinds leaves filegroup out, since the last language to name a kind takes it from the others.
func (*hipLanguage) Kinds() map[string]rule.KindInfo {
	// Package buildfile does its own merging.
	info := rule.KindInfo{}
	return map[string]rule.KindInfo{tree.Library: info, tree.Binary: info, tree.Test: info, tree.Module: info, tree.Configured: info, tree.Installed: info}
}

func (l *hipLanguage) Loads() []rule.LoadInfo {
	return l.ApparentLoads(func(string) string { return "" })
}

func (*hipLanguage) ApparentLoads(apparentName func(module string) string) []rule.LoadInfo {
	rules := "@" + cmp.Or(apparentName("rules_hip"), "rules_hip") + "//rules:"
	return []rule.LoadInfo{
		{Name: rules + "defs.bzl", Symbols: []string{tree.Binary, tree.Configured, tree.Library, tree.Module, tree.Test}},
		{Name: rules + "installed.bzl", Symbols: []string{tree.Installed}},
	}
}

func (*hipLanguage) Fix(*config.Config, *rule.File) {}
