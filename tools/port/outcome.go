package main

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/report"
	"github.com/rules-hip/rules_hip/tools/import/record"
	"github.com/rules-hip/rules_hip/tools/port/events"
)

// outcome is what the steps did.
type outcome struct {
	dir, bazel  string
	added, kept []string
	// source says where the targets come from.
	source  string
	gazelle report.Report
	// gpu has every target; cpu has the tests that found no GPU. Both are sorted by label.
	gpu, cpu []events.Target
	// hostTests are the labels of the tests that use no device, and manual those of the targets that //... leaves out.
	hostTests, manual []string
}

// status is the verdict on a project, and port's exit status.
type status int

const (
	// ported: all that was not excluded on purpose was built, and every test that was found ran and passed.
	ported status = 0
	// notPorted: something failed, or nothing was compiled.
	notPorted status = 1
	// partlyPorted: nothing failed, but something was left out. It is not 2, which is a Go program's crash.
	partlyPorted status = 3
)

func (o *outcome) status() status {
	switch {
	case len(o.failures()) > 0 || len(sourcesOf(o.built())) == 0:
		return notPorted
	case len(o.leftOut()) > 0:
		return partlyPorted
	}
	return ported
}

func failedToBuild(target events.Target) bool {
	return target.Label != "" && !target.Built && !target.Skipped
}

func passed(target events.Target) bool { return target.Test == "PASSED" || target.Test == "FLAKY" }

func failed(target events.Target) bool {
	return failedToBuild(target) || (target.Test != "" && !passed(target))
}

// find returns the zero Target if Bazel said nothing of the label.
func find(targets []events.Target, label string) events.Target {
	if i, found := slices.BinarySearchFunc(targets, label, func(t events.Target, label string) int { return strings.Compare(t.Label, label) }); found {
		return targets[i]
	}
	return events.Target{}
}

// programSuffix is on the label of a test's program, which is built even if the test cannot run.
const programSuffix = ".bin"

func (o *outcome) isBuilt(target report.Target) bool {
	return find(o.gpu, target.Label).Built || target.Kind == report.Test && find(o.gpu, target.Label+programSuffix).Built
}

func (o *outcome) built() []report.Target {
	return slices.DeleteFunc(slices.Clone(o.gazelle.Targets), func(target report.Target) bool { return !o.isBuilt(target) })
}

func (o *outcome) isVendored(label string) bool {
	pkg, _, _ := strings.Cut(strings.TrimPrefix(label, "//"), ":")
	return slices.ContainsFunc(o.gazelle.Vendored, func(dir string) bool { return strings.HasPrefix(pkg+"/", dir+"/") })
}

func sourcesOf(targets []report.Target) (sources []string) {
	for _, target := range targets {
		sources = append(sources, target.Sources...)
	}
	slices.Sort(sources)
	return slices.Compact(sources)
}

