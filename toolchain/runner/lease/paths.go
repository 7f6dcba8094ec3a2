package lease

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/rules-hip/rules_hip/toolchain/resolver/gpus"
)

// sharedFolder holds the locks under Windows and WSL, which have no file for each device. Every user may make a file
// there, and Bazel's sandbox shares it, unlike /tmp.
func sharedFolder() string {
	if runtime.GOOS == "windows" {
		return cmp.Or(os.Getenv("ProgramData"), `C:\ProgramData`)
	}
	return "/dev/shm"
}

// devicePath is the device's own file, which every user, workspace and sandbox shares. Its folder in sysfs
// would not do: a sandbox without a network mounts a sysfs of its own.
func devicePath(device gpus.GPU) string {
	if device.Node == "" {
		return filepath.Join(sharedFolder(), fmt.Sprintf("rules_hip-gpu-%d.lock", device.Index))
	}
	return device.Node
}

// turnPath is the same for all of a machine's devices.
func turnPath(device gpus.GPU) string {
	if device.Node == "" {
		return filepath.Join(sharedFolder(), "rules_hip-gpus.lock")
	}
	return filepath.Dir(device.Node)
}
