package gazelle

import (
	"context"
	"log"
	"path"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/label"
	"github.com/bazelbuild/bazel-gazelle/language"

	"github.com/rules-hip/rules_hip/gazelle/internal/buildfile"
	"github.com/rules-hip/rules_hip/gazelle/report"
)

func (l *hipLanguage) GenerateRules(args language.GenerateArgs) language.GenerateResult {
	if l.plan == nil || l.tree.Dir(args.Rel) == nil {
		return language.GenerateResult{}
	}
	for _, r := range args.OtherGen {
		if strings.HasSuffix(r.Kind(), "_library") {
			for _, name := range slices.Concat(r.AttrStrings("srcs"), r.AttrStrings("hdrs")) {
				l.generatedByOthers[path.Join(args.Rel, name)] = label.New("", args.Rel, r.Name()).String()
			}
		}
	}
	dir := l.tree.Dir(args.Rel)
	targets := l.plan.Targets[dir]
	for _, t := range targets {
		if b := t.Blocker; b != nil {
			l.report.SetAside = append(l.report.SetAside,
				report.SetAside{Target: "//" + dir.Path + ":" + t.Name, File: b.File, Line: b.Line, Reason: b.Reason})
		}
	}
	return buildfile.Write(args.Config, dir, args.File, targets)
}

// AfterResolvingDeps gives the report. Gazelle has written nothing yet, so a strict run leaves no trace.
func (l *hipLanguage) AfterResolvingDeps(context.Context) {
	if l.plan == nil {
		return
	}
	l.report.Notes = append(l.report.Notes, l.plan.Report.Notes...)
	l.report.Switches = l.plan.Report.Switches
	slices.SortFunc(l.report.SetAside, func(a, b report.SetAside) int { return strings.Compare(a.Target, b.Target) })
	for _, line := range l.report.Lines() {
		log.Print(line)
	}
	if l.flags.report != "" {
		if err := l.report.Write(l.flags.report); err != nil {
			log.Fatalf("-hip_report: %v", err)
		}
	}
	if n := len(l.report.SetAside); l.flags.strict && n > 0 {
		log.Fatalf("error: the run is strict and %d of the targets cannot build, so no BUILD file was written", n)
	}
}
