// Package events reads the outcome of each target from the file that --build_event_json_file writes.
package events

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
)

// Target is the outcome of one target that the command asked for.
type Target struct {
	Label string
	// Kind is the rule's name. It is empty if the target could not be analysed.
	Kind    string
	Built   bool
	Skipped bool
	// Cause says in one line why a target was neither built nor skipped.
	Cause string
	// Test is Bazel's verdict on a test that ran, such as PASSED, and Log is the path of its last log.
	Test, Log string
}

type file struct {
	Name string `json:"name"`
	URI  string `json:"uri"`
}

func (f file) path() string {
	if parsed, err := url.Parse(f.URI); err == nil && parsed.Scheme == "file" {
		return parsed.Path
	}
	return f.URI
}

type label struct {
	Label string `json:"label"`
}

type id struct {
	TargetConfigured label `json:"targetConfigured"`
	TargetCompleted  label `json:"targetCompleted"`
	TestResult       label `json:"testResult"`
	TestSummary      label `json:"testSummary"`
	ActionCompleted  struct {
		PrimaryOutput string `json:"primaryOutput"`
	} `json:"actionCompleted"`
}

type event struct {
	ID       id   `json:"id"`
	Children []id `json:"children"`
	Aborted  struct {
		Reason      string `json:"reason"`
		Description string `json:"description"`
	} `json:"aborted"`
	Action struct {
		Stderr file `json:"stderr"`
	} `json:"action"`
	Configured struct {
		TargetKind string `json:"targetKind"`
	} `json:"configured"`
	Completed struct {
		Success       bool `json:"success"`
		FailureDetail struct {
			Message string `json:"message"`
		} `json:"failureDetail"`
	} `json:"completed"`
	TestResult struct {
		Outputs []file `json:"testActionOutput"`
	} `json:"testResult"`
	TestSummary struct {
		OverallStatus string `json:"overallStatus"`
	} `json:"testSummary"`
}

// Read returns the targets, sorted by label.
func Read(stream io.Reader) ([]Target, error) {
	targets := map[string]*Target{}
	failedActions := map[string]string{} // The first error of each, by primary output.
	failedBy := map[string][]id{}
	for decoder := json.NewDecoder(stream); ; {
		var e event
		if err := decoder.Decode(&e); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if output := e.ID.ActionCompleted.PrimaryOutput; output != "" {
			failedActions[output] = firstError(e.Action.Stderr)
		}
		name := cmp.Or(e.ID.TargetConfigured, e.ID.TargetCompleted, e.ID.TestResult, e.ID.TestSummary).Label
		if name == "" {
			continue
		}
		if targets[name] == nil {
			targets[name] = &Target{Label: name}
		}
		targets[name].add(e)
		failedBy[name] = append(failedBy[name], e.Children...)
	}

	var sorted []Target
	for name, target := range targets {
		for _, child := range slices.Backward(failedBy[name]) {
			target.Cause = cmp.Or(failedActions[child.ActionCompleted.PrimaryOutput], target.Cause)
		}
		sorted = append(sorted, *target)
	}
	slices.SortFunc(sorted, func(a, b Target) int { return strings.Compare(a.Label, b.Label) })
	return sorted, nil
}

func (t *Target) add(e event) {
	t.Kind = cmp.Or(t.Kind, strings.TrimSuffix(e.Configured.TargetKind, " rule"))
	t.Built = t.Built || e.Completed.Success
	if e.Aborted.Reason == "SKIPPED" {
		t.Skipped = true
	} else if !t.Built && !t.Skipped {
		t.Cause, _, _ = strings.Cut(cmp.Or(t.Cause, e.Completed.FailureDetail.Message, e.Aborted.Description, e.Aborted.Reason), "\n")
	}
	t.Test = cmp.Or(e.TestSummary.OverallStatus, t.Test)
	for _, output := range e.TestResult.Outputs {
		if output.Name == "test.log" {
			t.Log = output.path()
		}
	}
}

var errorLine = regexp.MustCompile(`(?m)^(rules_hip: .*|.*(\berror:|undefined reference|multiple definition).*)$`)

// objectPath starts a linker's message, before the source's name.
var objectPath = regexp.MustCompile(`^bazel-out/.*?\.o:`)

// firstError returns nothing if the messages are not on this machine or name no error.
func firstError(messages file) string {
	text, _ := os.ReadFile(messages.path())
	return string(objectPath.ReplaceAll(errorLine.Find(text), nil))
}
