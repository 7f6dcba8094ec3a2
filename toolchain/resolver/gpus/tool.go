package gpus

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// askTool lists the devices with LLVM's own program, for systems whose driver has no topology to read.
// The program is looked for in the SDKs at roots, and then on PATH.
func (h Host) askTool(roots ...string) ([]GPU, error) {
	var folders []string
	for _, root := range roots {
		if root != "" {
			folders = append(folders, filepath.Join(root, "lib", "llvm", "bin"), filepath.Join(root, "llvm", "bin"), filepath.Join(root, "bin"))
		}
	}
	for _, folder := range append(folders, filepath.SplitList(h.Getenv("PATH"))...) {
		for _, name := range []string{"amdgpu-arch", "offload-arch"} {
			if tool, err := exec.LookPath(filepath.Join(folder, name)); err == nil && filepath.IsAbs(tool) {
				return runTool(tool)
			}
		}
	}
	return nil, nil
}

func runTool(tool string) ([]GPU, error) {
	command := exec.Command(tool)
	command.Env = unhide(os.Environ())
	output, err := command.Output()
	// The program fails when there is no device.
	if exit := new(exec.ExitError); err != nil && !errors.As(err, &exit) {
		return nil, err
	}
	var devices []GPU
	for _, word := range strings.Fields(string(output)) {
		// offload-arch lists other makers' devices too.
		if processor, _, _ := strings.Cut(word, ":"); strings.HasPrefix(processor, "gfx") {
			devices = append(devices, GPU{Index: len(devices), Arch: processor})
		}
	}
	return devices, nil
}
