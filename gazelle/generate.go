package gazelle

import (
	"context"
	"log"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/label"
	"github.com/bazelbuild/bazel-gazelle/language"
	"github.com/bazelbuild/bazel-gazelle/rule"

	"github.com/rules-hip/rules_hip/gazelle/internal/buildfile"
	"github.com/rules-hip/rules_hip/gazelle/internal/preprocess"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/gazelle/report"
)

func (l *hipLanguage) GenerateRules(args language.GenerateArgs) (result language.GenerateResult) {
	if l.plan == nil {
		return result
	}
	dir := l.workspace.Tree.Dir(args.Rel)
	if dir == nil || l.workspace.Untouchable[args.Rel] {
		// What another language has to write there is its own affair.
		if len(args.OtherGen)+len(args.OtherEmpty) == 0 {
			l.saver.spare(args.File)
		}
		return result
	}
	if f := args.File; f != nil && !buildfile.IsBazels(f) {
		// Bazel prefers this name, and so no longer sees the other file. The old content makes even an empty file a change.
		content := f.Content
		*f = *rule.EmptyFile(filepath.Join(args.Dir, "BUILD.bazel"), args.Rel)
		f.Content = content
	}
	for _, r := range args.OtherGen {
		if strings.HasSuffix(r.Kind(), "_library") {
			for _, name := range slices.Concat(r.AttrStrings("srcs"), r.AttrStrings("hdrs")) {
				l.generatedByOthers[path.Join(args.Rel, name)] = label.New("", args.Rel, r.Name()).String()
			}
		}
	}
	for _, t := range l.plan.Targets[dir] {
		l.setAside(dir, t.Name, t.Blocker)
	}
	for _, r := range dir.Rules {
		l.setAside(dir, r.Name, l.plan.Stranded[r])
	}
	comments := buildfile.CommentsOf(args.File)
	result = l.writer.Write(args.Config, dir, args.File)
	l.saver.watch(args, comments, &result)
	return result
}

func (l *hipLanguage) setAside(dir *tree.Dir, name string, b *preprocess.Blocker) {
	if b != nil {
		l.report.SetAside = append(l.report.SetAside, report.SetAside{
			Target: dir.Label(name), File: b.File, Line: b.Line, Reason: b.Reason, Source: b.Source, Fix: b.Fix, Deliberate: b.Deliberate,
		})
	}
}

// AfterResolvingDeps gives the report and saves the files. Nothing is written before, so a strict run leaves no trace.
func (l *hipLanguage) AfterResolvingDeps(context.Context) {
	if l.plan == nil {
		return
	}
	r := l.plan.Report
	r.Notes = slices.Concat(l.report.Notes, r.Notes, l.writer.Notes)
	r.Skipped = slices.Concat(l.workspace.Skipped, r.Skipped)
	r.SetAside = slices.SortedFunc(slices.Values(l.report.SetAside), func(a, b report.SetAside) int { return strings.Compare(a.Target, b.Target) })
	for _, line := range r.Lines() {
		log.Print(line)
	}
	if l.flags.report != "" {
		if err := r.Write(l.flags.report); err != nil {
			log.Fatalf("-hip_report: %v", err)
		}
	}
	if n := len(r.SetAside); l.flags.strict && n > 0 {
		log.Fatalf("error: the run is strict and %d of the targets cannot build, so no BUILD file was written", n)
	}
	if l.flags.strict && len(r.Stale) > 0 {
		log.Fatalf("error: the run is strict and %s is stale, so no BUILD file was written", r.Stale[0])
	}
	if err := l.saver.save(l.workspace.Ignore.Save); err != nil {
		log.Fatalf("error: %v", err)
	}
}
