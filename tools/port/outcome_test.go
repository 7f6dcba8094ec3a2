package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/rules-hip/rules_hip/gazelle/report"
	"github.com/rules-hip/rules_hip/tools/port/events"
)

func TestOutcome(t *testing.T) {
	program := events.Target{Label: "//:a_test.bin", Kind: "cc_binary", Built: true}
	waiting := events.Target{Label: "//:a_test", Kind: "hip_test", Skipped: true}
	ran := func(status string) events.Target {
		return events.Target{Label: "//:a_test", Kind: "hip_test", Built: true, Test: status, Log: "/test.log"}
	}
	for name, c := range map[string]struct {
		outcome outcome
		ok      bool
		want    []string
	}{
		"on a GPU": {
			outcome{gpu: []events.Target{program, ran("PASSED")}},
			true, []string{"1 target for the GPU", "1 of 1 test on the GPU"},
		},
		"on the CPU device": {
			outcome{gpu: []events.Target{program, waiting}, cpu: []events.Target{ran("PASSED")}},
			true, []string{"1 of 1 test on the CPU device"},
		},
		"with no device": {
			outcome{gpu: []events.Target{program, ran("PASSED")}, hostTests: []string{"//:a_test"}},
			true, []string{"1 of 1 test on the host alone"},
		},
		"on neither": {
			outcome{gpu: []events.Target{program, waiting}, cpu: []events.Target{waiting}},
			true, []string{"no test ran", "//:a_test: not run"},
		},
		"no tests": {
			outcome{gpu: []events.Target{{Label: "//:app", Kind: "cc_binary", Built: true}}},
			true, []string{"none was found", " run -c opt //:app "},
		},
		"failed test": {
			outcome{gpu: []events.Target{program, waiting}, cpu: []events.Target{ran("TIMEOUT")}},
			false, []string{"0 of 1 test", "//:a_test TIMEOUT; its log is /test.log"},
		},
		"failed build": {
			outcome{gpu: []events.Target{{Label: "//:a", Kind: "hip_library", Cause: "a.cu:1: error: x"}}},
			false, []string{"0 targets", "//:a does not build for the GPU: a.cu:1: error: x"},
		},
		"set aside": {
			outcome{gazelle: report.Report{SetAside: []report.SetAside{{Target: "//:b", File: "b.cu", Line: 2, Reason: "cuDNN"}}}},
			true, []string{"Left out  //:b: b.cu:2: cuDNN"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, c.ok, c.outcome.ok())
			for _, want := range c.want {
				assert.Contains(t, c.outcome.String(), want)
			}
		})
	}
}
