package search

import (
	"path"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/catalog/flags"
)

// Installed is what a hip_installed_library names.
type Installed struct {
	// Headers are entries: the first parts of the names that #include gives.
	Headers, Libraries []string
}

// HasEntry tells whether the machine has the headers of an entry.
func (f *Finder) HasEntry(entry string) bool { return f.env.Machine().Headers[entry].Dirs != nil }

// HasLibrary tells whether the machine has a library.
func (f *Finder) HasLibrary(name string) bool { return f.env.Machine().Libraries[name].Path != "" }

// findOnMachine returns nil for a header that is not installed. It may be of a well-known library.
func (f *Finder) findOnMachine(header string, known library, entries []string) *Result {
	machine := f.env.Machine()
	entry, found := machine.Find(header, entries...)
	if !found {
		return nil
	}
	result := &Result{Traits: ThirdParty, Installed: Installed{Headers: []string{entry}}}
	if known.includes != "" {
		inner, _ := librariesByHeader.find(known.includes)
		if f.findOnMachine(known.includes, inner, entries) == nil {
			return &Result{Missing: true, Problem: header + " needs " + known.includes + ", which was not found; install the headers of " + inner.title}
		}
		result.Installed.Headers = append(result.Installed.Headers, known.includes)
	}
	libraries := strings.Fields(known.libraries)
	if folder := machine.Headers[entry]; libraries == nil || !folder.Default {
		libraries = append(libraries, folder.Libraries...)
	}
	// Failing those, a library is often named after its header or that one's folder, as is each of Boost's.
	if parts := strings.Split(strings.TrimSuffix(header, path.Ext(header)), "/"); len(libraries) == 0 {
		libraries = []string{strings.Join(parts[:min(len(parts), 2)], "_"), parts[0]}
	}
	for _, name := range libraries {
		if linkopt, isInstalled := flags.Library(name); linkopt != "" {
			result.Linkopts = append(result.Linkopts, linkopt)
		} else if isInstalled && f.HasLibrary(name) && !slices.Contains(result.Installed.Libraries, name) {
			result.Installed.Libraries = append(result.Installed.Libraries, name)
			if known.sharedMacro != "" && path.Ext(machine.Libraries[name].Path) != ".a" {
				// With no value, as sources that define it have it.
				result.Copts = []string{"-D" + known.sharedMacro + "="}
			}
		}
	}
	result.Unexplained = known.title == "" && result.Installed.Libraries == nil
	return result
}
