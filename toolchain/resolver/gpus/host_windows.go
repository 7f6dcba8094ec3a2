package gpus

import (
	"cmp"
	"path/filepath"
)

// PinVariable is the visibility variable that indexes the driver's own list of devices. Windows has no ROCr.
const PinVariable = hipVariable

func (h Host) detect() ([]GPU, error) {
	return h.askTool(h.Getenv("ROCM_PATH"), h.Getenv("HIP_PATH"))
}

// CheckDriver says why this process cannot use the GPU driver, and what to do, or returns nil.
func (h Host) CheckDriver() *Fault {
	// AMD's display driver puts a HIP runtime of its own there.
	system := filepath.Join(cmp.Or(h.Getenv(SystemVariable), h.Getenv("SystemRoot"), `C:\Windows`), "System32")
	if runtimes, _ := filepath.Glob(filepath.Join(system, "amdhip64*.dll")); len(runtimes) > 0 {
		return nil
	}
	// An error here is reported by whoever lists the devices.
	if devices, err := h.detect(); err != nil || len(devices) > 0 {
		return nil
	}
	return &Fault{
		What: "The GPU driver cannot be used: " + system + " has no amdhip64 DLL.",
		Fix:  "If this machine has an AMD GPU, install AMD's display driver.",
	}
}
