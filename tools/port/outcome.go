package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/report"
	"github.com/rules-hip/rules_hip/tools/port/events"
)

// outcome is what a run did. Its text is the closing report.
type outcome struct {
	dir, bazel  string
	added, kept []string
	gazelle     report.Report
	// gpu has every target; cpu has the tests that found no GPU.
	gpu, cpu []events.Target
	// hostTests are the labels of the tests that use no device.
	hostTests []string
}

func failedToBuild(target events.Target) bool { return !target.Built && !target.Skipped }

func passed(target events.Target) bool { return target.Test == "PASSED" || target.Test == "FLAKY" }

func failed(target events.Target) bool {
	return failedToBuild(target) || (target.Test != "" && !passed(target))
}

func (o *outcome) ok() bool { return !slices.ContainsFunc(slices.Concat(o.gpu, o.cpu), failed) }

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func (o *outcome) String() string {
	var text strings.Builder
	section := func(title string, lines ...string) {
		for _, line := range lines {
			fmt.Fprintf(&text, "  %-9s %s\n", title, line)
			title = ""
		}
	}
	fmt.Fprintf(&text, "\nport: %s\n", o.dir)
	if len(o.added) > 0 {
		section("Added", strings.Join(o.added, ", "))
	}
	if len(o.kept) > 0 {
		section("Kept", strings.Join(o.kept, ", "))
	}
	section("Built", count(o.built(), "target")+" for the GPU")
	section("Passed", o.passes()...)
	section("FAILED", o.failures()...)
	section("Left out", o.leftOut()...)
	section("Notes", report.Report{Notes: o.gazelle.Notes, Switches: o.gazelle.Switches}.Lines()...)
	section("Next", fmt.Sprintf("in that folder: %s %s --@rules_hip//rules:device=cpu", o.bazel, o.nextCommand()))
	return text.String()
}

func (o *outcome) hasTests() bool {
	return slices.ContainsFunc(o.gpu, func(target events.Target) bool { return strings.HasSuffix(target.Kind, "_test") })
}

// nextCommand tests the project, or else runs one of its programs.
func (o *outcome) nextCommand() string {
	if o.hasTests() {
		return "test //..."
	}
	for _, target := range o.gpu {
		if target.Built && target.Kind == "cc_binary" {
			return "run -c opt " + target.Label
		}
	}
	return "build //..."
}

// built counts what the user wrote or Gazelle generated: a test's program, but not the test besides.
func (o *outcome) built() (n int) {
	for _, target := range o.gpu {
		if target.Built && (target.Kind == "hip_library" || target.Kind == "cc_binary") {
			n++
		}
	}
	return n
}

func (o *outcome) passes() (lines []string) {
	onHost := func(target events.Target) bool { return slices.Contains(o.hostTests, target.Label) }
	for _, place := range []struct {
		name    string
		targets []events.Target
	}{
		{"on the GPU", slices.DeleteFunc(slices.Clone(o.gpu), onHost)},
		{"on the CPU device, since this machine has no GPU for them", o.cpu},
		{"on the host alone", slices.DeleteFunc(slices.Clone(o.gpu), func(t events.Target) bool { return !onHost(t) })},
	} {
		var ran, good int
		for _, target := range place.targets {
			if target.Test != "" {
				ran++
			}
			if passed(target) {
				good++
			}
		}
		if ran > 0 {
			lines = append(lines, fmt.Sprintf("%d of %s %s", good, count(ran, "test"), place.name))
		}
	}
	if !o.hasTests() {
		return []string{`no test ran, since none was found; "# gazelle:hip_test_patterns" names the programs that are tests`}
	} else if len(lines) == 0 {
		return []string{"no test ran"}
	}
	return lines
}

func (o *outcome) failures() (lines []string) {
	for i, target := range slices.Concat(o.gpu, o.cpu) {
		device := "the GPU"
		if i >= len(o.gpu) {
			device = "the CPU device"
		}
		if failedToBuild(target) {
			lines = append(lines, fmt.Sprintf("%s does not build for %s: %s", target.Label, device, target.Cause))
		} else if failed(target) {
			lines = append(lines, fmt.Sprintf("%s %s; its log is %s", target.Label, target.Test, target.Log))
		}
	}
	return lines
}

func (o *outcome) leftOut() (lines []string) {
	for _, aside := range o.gazelle.SetAside {
		lines = append(lines, fmt.Sprintf("%s: %s:%d: %s", aside.Target, aside.File, aside.Line, aside.Reason))
	}
	for _, target := range o.cpu {
		if target.Skipped {
			lines = append(lines, target.Label+": not run, since it uses a library that needs a real GPU or is not for this platform")
		}
	}
	return lines
}
