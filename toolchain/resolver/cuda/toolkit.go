// Package cuda finds NVIDIA's toolkit. It asks nvcc for the layout, which differs among NVIDIA's installers,
// conda-forge's packages and Debian's.
package cuda

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/resolver/watch"
)

// Toolkit has absolute paths.
type Toolkit struct {
	// Root is the folder above nvcc's own.
	Root    string `json:"root"`
	Version string `json:"version"`
	// Tools are nvcc and what it needs, by name.
	Tools map[string]string `json:"tools"`
	// Include is "" if the headers are among the system's.
	Include   string `json:"include"`
	Libdevice string `json:"libdevice"`
	// Libraries are by the name that -l takes.
	Libraries map[string]string `json:"libraries"`
	// NCCLHeader is set if NCCL, which is a package of its own, lies in the toolkit's prefix.
	NCCLHeader string `json:"nccl_header,omitempty"`
}

// crt is a folder, with the stub of a device link.
var tools = []string{"cicc", "crt", "cudafe++", "fatbinary", "nvcc", "nvlink", "ptxas"}

var (
	setting     = regexp.MustCompile(`(?m)^#\$ (\w+)=(.*)$`)
	folderFlag  = regexp.MustCompile(`"-[IL]([^"]+)"|-[IL](\S+)`)
	version     = regexp.MustCompile(`-D__CUDACC_VER_MAJOR__=(\d+) -D__CUDACC_VER_MINOR__=(\d+)`)
	libraryFile = regexp.MustCompile(`^lib((?:cu(?:da|dart|blas|blasLt|fft|rand|solver|sparse)|nv[A-Za-z]+|nvidia-ml|nccl))\.so$|^lib(cudadevrt)\.a$`)
)

// Open describes the toolkit that an nvcc belongs to.
func Open(nvcc string, log *watch.Log) (*Toolkit, error) {
	nvcc, err := log.Resolve(nvcc)
	if err != nil {
		return nil, err
	}
	output, err := exec.Command(nvcc, "--dryrun", "-E", "-x", "cu", "probe.cu").CombinedOutput()
	release := version.FindStringSubmatch(string(output))
	if err != nil || release == nil {
		return nil, fmt.Errorf("%s does not work: %s", nvcc, strings.TrimSpace(string(output)))
	}
	settings := map[string]string{}
	for _, match := range setting.FindAllStringSubmatch(string(output), -1) {
		settings[match[1]] = strings.TrimSpace(match[2])
	}
	t := &Toolkit{
		Root: filepath.Dir(settings["_HERE_"]), Version: release[1] + "." + release[2],
		Libdevice: filepath.Clean(settings["NVVMIR_LIBRARY_DIR"]), Tools: map[string]string{}, Libraries: map[string]string{},
	}
	path := append([]string{settings["_HERE_"], settings["CICC_PATH"]}, filepath.SplitList(settings["PATH"])...)
	for _, tool := range tools {
		at := slices.IndexFunc(path, func(folder string) bool { return filepath.IsAbs(folder) && log.Exists(filepath.Join(folder, tool)) })
		if at < 0 {
			return nil, fmt.Errorf("the toolkit of %s lacks %s. Install it whole", nvcc, tool)
		}
		t.Tools[tool] = filepath.Join(path[at], tool)
	}
	if includes := folders(settings["INCLUDES"]); len(includes) > 0 {
		t.Include = includes[0]
	}
	t.findLibraries(folders(settings["LIBRARIES"]), log)
	if t.Libraries["cudart"] == "" {
		return nil, fmt.Errorf("the toolkit of %s lacks libcudart.so. Install the CUDA runtime's development files", nvcc)
	}
	return t, nil
}

func folders(flags string) []string {
	var all []string
	for _, match := range folderFlag.FindAllStringSubmatch(flags, -1) {
		all = append(all, filepath.Clean(match[1]+match[2]))
	}
	return all
}

func (t *Toolkit) findLibraries(folders []string, log *watch.Log) {
	if header := filepath.Join(t.Root, "include", "nccl.h"); log.Exists(header) {
		t.NCCLHeader = header
	}
	// Where the distributions and conda-forge put NCCL.
	folders = append(folders, filepath.Join(t.Root, "lib"), "/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu", "/usr/lib64")
	for _, folder := range folders {
		for _, path := range log.Glob(folder, "lib[cn]*") {
			match := libraryFile.FindStringSubmatch(filepath.Base(path))
			if match == nil {
				continue
			}
			// A stub serves only for the driver's libraries, which the machine that runs the program brings.
			name := match[1] + match[2]
			if t.Libraries[name] == "" && (filepath.Base(folder) == "stubs") == IsDrivers(name) {
				t.Libraries[name] = path
			}
		}
	}
}

// IsDrivers tells whether a library comes with the driver, so that it is linked with and never shipped.
func IsDrivers(name string) bool { return name == "cuda" || name == "nvidia-ml" }
