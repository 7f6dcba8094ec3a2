package bundle

import (
	"crypto/md5"
	"encoding/binary"
	"strconv"
)

// A Unit is the name of one source as one target compiles it. It holds no absolute path.
//
// A host pass does not wait for the device passes: its object refers to their code by symbols that clang derives
// from the unit's ID, and that the bundle defines.
type Unit string

// ID returns the value for clang's -cuid.
func (u Unit) ID() string { return hash(string(u)) }

// CodeSymbol returns the name by which the host object knows its device code.
func (u Unit) CodeSymbol() string { return "__hip_fatbin_" + hash(u.ID()) }

// HandleSymbol returns the name of a zeroed pointer in which the host object keeps the runtime's handle.
// All units of one device link share one pointer.
func (u Unit) HandleSymbol() string { return "__hip_gpubin_handle_" + hash(u.ID()) }

// hash is LLVM's MD5Hash, in hexadecimal.
func hash(text string) string {
	digest := md5.Sum([]byte(text))
	return strconv.FormatUint(binary.LittleEndian.Uint64(digest[:]), 16)
}