// tests returns the labels of the project's tests, whether or not they could be built.
func (o *outcome) tests() (labels []string) {
	for _, target := range o.gazelle.Targets {
		if target.Kind == report.Test {
			labels = append(labels, target.Label)
		}
	}
	for _, target := range o.gpu {
		if strings.HasSuffix(target.Kind, "_test") {
			labels = append(labels, target.Label)
		}
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}

// excluded returns the labels of the targets that the user has set aside or tagged manual.
func (o *outcome) excluded() (labels []string) {
	deliberate := map[string]bool{}
	for _, label := range o.manual {
		deliberate[label] = true
	}
	for _, aside := range o.gazelle.SetAside {
		deliberate[aside.Target] = aside.Deliberate
	}
	for _, target := range o.gazelle.Targets {
		if deliberate[target.Label] {
			labels = append(labels, target.Label)
		}
	}
	return labels
}

// problem is one cause, with all that it stops.
type problem struct {
	cause string
	// stopped are labels or paths.
	stopped []string
	// fix is a directive that may remove the cause. Else the directive named by giveUp accepts the loss of sources.
	fix, giveUp string
	sources     []string
}

// problems groups by cause.
type problems map[string]*problem

// add counts p under a key that those with one cause share, and keeps the first wording.
func (all problems) add(key string, p problem) {
	if known := all[key]; known != nil {
		known.stopped, known.sources = append(known.stopped, p.stopped...), append(known.sources, p.sources...)
	} else {
		all[key] = &p
	}
}

// sorted puts first the cause that stops most.
func (all problems) sorted() (list []*problem) {
	for _, p := range all {
		slices.Sort(p.sources)
		p.sources, list = slices.DeleteFunc(slices.Compact(p.sources), func(source string) bool { return source == "" }), append(list, p)
	}
	slices.SortFunc(list, func(a, b *problem) int {
		return cmp.Or(cmp.Compare(len(b.stopped), len(a.stopped)), strings.Compare(a.cause, b.cause))
	})
	return list
}

const setAside = "hip_set_aside"

func (o *outcome) failures() []*problem {
	sources := map[string][]string{}
	for _, target := range o.gazelle.Targets {
		sources[target.Label] = target.Sources
	}
	all, compiled := problems{}, sourcesOf(o.gazelle.Targets)
	for i, target := range slices.Concat(o.gpu, o.cpu) {
		device := "the GPU"
		if i >= len(o.gpu) {
			device = "the CPU device"
		}
		// A test and its program fail together.
		label := strings.TrimSuffix(target.Label, programSuffix)
		switch {
		case !failed(target) || label != target.Label && failedToBuild(find(o.gpu, label)):
		case failedToBuild(target):
			p := problem{cause: "does not build for " + device + ": " + target.Cause, stopped: []string{label}, giveUp: setAside, sources: sources[label]}
			if file, _, _ := strings.Cut(target.Cause, ":"); slices.Contains(compiled, file) {
				p.sources = []string{file}
			}
			all.add(p.cause, p)
		default:
			all.add(label, problem{cause: target.Test + "; its log is " + target.Log, stopped: []string{label}})
		}
	}
	return all.sorted()
}

// leftOut returns what was not built or not run, though nothing failed and the user did not exclude it.
func (o *outcome) leftOut() []*problem {
	all, explained := problems{}, map[string]bool{}
	for _, label := range o.manual {
		explained[label] = true
	}
	for _, aside := range o.gazelle.SetAside {
		if explained[aside.Target] = true; !aside.Deliberate && !o.isVendored(aside.Target) {
			all.add(aside.Cause(), problem{
				cause: aside.Place() + ": " + aside.Cause(), stopped: []string{aside.Target}, fix: aside.Fix, giveUp: setAside, sources: []string{aside.Source},
			})
		}
	}
	for _, skipped := range o.gazelle.Skipped {
		p := problem{cause: skipped.Reason, stopped: []string{report.Printable(skipped.Path)}, fix: skipped.Fix}
		if skipped.Fix == "" && path.Base(skipped.Path) != record.Name {
			p.giveUp, p.sources = "exclude", []string{skipped.Path}
		}
		if !skipped.Deliberate {
			all.add(skipped.Reason, p)
		}
	}
	add := func(label, cause string) {
		if !explained[label] && !failed(find(o.gpu, label)) {
			explained[label] = true
			all.add(cause, problem{cause: cause, stopped: []string{label}})
		}
	}
	for _, target := range o.gazelle.Targets {
		if !o.isBuilt(target) && !failed(find(o.gpu, target.Label+programSuffix)) {
			add(target.Label, `Bazel passed over it, as it does what is not for this platform; to accept that, tag it "manual"`)
		}
	}
	for _, label := range o.tests() {
		switch onGPU, onCPU := find(o.gpu, label), find(o.cpu, label); {
		case onGPU.Test != "" || onCPU.Test != "" || failed(onCPU):
		case onGPU.Built || onCPU.Built:
			add(label, `not run, since a flag such as --test_tag_filters leaves it out; drop the flag, or to accept that, tag it "manual"`)
		default:
			add(label, "not run, since it needs a real GPU or is not for this platform; run port on a machine with an AMD GPU")
		}
	}
	return all.sorted()
}
