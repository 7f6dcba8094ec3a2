package repository

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/resolver/sdk"
)

// libraryMirrors is keyed by the target's GOOS. Each mirrors a component's library into lib/, sets the
// attributes of rocm_component that name it, and returns the patterns of the other libraries that it loads.
var libraryMirrors = map[string]func(*planner, sdk.Component, *call) ([]string, error){
	"linux":   (*planner).addELFLibrary,
	"windows": (*planner).addPELibrary,
}

func (p *planner) addComponent(component sdk.Component) *call {
	name := component.Entry.Name
	var headers []string
	for _, header := range component.Headers {
		headers = append(headers, p.link("include/"+header, filepath.Join(p.sdk.Include, header)))
	}
	if name == "hip" {
		headers = append(headers, featuresHeader)
	}
	rule := newCall("rocm_component", name).
		set("component", quote(name)).
		set("hdrs", glob(headers, "include/*/nvidia_detail/**"))
	if component.Library == "" {
		return rule
	}
	// A library that cannot be read counts as absent, and so fails only the targets that use it.
	if libraries, err := libraryMirrors[p.sdk.TargetOS](p, component, rule); err == nil {
		rule.set("data", glob(slices.Concat(libraries, p.addData(component))))
	}
	return rule
}

// addData mirrors the kernels that a library reads from beside itself.
func (p *planner) addData(component sdk.Component) []string {
	var patterns []string
	for _, data := range component.Entry.Data {
		if folder := filepath.Join(p.sdk.LoadFolder(component), data); p.log.Exists(folder) {
			patterns = append(patterns, p.link(path.Join("lib", data), folder))
		}
	}
	// TheRock keeps the device code of every library but the runtime in one folder.
	const packs = ".kpack"
	if folder := filepath.Join(p.sdk.Root, packs); component.Entry.Name != "hip" && p.log.Exists(folder) {
		patterns = append(patterns, p.link(packs, folder))
	}
	return patterns
}
