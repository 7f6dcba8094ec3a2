// Package gpus lists the host's GPUs as the HIP or CUDA runtime will see them, without loading that runtime.
package gpus

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// SystemVariable names a folder that stands for the file system's root, so that a machine can be made up.
const SystemVariable = "RULES_HIP_SYSTEM_ROOT"

// GPU is one device.
type GPU struct {
	// Index counts the devices that the driver offers this process, before any visibility variable.
	Index int    `json:"index"`
	Arch  string `json:"arch"`
	// UUID is as the visibility variables take it, or "" if the device has none.
	UUID string `json:"uuid,omitempty"`
	// Node is the device's file in /dev, or "" on a system that has none.
	Node string `json:"-"`
}

func (g GPU) String() string { return fmt.Sprintf("GPU %d (%s)", g.Index, g.Arch) }

// Describe names the devices in a sentence.
func Describe(devices []GPU) string {
	if len(devices) == 0 {
		return "no usable GPU"
	}
	names := make([]string, len(devices))
	for i, device := range devices {
		names[i] = device.String()
	}
	return strings.Join(names, ", ")
}

// Archs returns the devices' architectures, sorted and without repeats.
func Archs(devices []GPU) []string {
	var archs []string
	for _, device := range devices {
		archs = append(archs, device.Arch)
	}
	slices.Sort(archs)
	return slices.Compact(archs)
}

// Host is a machine, as one environment shows it.
type Host struct {
	LookupEnv func(string) (string, bool)
}

// Getenv returns a variable's value, or "".
func (h Host) Getenv(name string) string {
	value, _ := h.LookupEnv(name)
	return value
}

// path places a slash-separated path of the system's on this host.
func (h Host) path(name string) string {
	return filepath.Join(cmp.Or(h.Getenv(SystemVariable), "/"), name)
}

// Fault is why the driver cannot be used, and what to do about it.
type Fault struct{ What, Fix string }

// All lists the devices, hidden ones too, each under the architecture that the runtime will take it for.
func (h Host) All() ([]GPU, error) {
	devices, err := h.detect()
	if err != nil {
		return nil, err
	}
	if override := h.Getenv(OverrideVariable); override != "" && len(devices) > 0 {
		var major, minor, step int
		if _, err := fmt.Sscanf(override, "%d.%d.%d", &major, &minor, &step); err != nil {
			return nil, fmt.Errorf("%s is %q. Write three numbers, as in 11.0.0, or unset it", OverrideVariable, override)
		}
		for i := range devices {
			devices[i].Arch = archName(major, minor, step)
		}
	}
	return devices, nil
}

// OverrideVariable makes the runtime take every device for another architecture.
const OverrideVariable = "HSA_OVERRIDE_GFX_VERSION"

func archName(major, minor, step int) string { return fmt.Sprintf("gfx%d%x%x", major, minor, step) }
