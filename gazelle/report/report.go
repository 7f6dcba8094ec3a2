// Package report is what a Gazelle run has to tell: the project's targets, what was left out and why, and the
// macros that switched code off. The flag -hip_report writes it as JSON.
package report

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/rules-hip/rules_hip/tools/wholefile"
)

// Report is the outcome of one run. Paths are relative to the workspace and use slashes.
type Report struct {
	Targets  []Target   `json:"targets"`
	SetAside []SetAside `json:"set_aside"`
	Skipped  []Skipped  `json:"skipped"`
	// Vendored are the folders of other people's code.
	Vendored []string `json:"vendored"`
	Switches []Switch `json:"switches"`
	// Stale are the records that no longer describe their builds.
	Stale []string `json:"stale,omitempty"`
	// Notes are warnings and advice, one line each.
	Notes []string `json:"notes"`
}

// The kinds of target.
const (
	Library = "library"
	Program = "program"
	Test    = "test"
)

// Target is a rule of the project's that compiles something, whoever wrote it.
type Target struct {
	Label   string   `json:"label"`
	Kind    string   `json:"kind"`
	Sources []string `json:"sources"`
}

// SetAside is a target that cannot build and is tagged manual. File and Line are where the cause is.
type SetAside struct {
	Target string `json:"target"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Reason string `json:"reason"`
	// Source is the source that the cause stops first. The target has it, or links with it.
	Source string `json:"source,omitempty"`
	// Fix is a directive, for the root's BUILD file, that may remove the cause.
	Fix string `json:"fix,omitempty"`
	// Deliberate tells that the user set Source aside.
	Deliberate bool `json:"deliberate,omitempty"`
}

// LinksWith starts the Reason of a target that is set aside for the sake of another's source.
func LinksWith(source string) string { return "it links with " + source + ": " }

// Cause returns the reason why Source cannot build.
func (s SetAside) Cause() string { return strings.TrimPrefix(s.Reason, LinksWith(s.Source)) }

// Place returns File and Line, as a compiler would.
func (s SetAside) Place() string { return fmt.Sprintf("%s:%d", s.File, s.Line) }

// Skipped is a source, or a folder of sources, that is in no target or in no program where it seems to belong in one.
type Skipped struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
	// Fix is a directive that brings in what is missing, or "".
	Fix string `json:"fix,omitempty"`
	// Deliberate tells that the project's build or the name of its folder keeps it out, and that it is therefore not missed.
	Deliberate bool `json:"deliberate,omitempty"`
}

// Switch is a macro whose absence left GPU code out. File and Line are the first place that tests it.
type Switch struct {
	Macro string `json:"macro"`
	File  string `json:"file"`
	Line  int    `json:"line"`
}

// These keep the printed report short where one header stops hundreds of targets, or a tree has hundreds of
// options. The JSON has them all.
const (
	shownPerCause = 10
	shownSwitches = 12
)

func (s SetAside) key() SetAside { return SetAside{File: s.File, Line: s.Line, Reason: s.Reason} }

// Lines renders the report for a terminal. A run with nothing to tell has no lines.
func (r Report) Lines() []string {
	lines := append([]string(nil), r.Notes...)
	lines = append(lines, r.skippedLines()...)
	if len(r.Vendored) > 0 {
		lines = append(lines, `note: other people's code gets only the targets that the project needs, unless "# gazelle:hip_vendored" `+
			"says otherwise: "+strings.Join(r.Vendored, ", "))
	}
	sharing := map[SetAside]int{}
	for _, s := range r.SetAside {
		sharing[s.key()]++
	}
	for _, s := range r.SetAside {
		if n := sharing[s.key()]; n > shownPerCause {
			s.Target += fmt.Sprintf(" and %d more", n-1)
			sharing[s.key()] = 0
		} else if n == 0 {
			continue
		}
		lines = append(lines, fmt.Sprintf("%s: set aside %s: %s", s.Place(), s.Target, s.Reason))
	}
	if len(r.Switches) == 0 {
		return lines
	}
	var names []string
	for _, s := range r.Switches[:min(len(r.Switches), shownSwitches)] {
		names = append(names, fmt.Sprintf("%s (%s:%d)", s.Macro, s.File, s.Line))
	}
	if more := len(r.Switches) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("and %d more that -hip_report lists", more))
	}
	return append(lines, `GPU code is switched off by macros that "# gazelle:hip_defines" can define: `+strings.Join(names, ", "))
}

func (r Report) skippedLines() (lines []string) {
	shown := map[string]int{}
	for _, s := range r.Skipped {
		level := map[bool]string{false: "warning", true: "note"}[s.Deliberate]
		if shown[s.Reason]++; shown[s.Reason] <= shownPerCause {
			lines = append(lines, fmt.Sprintf("%s: %s: %s", Printable(s.Path), level, s.Reason))
		} else if shown[s.Reason] == shownPerCause+1 {
			lines = append(lines, fmt.Sprintf("%s, and any more that -hip_report lists: %s: %s", Printable(s.Path), level, s.Reason))
		}
	}
	return lines
}

// Write saves the report as JSON, with empty lists rather than nulls.
func (r Report) Write(path string) error {
	text, err := json.MarshalIndent(Report{
		Targets:  append([]Target{}, r.Targets...),
		Skipped:  append([]Skipped{}, r.Skipped...),
		Vendored: append([]string{}, r.Vendored...),
		SetAside: append([]SetAside{}, r.SetAside...),
		Switches: append([]Switch{}, r.Switches...),
		Notes:    append([]string{}, r.Notes...),
	}, "", "  ")
	if err != nil {
		return err
	}
	return wholefile.Write(path, append(text, '\n'))
}

// Read loads a report that Write saved.
func Read(path string) (Report, error) {
	var r Report
	text, err := os.ReadFile(path)
	if err != nil {
		return r, err
	}
	if err := json.Unmarshal(text, &r); err != nil {
		return r, fmt.Errorf("%s is not a Gazelle report: %w", path, err)
	}
	return r, nil
}
