package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/rules-hip/rules_hip/gazelle/report"
	"github.com/rules-hip/rules_hip/tools/port/events"
)

type targets = []events.Target

func project(all ...report.Target) report.Report { return report.Report{Targets: all} }

func TestOutcome(t *testing.T) {
	var (
		test    = report.Target{Label: "//:a_test", Kind: report.Test, Sources: []string{"a_test.cu"}}
		app     = report.Target{Label: "//:app", Kind: report.Program, Sources: []string{"app.cu"}}
		library = report.Target{Label: "//:lib", Kind: report.Library, Sources: []string{"lib.cu", "more.cu"}}

		program  = events.Target{Label: "//:a_test.bin", Kind: "cc_binary", Built: true}
		waiting  = events.Target{Label: "//:a_test", Kind: "hip_test", Skipped: true}
		builtApp = events.Target{Label: "//:app", Kind: "cc_binary", Built: true}
		header   = events.Target{Label: "//:header", Kind: "hip_library", Built: true}
	)
	ran := func(status string) events.Target {
		return events.Target{Label: "//:a_test", Kind: "hip_test", Built: true, Test: status, Log: "/test.log"}
	}
	without := func(deliberate bool, all ...report.Target) report.Report {
		aside := report.SetAside{Target: "//:lib", File: "b.h", Line: 2, Reason: "no cuDNN", Source: "lib.cu", Fix: "# gazelle:mend", Deliberate: deliberate}
		user := aside
		user.Target, user.Reason = "//:a_test", report.LinksWith("lib.cu")+aside.Reason
		return report.Report{Targets: append(all, library, test), SetAside: []report.SetAside{aside, user}}
	}
	for name, c := range map[string]struct {
		outcome outcome
		status  status
		want    []string
	}{
		"on a GPU": {
			outcome{gazelle: project(test), gpu: targets{ran("PASSED"), program}},
			ported, []string{"is ported", "1 of 1 source file,", "1 found, 1 ran, 1 passed; 1 on the GPU"},
		},
		"on the CPU device": {
			outcome{gazelle: project(test), gpu: targets{waiting, program}, cpu: targets{ran("PASSED")}}, ported, []string{"1 on the CPU device"},
		},
		"with no device": {
			outcome{gazelle: project(test), gpu: targets{ran("PASSED"), program}, hostTests: []string{"//:a_test"}}, ported, []string{"1 on the host alone"},
		},
		"on neither": {
			outcome{gazelle: project(test), gpu: targets{waiting, program}, cpu: targets{waiting}},
			partlyPorted, []string{"PARTLY PORTED", "1 found, 0 ran", "not run, since it needs a real GPU"},
		},
		"filtered out": {
			outcome{gazelle: project(test), gpu: targets{waiting, program}, cpu: targets{ran("")}}, partlyPorted, []string{"0 ran", "--test_tag_filters"},
		},
		"no tests": {
			outcome{gazelle: project(app), gpu: targets{builtApp}}, ported, []string{"Programs   1 built: //:app", "none found", " run -c opt //:app "},
		},
		"failed test": {
			outcome{gazelle: project(test), gpu: targets{waiting, program}, cpu: targets{ran("TIMEOUT")}},
			notPorted, []string{"1 ran, 0 passed", "TIMEOUT; its log is /test.log"},
		},
		"failed build": {
			outcome{gazelle: project(app, library), gpu: targets{{Label: "//:app", Cause: "lib.cu:1: error: x"}, {Label: "//:lib", Cause: "lib.cu:1: error: x"}}},
			notPorted, []string{"Libraries  1 NOT built: //:lib", "FAILED     //:app, //:lib\n", "for the GPU: lib.cu:1: error: x", "# gazelle:hip_set_aside ./lib.cu "},
		},
		"set aside": {
			outcome{gazelle: without(false, app), gpu: targets{builtApp}, manual: []string{"//:a_test", "//:lib"}},
			partlyPorted, []string{"1 of 4 source files", "1 found, 0 ran", "Left out   //:lib, //:a_test\n", "b.h:2: no cuDNN", "# gazelle:mend", "hip_set_aside ./lib.cu "},
		},
		"set aside on purpose": {
			outcome{gazelle: without(true, app), gpu: targets{builtApp}, manual: []string{"//:a_test", "//:lib"}}, ported, []string{"on purpose: //:lib, //:a_test"},
		},
		"tagged manual by the user": {
			outcome{gazelle: project(app, test), gpu: targets{builtApp}, manual: []string{"//:a_test"}}, ported, []string{"on purpose: //:a_test"},
		},
		"only headers built": {outcome{gazelle: without(false), gpu: targets{header}}, notPorted, []string{"NOT PORTED", "0 of 3 source files"}},
		"a target that Bazel never saw": {
			outcome{gazelle: project(app, test), gpu: targets{builtApp}}, partlyPorted, []string{"Bazel passed over it"},
		},
		"a source in no target": {
			outcome{gazelle: report.Report{Targets: []report.Target{app}, Skipped: []report.Skipped{{Path: "old.CU", Reason: "why"}}}, gpu: targets{builtApp}},
			partlyPorted, []string{"# gazelle:exclude old.CU"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, c.status, c.outcome.status())
			for _, want := range c.want {
				assert.Contains(t, c.outcome.brief(), want)
			}
		})
	}
}

func TestALargeReportFitsOnAScreen(t *testing.T) {
	var o outcome
	for i := range 500 {
		label, source := fmt.Sprintf("//p%03d:t", i), fmt.Sprintf("p%03d/t.cu", i)
		o.gazelle.Targets = append(o.gazelle.Targets, report.Target{Label: label, Kind: report.Program, Sources: []string{source}})
		o.gazelle.Notes = append(o.gazelle.Notes, source+": note")
		if i%2 == 0 {
			o.gpu = append(o.gpu, events.Target{Label: label, Cause: source + ":1: error"})
		} else {
			o.gazelle.SetAside = append(o.gazelle.SetAside, report.SetAside{Target: label, Reason: fmt.Sprint("cause ", i%20), Source: source, Fix: "# fix"})
		}
	}
	assert.LessOrEqual(t, strings.Count(o.brief(), "\n"), 36)
	full := o.full()
	for _, target := range o.gazelle.Targets {
		assert.Contains(t, full, target.Label)
	}
}
