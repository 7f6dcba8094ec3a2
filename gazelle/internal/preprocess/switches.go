package preprocess

import (
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/internal/macro"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
	"github.com/rules-hip/rules_hip/gazelle/report"
)

// notOptions are macros that describe the platform or that Bazel sets, besides those with a leading underscore.
var notOptions = strings.Fields("WIN32 WIN64 WINDOWS APPLE MACOSX ANDROID LINUX UNIX linux unix sun sgi macintosh NDEBUG CUDA_VERSION CUDART_VERSION true false")

// looksLikeOption is false too for the guards and export macros by which code detects another library's header.
func looksLikeOption(name string) bool {
	return name[0] != '_' && !slices.Contains(notOptions, name) &&
		!slices.ContainsFunc([]string{"_", "_H", "_HPP", "API"}, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

var one = macro.Parse(" 1")

// supposing is a scope in which some more macros are defined.
type supposing struct {
	macro.Scope
	names []string
}

func (s supposing) Lookup(name string) *macro.Macro {
	if slices.Contains(s.names, name) {
		return one
	}
	return s.Scope.Lookup(name)
}

// noteSwitches reports the undefined macros in the condition at item i, if defining them would bring in code.
func (w *walk) noteSwitches(f *file, i int, truth macro.Truth) {
	it := &f.Outline.Items[i]
	if !f.IsProjects() || truth == macro.True && f.Outline.Items[it.End].Kind == scan.Endif || strings.Contains(it.Text, "__has_") {
		return
	}
	var options []string
	for name := range macro.Names(it.Text) {
		if looksLikeOption(name) && !w.macros.inHeaders[name] && w.Lookup(name) == nil {
			options = append(options, name)
		}
	}
	if len(options) == 0 {
		return
	}
	if supposed, err := f.items[i].condition.Evaluate(supposing{w, options}); err != nil || supposed == truth {
		return
	}
	for _, name := range options {
		if !w.switches[name] {
			w.switches[name] = true
			w.Switches = append(w.Switches, report.Switch{Macro: name, File: f.Path, Line: int(it.Line)})
		}
	}
}
