//go:build unix

package gpus

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// PinVariable is the visibility variable that indexes the driver's own list of devices.
const PinVariable = rocrVariable

// isWSL tells whether GPUs are reached through Windows' driver.
func (h Host) isWSL() bool {
	_, err := os.Stat(h.path("dev/dxg"))
	return err == nil
}

func (h Host) detect() ([]GPU, error) {
	if h.isWSL() {
		return h.askTool(h.Getenv("ROCM_PATH"), h.path("opt/rocm"))
	}
	devices, err := readTopology(os.DirFS(h.path(".")))
	for i := range devices {
		devices[i].Node = h.path(devices[i].Node)
	}
	return devices, err
}

// CheckDriver says why this process cannot use the GPU driver, and what to do, or returns nil.
func (h Host) CheckDriver() *Fault {
	if h.isWSL() {
		return nil
	}
	device := h.path("dev/kfd")
	file, err := os.OpenFile(device, os.O_RDWR, 0)
	if err == nil {
		file.Close()
		return nil
	}
	_, topologyErr := os.Stat(h.path(topologyNodes))
	return explainDriver(err, topologyErr == nil)
}

func explainDriver(err error, loaded bool) *Fault {
	advice := "See what the amdgpu driver reports in dmesg"
	switch {
	case errors.Is(err, fs.ErrPermission):
		advice = "Join the group that owns it (sudo usermod -aG render,video $USER), log in again and run `bazel shutdown`"
	case errors.Is(err, fs.ErrNotExist) && loaded:
		advice = "The driver is loaded, so this is a container or sandbox without it: start it with --device=/dev/kfd --device=/dev/dri"
	case errors.Is(err, fs.ErrNotExist):
		advice = "If this machine has an AMD GPU, install and load the amdgpu driver"
	}
	return &Fault{What: fmt.Sprintf("The GPU driver cannot be used: %v.", err), Fix: advice + "."}
}
