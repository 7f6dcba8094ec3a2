package repository

import (
	"path"
	"path/filepath"
	"regexp"

	"github.com/rules-hip/rules_hip/toolchain/resolver/loader"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdk"
)

// opened lists, by component, the libraries that are loaded with dlopen and so are in no ELF header.
var opened = map[string][]string{
	"hip":       {"amd_comgr", "amd_comgr_loader", "hsa-amd-aqlprofile64", "rocdxg"},
	"hipblas":   {"rocsolver"},
	"hipfft":    {"hiprtc-builtins"},
	"hipsolver": {"rocsparse"},
}

// soname matches the one of a library's several file names that has just its major version.
var soname = regexp.MustCompile(`\.so\.\d+$`)

func (p *planner) addELFLibrary(component sdk.Component, rule *call) ([]string, error) {
	name, err := loader.Soname(component.Library)
	if err != nil {
		return nil, err
	}
	folder := filepath.Dir(component.Library)
	var libraries []string
	for _, library := range opened[component.Entry.Name] {
		for _, file := range p.log.Glob(folder, "lib"+library+".so.*") {
			if soname.MatchString(file) {
				libraries = append(libraries, file)
			}
		}
	}
	needed, err := loader.Closure(append([]string{component.Library}, libraries...), p.log)
	if err != nil {
		return nil, err
	}

	rule.set("shared_library", quote(p.link("lib/"+name, component.Library)))
	var patterns []string
	for _, library := range append(libraries, needed...) {
		// Run paths such as $ORIGIN/rocm_sysdeps/lib must still lead to the library.
		relative, err := filepath.Rel(folder, library)
		if err != nil || !filepath.IsLocal(relative) {
			relative = filepath.Base(library)
		}
		patterns = append(patterns, p.link(path.Join("lib", filepath.ToSlash(relative)), library))
	}
	return patterns, nil
}
