package preprocess

import (
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/gazelle/report"
)

// Blocker is a reason why something cannot build, and where it lies.
type Blocker struct {
	File   string
	Line   int
	Reason string
	// Source is the source that it stops first, and Fix is a directive that may remove the cause, or "".
	Source, Fix string
	// Deliberate tells that the user set the source aside.
	Deliberate bool
}

// SetAside returns the blocker of a source that hip_set_aside names, or nil. The nearest directive gives the reason.
func SetAside(f *tree.File) *Blocker {
	for _, aside := range slices.Backward(f.Dir.Settings.SetAside) {
		if aside.Files.Matches(f.Path) {
			return &Blocker{File: f.Path, Line: 1, Reason: aside.Reason, Source: f.Path, Deliberate: true}
		}
	}
	return nil
}

// Inherited returns the blocker of something that links with what b stops. It points at the first cause.
func (b Blocker) Inherited(linked string) *Blocker {
	if prefix := report.LinksWith(linked); !strings.HasPrefix(b.Reason, prefix) {
		b.Reason = prefix + b.Reason
	}
	return &b
}
