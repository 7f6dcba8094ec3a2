package diagnosis

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/resolver/loader"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdk"
)

func (r *Report) examineLibraries(found *sdk.SDK, archs []string) {
	var unloadable, reasons []string
	for _, component := range found.Components {
		r.Libraries = append(r.Libraries, Library{
			Name:    component.Entry.Name,
			Path:    component.Library,
			Missing: cmp.Or(component.NoHeaders, component.NoLibrary),
		})
		if component.Library == "" {
			continue
		}
		r.examineKernels(found, component, archs)
		if lacks := loader.Lacks(component.Library); len(lacks) > 0 {
			unloadable, reasons = append(unloadable, component.Entry.Title), append(reasons, lacks...)
		}
	}
	if hip := found.Component("hip"); hip.Library == "" {
		r.fail(fmt.Sprintf("The SDK lacks the HIP runtime: %s. Only programs for the CPU device can be linked.", hip.NoLibrary),
			"Install the runtime and its development package.")
	}
	if len(unloadable) > 0 {
		slices.Sort(reasons)
		// Without a GPU nothing would run these programs here anyway.
		report := r.warn
		if len(archs) > 0 && unloadable[0] == found.Component("hip").Entry.Title {
			report = r.fail
		}
		report(fmt.Sprintf("Programs that use %s build, but cannot start on this machine, which lacks %s.",
			strings.Join(unloadable, ", "), strings.Join(slices.Compact(reasons), ", ")),
			"To run them on a GPU, install all of a ROCm that was made for this system. The CPU device needs none of these libraries.")
	}
}

// examineKernels looks in the folders of kernels that a library reads at run time, whose entries are named
// for their architectures. Only the first is needed: rocBLAS does without hipBLASLt's.
func (r *Report) examineKernels(found *sdk.SDK, component sdk.Component, archs []string) {
	for _, data := range component.Entry.Data[:min(1, len(component.Entry.Data))] {
		folder := filepath.Join(found.LoadFolder(component), data)
		for _, name := range archs {
			all, _ := fs.Glob(os.DirFS(folder), "*gfx*")
			if len(all) > 0 && !slices.ContainsFunc(all, func(file string) bool { return strings.Contains(file, name) }) {
				r.warn(fmt.Sprintf("%s has no kernels for %s in %s, so its calls fail on that GPU.", component.Entry.Title, name, folder),
					"Install a ROCm that was built for that GPU.")
			}
		}
	}
}
