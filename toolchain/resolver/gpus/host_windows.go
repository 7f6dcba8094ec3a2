package gpus

import (
	"cmp"
	"errors"
	"path/filepath"
)

// PinVariable is the visibility variable that indexes the driver's own list of devices. Windows has no ROCr.
const PinVariable = hipVariable

func (h Host) detect() ([]GPU, error) {
	return h.askTool(h.Getenv("ROCM_PATH"), h.Getenv("HIP_PATH"))
}

// CheckDriver says why this process cannot use the GPU driver, and what to do, or returns nil.
func (h Host) CheckDriver() error {
	// AMD's display driver puts a HIP runtime of its own there.
	system := filepath.Join(cmp.Or(h.Getenv(SystemVariable), h.Getenv("SystemRoot"), `C:\Windows`), "System32")
	if runtimes, _ := filepath.Glob(filepath.Join(system, "amdhip64*.dll")); len(runtimes) > 0 {
		return nil
	}
	if devices, err := h.detect(); err != nil || len(devices) > 0 {
		return err
	}
	return errors.New("cannot use the GPU driver: " + system + " has no amdhip64 DLL. This machine has no AMD GPU, or AMD's display driver is not installed")
}
