package repository

import (
	"path/filepath"

	"github.com/rules-hip/rules_hip/toolchain/resolver/loader"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdk"
)

// openedDLLs lists, by component, the DLLs that are loaded with LoadLibrary and so are in no import table.
var openedDLLs = map[string][]string{
	"hip":       {"amd_comgr*.dll"},
	"hipblas":   {"rocsolver.dll"},
	"hipfft":    {"hiprtc-builtins*.dll"},
	"hipsolver": {"rocsparse.dll"},
}

func (p *planner) addPELibrary(component sdk.Component, rule *call) ([]string, error) {
	folder, err := loader.ReadDLLFolder(p.sdk.LoadFolder(component), p.log)
	if err != nil {
		return nil, err
	}
	own, err := folder.ImportedBy(component.Library)
	if err != nil {
		return nil, err
	}
	dlls := []string{own}
	for _, pattern := range openedDLLs[component.Entry.Name] {
		dlls = append(dlls, folder.Match(pattern)...)
	}
	if dlls, err = folder.Closure(dlls); err != nil {
		return nil, err
	}

	mirror := func(file string) string { return p.link("lib/"+filepath.Base(file), file) }
	rule.set("import_library", quote(mirror(component.Library)))
	rule.set("shared_library", quote(mirror(own)))
	var patterns []string
	for _, dll := range dlls[1:] {
		patterns = append(patterns, mirror(dll))
	}
	return patterns, nil
}
