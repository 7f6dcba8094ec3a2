package search

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
	"github.com/rules-hip/rules_hip/toolchain/catalog/libraries"
)

// headerTable has an entry for each header, and for each folder of headers, whose key ends in a slash.
type headerTable[T any] map[string]T

// find returns the entry of the header, or else of the deepest folder that holds it.
func (t headerTable[T]) find(header string) (entry T, found bool) {
	for key := header; key != "" && !found; key = key[:strings.LastIndexByte(key[:len(key)-1], '/')+1] {
		entry, found = t[key]
	}
	return entry, found
}

// toolkit is toolchain/catalog/libraries, by header. The runtime has no labels, since every target gets it.
type toolkit struct {
	cuda, rocm  headerTable[[]string]
	unsupported headerTable[libraries.Unsupported]
	// traits has what a header of CUDA's tells besides that it is one.
	traits map[string]Traits
}

// Repository returns the label of rules_hip's repository in the workspace.
func (e Environment) Repository() string { return "@" + cmp.Or(e.Module("rules_hip"), "rules_hip") }

func newToolkit(env Environment) toolkit {
	t := toolkit{headerTable[[]string]{}, headerTable[[]string]{}, headerTable[libraries.Unsupported]{}, map[string]Traits{}}
	labels := func(pkg, name, implicit string) []string {
		if name == implicit {
			return nil
		}
		return []string{env.Repository() + "//" + pkg + ":" + name}
	}
	table := libraries.Get()
	for _, library := range table.CUDA {
		for _, header := range library.Headers {
			t.cuda[header] = labels("cuda", library.Name, "runtime")
			if declaresMore(library) {
				t.traits[header] |= DeclaresMore
			}
			if library.Partial {
				t.traits[header] |= Partial
			}
		}
	}
	for _, component := range table.ROCm {
		for _, header := range component.Headers {
			if _, taken := t.rocm[header]; !taken {
				t.rocm[header] = labels("rocm", component.Name, "hip")
				t.rocm[header+"/"] = t.rocm[header]
			}
		}
	}
	for _, library := range table.Unsupported {
		for _, header := range library.Headers {
			t.unsupported[header] = library
		}
	}
	return t
}

// ToolkitLabel returns the target that a rule of another language needs for a header of CUDA or ROCm, or "".
func (f *Finder) ToolkitLabel(header string) string {
	if labels, found := f.toolkit.cudaLabels(header); found {
		return append(labels, f.env.Repository()+"//cuda:runtime")[0]
	}
	if labels, found := f.toolkit.rocm.find(header); found {
		return append(labels, f.env.Repository()+"//rocm:hip")[0]
	}
	return ""
}

// cudaLabels finds a header of CUDA's. Many projects have a folder named cuda, as libcu++ has, but only
// libcu++'s headers go without an extension.
func (t toolkit) cudaLabels(header string) (labels []string, found bool) {
	if strings.HasPrefix(header, "cuda/") && path.Ext(header) != "" {
		return nil, false
	}
	return t.cuda.find(header)
}

func (f *Finder) findCUDA(q query) *Result {
	if _, excepted := f.toolkit.unsupported[q.header]; excepted || f.toolkit.traits[q.header]&Partial != 0 {
		return nil
	}
	return f.toolkit.cudaResult(q)
}

func (t toolkit) cudaResult(q query) *Result {
	if labels, found := t.cudaLabels(q.header); found && q.from.Settings.Compile.Compat != settings.CompatOff {
		return &Result{Deps: labels, Traits: CUDA | t.traits[q.header]}
	}
	return nil
}

// findOtherToolkit finds the toolkit headers that yield to the workspace's: many projects have a folder named
// cuda or hip.
func (f *Finder) findOtherToolkit(q query) *Result {
	if library, found := f.toolkit.unsupported.find(q.header); found {
		return &Result{Problem: fmt.Sprintf("%s is part of %s, which cannot be ported. %s", q.header, library.Title, library.Advice), Traits: Unportable}
	}
	if labels, found := f.toolkit.rocm.find(q.header); found {
		return &Result{Deps: labels, Traits: ROCm}
	}
	if result := f.toolkit.cudaResult(q); result != nil {
		return result
	}
	if _, found := f.toolkit.cudaLabels(q.header); found {
		return &Result{Problem: q.header + ` is CUDA's, and "# gazelle:hip_compat off" leaves CUDA's headers out`}
	}
	return nil
}
