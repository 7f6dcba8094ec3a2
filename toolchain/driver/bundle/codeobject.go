// Package bundle writes and reads the GPU code that is bundled into a program, a shared library or an object file.
package bundle

import (
	"bytes"
	"debug/elf"
	"debug/pe"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/catalog/arch"
)

// Entry is one code object.
type Entry struct {
	// Bundle counts the file's bundles from 0. There is one for each source file, or each device link.
	Bundle int
	// Label is what the bundle says that the entry is, such as "hipv4-amdgcn-amd-amdhsa--gfx90a:xnack+".
	Label string
	// Flags is the code's own e_flags.
	Flags uint32
	Code  []byte
}

// ReadFile returns the code objects of an ELF, PE or COFF file, or of a bare bundle, in order. A
// bare code object is its own one entry, with no label.
func ReadFile(path string) ([]Entry, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	entries, err := Read(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return entries, nil
}

// Read is ReadFile for a file's contents. A file with no GPU code has no entries.
func Read(data []byte) ([]Entry, error) {
	if flags, err := flagsOf(data); err == nil {
		return []Entry{{Flags: flags, Code: data}}, nil
	}
	bundles, err := bundlesOf(data)
	if err != nil {
		return nil, err
	}
	return readBundles(bundles)
}

func bundlesOf(data []byte) ([]byte, error) {
	switch {
	case bytes.HasPrefix(data, []byte(bundleMagic)), bytes.HasPrefix(data, []byte(compressedMagic)):
		return data, nil
	case bytes.HasPrefix(data, []byte(elf.ELFMAG)):
		file, err := elf.NewFile(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		if section := file.Section(".hip_fatbin"); section != nil {
			return section.Data()
		}
		return nil, nil
	}
	file, err := pe.NewFile(bytes.NewReader(data))
	if err != nil {
		return nil, errors.New("not an ELF, PE or COFF file, nor an offload bundle")
	}
	for _, section := range file.Sections {
		// A linked image keeps only eight bytes of a section's name.
		if strings.HasPrefix(section.Name, ".hip_fat") {
			return section.Data()
		}
	}
	return nil, nil
}

// Arch names the processor that the code was really built for, whatever its label says.
func (e Entry) Arch() string {
	if found, ok := arch.FromELF(e.Flags); ok {
		return found.Name
	}
	return fmt.Sprintf("unknown-%#x", uint8(e.Flags))
}

// TargetID is Arch with the features that the code's flags set, in canonical form.
func (e Entry) TargetID() string {
	const sramECCShift, xnackShift = 10, 8
	setting := func(name string, shift int) string {
		// The two bits mean: unsupported, any, off, on.
		return [...]string{"", "", ":" + name + "-", ":" + name + "+"}[e.Flags>>shift&3]
	}
	return e.Arch() + setting("sramecc", sramECCShift) + setting("xnack", xnackShift)
}

// LabelledTargetID is the target ID in the label, by which the HIP runtime picks the entry.
func (e Entry) LabelledTargetID() string {
	_, id, _ := strings.Cut(e.Label, "-gfx")
	return "gfx" + id
}

// Kernels returns the mangled names of the code's kernels, sorted.
func (e Entry) Kernels() ([]string, error) {
	file, err := elf.NewFile(bytes.NewReader(e.Code))
	if err != nil {
		return nil, err
	}
	symbols, err := file.DynamicSymbols()
	var kernels []string
	for _, symbol := range symbols {
		if name, isDescriptor := strings.CutSuffix(symbol.Name, ".kd"); isDescriptor {
			kernels = append(kernels, name)
		}
	}
	slices.Sort(kernels)
	return kernels, err
}

// TargetIDs returns the distinct target IDs of the entries' code, sorted.
func TargetIDs(entries []Entry) []string {
	var ids []string
	for _, entry := range entries {
		ids = append(ids, entry.TargetID())
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// flagsOf reads the header by hand, since debug/elf drops e_flags.
func flagsOf(code []byte) (uint32, error) {
	var header elf.Header64
	if _, err := binary.Decode(code, binary.LittleEndian, &header); err != nil ||
		!bytes.HasPrefix(code, []byte(elf.ELFMAG)) || elf.Machine(header.Machine) != elf.EM_AMDGPU {
		return 0, errors.New("it is not an AMDGPU ELF file")
	}
	return header.Flags, nil
}
