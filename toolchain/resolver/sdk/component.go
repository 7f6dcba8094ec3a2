package sdk

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/catalog/libraries"
	"github.com/rules-hip/rules_hip/toolchain/resolver/watch"
)

// Component is what an SDK has of one entry of the library table. Headers may be there without the
// library, which is enough for the CPU device.
type Component struct {
	Entry libraries.Component
	// Headers are those of the entry's that exist. NoHeaders says why there are none.
	Headers   []string
	NoHeaders string
	// Library is the file to link with. NoLibrary says why there is none, if the entry names one.
	Library   string
	NoLibrary string
}

// Component returns the component with that name in the library table.
func (s *SDK) Component(name string) Component {
	return s.Components[slices.IndexFunc(s.Components, func(c Component) bool { return c.Entry.Name == name })]
}

// LoadFolder returns the folder from which a component's library is loaded at run time.
func (s *SDK) LoadFolder(component Component) string {
	if dir := layouts[s.TargetOS].loadDir; dir != "" {
		return filepath.Join(s.Root, dir)
	}
	return filepath.Dir(component.Library)
}

func (s *SDK) findComponents(target layout, log *watch.Log) []Component {
	var components []Component
	for _, entry := range libraries.Get().ROCm {
		component := Component{Entry: entry}
		if entry.LinuxOnly && s.TargetOS != "linux" {
			component.NoHeaders = fmt.Sprintf("%s exists only for Linux", entry.Title)
			component.NoLibrary = component.NoHeaders
		} else {
			component.Headers, component.NoHeaders = s.findHeaders(entry, log)
			component.Library, component.NoLibrary = s.findLibrary(entry, target, log)
		}
		components = append(components, component)
	}
	return components
}

func (s *SDK) findHeaders(entry libraries.Component, log *watch.Log) (headers []string, missing string) {
	for i, header := range entry.Headers {
		if log.Exists(filepath.Join(s.Include, header)) {
			headers = append(headers, header)
		} else if i == 0 {
			return nil, "it has no include/" + header
		}
	}
	return headers, ""
}

func (s *SDK) findLibrary(entry libraries.Component, target layout, log *watch.Log) (library, missing string) {
	if entry.Library == "" {
		return "", ""
	}
	var names []string
	for _, format := range target.libraryFiles {
		name := fmt.Sprintf(format, entry.Library)
		if found := matches(s.Root, target.libraryDirs, name, log); len(found) > 0 {
			return found[0], ""
		}
		names = append(names, name)
	}
	return "", fmt.Sprintf("it has no %s in any of %s", strings.Join(names, " or "), strings.Join(target.libraryDirs, ", "))
}
