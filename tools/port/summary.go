package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/report"
)

// reportFile, in the project's folder, has the closing report with nothing cut.
const reportFile = "hip_port_report.txt"

// limits say how much of a report is shown.
type limits struct{ names, problems, notes, line int }

// brief fits on a screen, however large the project is.
func (o *outcome) brief() string {
	return o.summary(limits{names: 4, problems: 3, notes: 3, line: 240})
}

func (o *outcome) full() string {
	return strings.TrimPrefix(o.summary(limits{math.MaxInt, math.MaxInt, math.MaxInt, math.MaxInt}), "\n")
}

var verdicts = map[status]string{ported: "is ported", partlyPorted: "is PARTLY PORTED", notPorted: "is NOT PORTED"}

func (o *outcome) summary(limit limits) string {
	var text strings.Builder
	section := func(title string, lines ...string) {
		for _, line := range lines {
			if len(line) > limit.line {
				line = strings.ToValidUTF8(line[:limit.line], "") + "..."
			}
			fmt.Fprintf(&text, "  %-10s %s\n", title, line)
			title = ""
		}
	}
	fmt.Fprintf(&text, "\nport: %s %s\n", o.dir, verdicts[o.status()])
	section("Targets", o.source)
	section("Libraries", o.targetLines(report.Library, limit)...)
	section("Programs", o.targetLines(report.Program, limit)...)
	section("Compiled", fmt.Sprintf("%d of %s, for the GPU", len(sourcesOf(o.built())), count(len(sourcesOf(o.gazelle.Targets)), "source file")))
	section("Tests", o.testLine())
	section("FAILED", limit.problemLines(o.failures())...)
	section("Left out", limit.problemLines(o.leftOut())...)
	if excluded := o.excluded(); excluded != nil {
		section("Excluded", "on purpose: "+limit.list(excluded))
	}
	if len(o.gazelle.Vendored) > 0 {
		section("Vendored", "built only as far as the project needs it: "+limit.list(o.gazelle.Vendored))
	}
	deliberate := slices.DeleteFunc(slices.Clone(o.gazelle.Skipped), func(s report.Skipped) bool { return !s.Deliberate })
	// What is switched off may be all of the GPU code, so that goes first.
	notes := append(report.Report{Switches: o.gazelle.Switches}.Lines(), report.Report{Notes: o.gazelle.Notes, Skipped: deliberate}.Lines()...)
	section("Notes", cutAfter(notes, limit.notes, "note")...)
	if len(o.added) > 0 {
		section("Added", strings.Join(o.added, ", "))
	}
	if len(o.kept) > 0 {
		section("Kept", strings.Join(o.kept, ", "))
	}
	cpu, check := "--config=cpu", "--config=check"
	if slices.Contains(o.kept, ".bazelrc") {
		// The project's own may lack the configs.
		cpu, check = "--@rules_hip//rules:device=cpu --strip=never", "--@rules_hip//rules:sanitize=check"
	}
	section("Next", fmt.Sprintf("in that folder: %s %s %s", o.bazel, o.nextCommand(), cpu), "to look for races and memory faults too, add "+check)
	section("Report", "in full, in "+reportFile+`; paste its "# gazelle:" lines into the BUILD file beside it`)
	return text.String()
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func (l limits) list(names []string) string {
	if len(names) > l.names {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:l.names], ", "), len(names)-l.names)
	}
	return strings.Join(names, ", ")
}

func cutAfter(lines []string, limit int, noun string) []string {
	if len(lines) > limit {
		return append(lines[:limit], "and "+count(len(lines)-limit, "more "+noun))
	}
	return lines
}

// targetLines names the targets of a kind. The largest go first, as the likeliest to be what the project is about.
func (o *outcome) targetLines(kind string, limit limits) (lines []string) {
	targets := slices.Clone(o.gazelle.Targets)
	slices.SortStableFunc(targets, func(a, b report.Target) int { return cmp.Compare(len(b.Sources), len(a.Sources)) })
	var built, unbuilt []string
	for _, target := range targets {
		if target.Kind == kind && o.isBuilt(target) {
			built = append(built, target.Label)
		} else if target.Kind == kind {
			unbuilt = append(unbuilt, target.Label)
		}
	}
	if built != nil {
		lines = append(lines, fmt.Sprintf("%d built: %s", len(built), limit.list(built)))
	}
	if unbuilt != nil {
		lines = append(lines, fmt.Sprintf("%d NOT built: %s", len(unbuilt), limit.list(unbuilt)))
	}
	return lines
}

func (o *outcome) testLine() string {
	tests := o.tests()
	if len(tests) == 0 {
		return `none found; "# gazelle:hip_test_patterns" names the programs that are tests`
	}
	places := [...]string{"on the GPU", "on the CPU device, since this machine has no GPU for them", "on the host alone"}
	var ran int
	var good [len(places)]int
	for _, label := range tests {
		target, place := find(o.gpu, label), 0
		if target.Test == "" {
			target, place = find(o.cpu, label), 1
		} else if slices.Contains(o.hostTests, label) {
			place = 2
		}
		if target.Test != "" {
			ran++
		}
		if passed(target) {
			good[place]++
		}
	}
	line := fmt.Sprintf("%d found, %d ran, %d passed", len(tests), ran, good[0]+good[1]+good[2])
	for place, n := range good {
		if n > 0 {
			line += fmt.Sprintf("; %d %s", n, places[place])
		}
	}
	return line
}

func (l limits) problemLines(problems []*problem) (lines []string) {
	for _, p := range problems[:min(len(problems), l.problems)] {
		lines = append(lines, l.list(p.stopped), "  "+p.cause)
		var directives []string
		if p.fix != "" {
			directives = append(directives, "  to mend it:  "+p.fix)
		}
		if len(p.sources) > 0 {
			args := []string{report.Glob(p.sources...)}
			if p.giveUp == setAside {
				// With no slash, it would match the files of that name in every folder.
				if !strings.Contains(args[0], "/") {
					args[0] = "./" + args[0]
				}
				args = append(args, "unported")
			}
			directives = append(directives, "  to go without:  "+report.Directive(p.giveUp, args...))
		}
		// Half a line is not to be pasted.
		lines = append(lines, slices.DeleteFunc(directives, func(line string) bool { return len(line) > l.line })...)
	}
	if len(problems) > l.problems {
		lines = append(lines, "and "+count(len(problems)-l.problems, "more cause"))
	}
	return lines
}

// nextCommand tests the project, or else runs one of its programs.
func (o *outcome) nextCommand() string {
	built := o.built()
	if slices.ContainsFunc(built, func(target report.Target) bool { return target.Kind == report.Test }) {
		return "test //..."
	}
	if i := slices.IndexFunc(built, func(target report.Target) bool { return target.Kind == report.Program }); i >= 0 {
		return "run -c opt " + built[i].Label
	}
	return "build //..."
}
