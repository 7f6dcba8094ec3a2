package ask

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/tools/import/command"
	"github.com/rules-hip/rules_hip/tools/import/distill"
	"github.com/rules-hip/rules_hip/tools/import/journal"
	"github.com/rules-hip/rules_hip/tools/import/scratch"
)

var testScript = regexp.MustCompile(`(?i)/(test[^/]*|[^/]*[_-]tests?|check)\.sh$`)

// tryScripts finds the shell scripts that are named like tests, that the build does not run, and that run one of its
// programs when started in their own folder or in the build's.
func (s *session) tryScripts(b *distill.Build) {
	for _, name := range s.Copy.Files {
		if !testScript.MatchString(name) || !scratch.Contains(b.Dir, name) || s.Copy.IsOthers(name) || isRunBy(b, name) {
			continue
		}
		text := scratch.Read(name)
		if !slices.ContainsFunc(b.Entries, func(e journal.Entry) bool {
			return e.Link != nil && strings.Contains(text, filepath.Base(e.Link.Output))
		}) {
			continue
		}
		trial := distill.Trial{Name: strings.TrimSuffix(filepath.Base(name), ".sh"), Guessed: true}
		for _, dir := range slices.Compact([]string{filepath.Dir(name), b.Dir}) {
			if s.try(b, trial, dir, s.Toolkit.Shell(), "target="+trial.Name, "-c", "bash "+command.Quote(scratch.Relative(dir, name))) {
				break
			}
		}
	}
}

func isRunBy(b *distill.Build, script string) bool {
	mentions := func(text string) bool { return strings.Contains(text, filepath.Base(script)) }
	return slices.ContainsFunc(b.Entries, func(e journal.Entry) bool { return e.Recipe != nil && mentions(e.Recipe.Command) }) ||
		slices.ContainsFunc(b.Tests, func(t distill.Test) bool { return slices.ContainsFunc(slices.Concat(t.Commands...), mentions) })
}
