package gazelle

import (
	"flag"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/rule"

	"github.com/rules-hip/rules_hip/gazelle/internal/plan"
	"github.com/rules-hip/rules_hip/gazelle/internal/search"
	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
)

type flags struct {
	report         string
	strict         bool
	systemIncludes string
}

var defaultSystemIncludes = []string{"/usr/local/include", "/usr/include/x86_64-linux-gnu", "/usr/include"}

func (l *hipLanguage) RegisterFlags(set *flag.FlagSet, _ string, _ *config.Config) {
	set.StringVar(&l.flags.report, "hip_report", "", "Also write the report to this `file`, as JSON")
	set.BoolVar(&l.flags.strict, "hip_strict", false, "Fail, and write no BUILD file, if a target would be set aside. Gazelle's -strict implies it")
	set.StringVar(&l.flags.systemIncludes, "hip_system_includes", strings.Join(defaultSystemIncludes, string(filepath.ListSeparator)),
		"The `folders` in which the compiler finds installed headers, separated as in PATH. If empty, the BUILD files are the same on every machine")
}

func (l *hipLanguage) CheckFlags(_ *flag.FlagSet, c *config.Config) error {
	if l.flags.report != "" && !filepath.IsAbs(l.flags.report) {
		l.flags.report = filepath.Join(c.WorkDir, l.flags.report)
	}
	l.flags.strict = l.flags.strict || c.Strict
	return nil
}

func (*hipLanguage) KnownDirectives() []string { return settings.DirectiveNames() }

// Configure plans the whole workspace when Gazelle starts at its root, before any BUILD file is changed. One
// folder cannot be planned alone: what includes a file, or calls it, may be anywhere.
func (l *hipLanguage) Configure(c *config.Config, rel string, f *rule.File) {
	if rel != "" || !isEnabled(c) && !setsLanguages(f) {
		return
	}
	workspace, err := readWorkspace(c)
	if err != nil {
		log.Fatal(err)
	}
	var system []fs.FS
	for _, folder := range filepath.SplitList(l.flags.systemIncludes) {
		system = append(system, os.DirFS(folder))
	}
	l.tree, l.report.Notes = workspace.tree, workspace.notes
	l.plan = plan.New(l.tree, search.Environment{System: system, Module: c.ModuleToApparentName})
}

func isEnabled(c *config.Config) bool {
	return len(c.Langs) == 0 || slices.Contains(c.Langs, languageName)
}

// setsLanguages tells whether a directive, which a subfolder may undo, is what chose the languages.
func setsLanguages(f *rule.File) bool { return hasDirective(f, "lang") }

func hasDirective(f *rule.File, key string) bool {
	return f != nil && slices.ContainsFunc(f.Directives, func(d rule.Directive) bool { return d.Key == key })
}
