package preprocess

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/macro"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
	"github.com/rules-hip/rules_hip/gazelle/internal/search"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/gazelle/report"
)

// notOptions are macros that describe the platform or that Bazel sets, besides those with a leading underscore.
var notOptions = strings.Fields("WIN32 WIN64 WINDOWS APPLE MACOSX ANDROID LINUX UNIX linux unix sun sgi macintosh NDEBUG CUDA_VERSION CUDART_VERSION true false")

var (
	optionName = regexp.MustCompile(`^_?(HAS|HAVE|USE|WITH|ENABLE)_`)
	gpuName    = regexp.MustCompile(`(?i)cuda|gpu`)
)

// looksLikeOption is false too for the guards and export macros by which code detects another library's header.
func looksLikeOption(name string) bool {
	return optionName.MatchString(name) || name[0] != '_' && !slices.Contains(notOptions, name) &&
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

// noteSwitches reports the undefined macros in the condition at item i, if defining them would bring in GPU code.
func (w *walk) noteSwitches(f *file, i int, truth macro.Truth) {
	it := &f.Outline.Items[i]
	if w.batch != nil || !f.IsProjects() || truth == macro.True && f.Outline.Items[it.End].Kind == scan.Endif || strings.Contains(it.Text, "__has_") {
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
	items := f.Outline.Items
	start, end := i, int(it.End)
	if truth == macro.True {
		for start = end; items[end].Kind != scan.Endif; {
			end = int(items[end].End)
		}
	}
	hasGPUCode := slices.ContainsFunc(items[start:end], func(it scan.Item) bool { return w.isGPUCode(f, &it) })
	for _, name := range options {
		if !hasGPUCode && !gpuName.MatchString(name) {
			continue
		}
		found := report.Switch{Macro: name, File: f.Path, Line: int(it.Line)}
		if hasGPUCode && !w.dialect.hip {
			w.HostSwitches = append(w.HostSwitches, HostSwitch{found, f.File})
		}
		if !w.switches[name] {
			w.switches[name] = true
			w.Switches = append(w.Switches, found)
		}
	}
}

// HostSwitch is a macro without which a C or C++ file does not call the project's GPU code.
type HostSwitch struct {
	report.Switch
	In *tree.File
}

// isGPUCode tells whether an item is device code, or uses CUDA, or in a C or C++ file, uses what a CUDA source defines.
func (w *walk) isGPUCode(f *file, it *scan.Item) bool {
	switch it.Kind {
	case scan.Launch:
		return true
	case scan.Include:
		return w.includesCUDA(f, it)
	case scan.Definition:
		return it.Flags&(scan.Kernel|scan.Device) != 0
	}
	return !w.dialect.hip && slices.ContainsFunc(it.Uses, func(id scan.ID) bool { return w.definedByCUDA()[id] })
}

// includesCUDA tells whether an #include is of a header of NVIDIA's, or of one that goes with a CUDA source.
func (p *preprocessor) includesCUDA(f *file, it *scan.Item) bool {
	found := p.find(f, it.Name, it.Flags&scan.Angled != 0)
	if found.File == nil {
		return found.Traits&(search.CUDA|search.Unportable) != 0
	}
	return found.File.Class.HasDeviceCode() || p.tree.File(strings.TrimSuffix(found.File.Path, path.Ext(found.File.Path))+".cu") != nil
}

func (p *preprocessor) usesCUDA(f *file) bool {
	return f.Class == filetype.HIP || slices.ContainsFunc(f.Outline.Items, func(it scan.Item) bool { return it.Kind == scan.Include && p.includesCUDA(f, &it) })
}

// definedByCUDA returns the functions and variables that sources which use CUDA define and no other source does.
func (p *preprocessor) definedByCUDA() map[scan.ID]bool {
	if p.cudaNames != nil {
		return p.cudaNames
	}
	p.cudaNames = map[scan.ID]bool{}
	for _, isCUDA := range [...]bool{true, false} {
		for _, f := range p.files {
			if f == nil || !f.IsSource() || p.usesCUDA(f) != isCUDA {
				continue
			}
			for i := range f.items {
				// A fallback beside the call is local.
				if it := &f.Outline.Items[i]; it.Kind == scan.Definition && it.Flags&(scan.Local|scan.Weak) == 0 && it.Name != "main" {
					p.cudaNames[scan.Hash(it.Name)] = isCUDA
				}
			}
		}
	}
	return p.cudaNames
}
