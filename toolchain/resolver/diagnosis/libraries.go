package diagnosis

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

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
		if lacks := loaderComplaints(component.Library); len(lacks) > 0 {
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

// complaint matches ldd's words for an absent library, and for an absent version of one.
var complaint = regexp.MustCompile("(?m)^\\s*(\\S+) => not found|version `([^']+)' not found")

// loaderComplaints returns the libraries and symbol versions that a library needs and the host lacks.
func loaderComplaints(library string) []string {
	if runtime.GOOS != "linux" {
		return nil
	}
	command := exec.Command("ldd", library)
	// A program's runfiles hold the library together with its neighbours.
	command.Env = append(os.Environ(), "LC_ALL=C", "LD_LIBRARY_PATH="+filepath.Dir(library))
	// ldd's status says nothing that its output does not, and without ldd there is nothing to report.
	output, _ := command.CombinedOutput()
	var lacks []string
	for _, match := range complaint.FindAllStringSubmatch(string(output), -1) {
		lacks = append(lacks, cmp.Or(match[1], match[2]))
	}
	return lacks
}

// examineKernels looks in the folders of kernels that a library reads at run time, whose entries are named
// for their architectures.
func (r *Report) examineKernels(found *sdk.SDK, component sdk.Component, archs []string) {
	for _, data := range component.Entry.Data {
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
