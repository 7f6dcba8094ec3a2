// Package report is what a Gazelle run has to tell: the targets that it set aside and why, and the macros
// that switched code off. The flag -hip_report writes it as JSON.
package report

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
)

// Report is the outcome of one run. Paths are relative to the workspace and use slashes.
type Report struct {
	SetAside []SetAside `json:"set_aside"`
	Switches []Switch   `json:"switches"`
	// Notes are warnings and advice, one line each.
	Notes []string `json:"notes"`
}

// SetAside is a target that cannot build and is tagged manual. File and Line are where the cause is.
type SetAside struct {
	Target string `json:"target"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Reason string `json:"reason"`
}

// Switch is a macro whose absence left code out. File and Line are the first place that tests it.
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

func (s SetAside) cause() SetAside { return SetAside{File: s.File, Line: s.Line, Reason: s.Reason} }

// Lines renders the report for a terminal. A run with nothing to tell has no lines.
func (r Report) Lines() []string {
	lines := append([]string(nil), r.Notes...)
	sharing := map[SetAside]int{}
	for _, s := range r.SetAside {
		sharing[s.cause()]++
	}
	for _, s := range r.SetAside {
		if n := sharing[s.cause()]; n > shownPerCause {
			s.Target += fmt.Sprintf(" and %d more", n-1)
			sharing[s.cause()] = 0
		} else if n == 0 {
			continue
		}
		lines = append(lines, fmt.Sprintf("%s:%d: set aside %s: %s", s.File, s.Line, s.Target, s.Reason))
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
	return append(lines, `code is switched off by macros that "# gazelle:hip_defines" can define: `+strings.Join(names, ", "))
}

// Write saves the report as JSON, with empty lists rather than nulls.
func (r Report) Write(path string) error {
	text, err := json.MarshalIndent(Report{
		SetAside: append([]SetAside{}, r.SetAside...),
		Switches: append([]Switch{}, r.Switches...),
		Notes:    append([]string{}, r.Notes...),
	}, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(text, '\n'), 0o666)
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
