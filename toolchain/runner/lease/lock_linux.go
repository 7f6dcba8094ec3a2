package lease

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/rules-hip/rules_hip/toolchain/resolver/gpus"
)

// sharedFolder holds the locks under WSL, which has no file for each device. Bazel's sandbox shares it, unlike /tmp.
const sharedFolder = "/dev/shm"

// devicePath is the device's own file, which every user, workspace and sandbox shares. Its folder in sysfs
// would not do: a sandbox without a network mounts a sysfs of its own.
func devicePath(device gpus.GPU) string {
	if device.Node == "" {
		return filepath.Join(sharedFolder, fmt.Sprintf("rules_hip-gpu-%d.lock", device.Index))
	}
	return device.Node
}

// turnPath is the same for all of a machine's devices.
func turnPath(device gpus.GPU) string {
	if device.Node == "" {
		return filepath.Join(sharedFolder, "rules_hip-gpus.lock")
	}
	return filepath.Dir(device.Node)
}

// tryLock returns nil if another holds the lock.
func tryLock(path string) (*os.File, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) && filepath.Dir(path) == sharedFolder {
		file, err = os.OpenFile(path, os.O_RDONLY|os.O_CREATE, 0o444)
	}
	if err != nil {
		return nil, err
	}
	if err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err == nil {
		return file, nil
	}
	file.Close()
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return nil, nil
	}
	return nil, err
}

// unlock does not just close the file, since a process that the test left behind may have inherited it.
func unlock(file *os.File) {
	_ = syscall.Flock(int(file.Fd()), syscall.LOCK_UN)
	file.Close()
}
