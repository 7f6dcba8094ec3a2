package lease

import (
	"errors"
	"fmt"
	"os"
	"syscall"
	"unsafe"

	"github.com/rules-hip/rules_hip/toolchain/resolver/gpus"
)

// A lock is a named pipe that allows one instance. Unlike any folder, the names of pipes are the same for
// every user and session, and anyone may make one.
const pipePrefix = `\\.\pipe\rules_hip-`

var createNamedPipe = syscall.NewLazyDLL("kernel32.dll").NewProc("CreateNamedPipeW")

func devicePath(device gpus.GPU) string { return fmt.Sprintf("%sgpu-%d", pipePrefix, device.Index) }

func turnPath(gpus.GPU) string { return pipePrefix + "gpus" }

// tryLock returns nil if another holds the lock.
func tryLock(path string) (*os.File, error) {
	const (
		inbound, firstInstance = 0x1, 0x80000
		rejectRemoteClients    = 0x8
		errorPipeBusy          = syscall.Errno(231)
	)
	name, err := syscall.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	handle, _, err := createNamedPipe.Call(uintptr(unsafe.Pointer(name)), inbound|firstInstance, rejectRemoteClients, 1, 0, 0, 0, 0)
	switch {
	case syscall.Handle(handle) != syscall.InvalidHandle:
		return os.NewFile(handle, path), nil
	case errors.Is(err, errorPipeBusy), errors.Is(err, syscall.ERROR_ACCESS_DENIED):
		return nil, nil
	}
	return nil, err
}

func unlock(file *os.File) { file.Close() }
