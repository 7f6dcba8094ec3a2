package gazelle

import (
	"flag"
	"log"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/rule"

	"github.com/rules-hip/rules_hip/gazelle/internal/buildfile"
	"github.com/rules-hip/rules_hip/gazelle/internal/follow"
	"github.com/rules-hip/rules_hip/gazelle/internal/plan"
	"github.com/rules-hip/rules_hip/gazelle/internal/search"
	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
	"github.com/rules-hip/rules_hip/gazelle/internal/workspace"
	"github.com/rules-hip/rules_hip/toolchain/resolver/installed"
)

type flags struct {
	report         string
	strict         bool
	systemIncludes string
}

func (l *hipLanguage) RegisterFlags(set *flag.FlagSet, _ string, _ *config.Config) {
	set.StringVar(&l.flags.report, "hip_report", "", "Also write the report to this `file`, as JSON")
	set.BoolVar(&l.flags.strict, "hip_strict", false, "Fail, and write no BUILD file, if a target would be set aside or a record is stale. Gazelle's -strict implies it")
	set.StringVar(&l.flags.systemIncludes, "hip_system_includes", strings.Join(installed.DefaultIncludes, string(filepath.ListSeparator)),
		"The `folders` in which the compiler finds installed headers, separated as in PATH. If empty, the BUILD files are the same on every machine")
}

func (l *hipLanguage) CheckFlags(set *flag.FlagSet, c *config.Config) error {
	if l.flags.report != "" && !filepath.IsAbs(l.flags.report) {
		l.flags.report = filepath.Join(c.WorkDir, l.flags.report)
	}
	l.flags.strict = l.flags.strict || c.Strict
	isSet := func(name, value string) bool {
		return set.Lookup(name) != nil && set.Lookup(name).Value.String() == value
	}
	l.saver.writes = isSet("mode", "fix") && c.ReadBuildFilesDir == "" && c.WriteBuildFilesDir == ""
	l.saver.print0 = isSet("print0", "true")
	return nil
}

func (*hipLanguage) KnownDirectives() []string { return settings.DirectiveNames() }

// Configure plans the whole workspace when Gazelle starts at its root, before any BUILD file is changed. One
// folder cannot be planned alone: what includes a file, or calls it, may be anywhere.
func (l *hipLanguage) Configure(c *config.Config, rel string, f *rule.File) {
	// A subfolder may undo a directive that chose the languages.
	if rel != "" || !workspace.IsEnabled(c) && !workspace.HasDirective(f, "lang") {
		return
	}
	env := search.Environment{Module: c.ModuleToApparentName, Machine: sync.OnceValue(func() *installed.Machine { return l.searchMachine(c.RepoRoot) })}
	var err error
	if l.workspace, err = workspace.Read(c, env); err != nil {
		log.Fatal(err)
	}
	l.plan = plan.New(l.workspace.Tree, env, follow.Records)
	l.writer = &buildfile.Writer{Tree: l.workspace.Tree, Plan: l.plan, Env: env}
	l.saver.loads = l.ApparentLoads(c.ModuleToApparentName)
}

func (l *hipLanguage) searchMachine(workspace string) *installed.Machine {
	if l.flags.systemIncludes == "" {
		return new(installed.Machine)
	}
	memory, err := installed.Recall(workspace)
	if err != nil {
		log.Fatal(err)
	}
	return installed.Search(memory, os.Getenv, filepath.SplitList(l.flags.systemIncludes))
}
