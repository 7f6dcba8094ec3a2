//go:build unix

package gpus

import (
	"io/fs"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
)

// No made-up file can refuse a test that runs as root.
func TestARefusedDriver(t *testing.T) {
	fault := explainDriver(&fs.PathError{Op: "open", Path: "/dev/kfd", Err: syscall.EACCES}, true)
	assert.Contains(t, fault.What, "/dev/kfd: permission denied")
	assert.Contains(t, fault.Fix, "usermod -aG render")
}
