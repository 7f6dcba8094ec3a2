package bundle

import (
	"debug/elf"
	"debug/pe"
	"encoding/binary"
	"strconv"
)

// A host object has two sections, and defines each unit's two symbols at their starts.
const (
	codeSection   = ".hip_fatbin"
	handleSection = ".hip_gpubin_handle"
	handleSize    = 8
)

// A stringTable holds names, each with a closing NUL.
type stringTable []byte

func (t *stringTable) add(name string) uint32 {
	at := len(*t)
	*t = append(append(*t, name...), 0)
	return uint32(at)
}

// ELFObject returns a position-independent object that holds a bundle for the units. Its symbols stay inside the
// program or shared library that it is linked into.
func ELFObject(machine elf.Machine, bundle []byte, units []Unit) []byte {
	const codeIndex, handleIndex, namesIndex = 1, 2, 3
	names := stringTable{0}
	symbols := []elf.Sym64{{}}
	for _, unit := range units {
		symbol := elf.Sym64{Info: elf.ST_INFO(elf.STB_GLOBAL, elf.STT_NOTYPE), Other: uint8(elf.STV_HIDDEN)}
		code, handle := symbol, symbol
		code.Name, code.Shndx = names.add(unit.CodeSymbol()), codeIndex
		handle.Name, handle.Shndx = names.add(unit.HandleSymbol()), handleIndex
		symbols = append(symbols, code, handle)
	}
	sections := []elf.Section64{
		{},
		{Name: names.add(codeSection), Type: uint32(elf.SHT_PROGBITS), Flags: uint64(elf.SHF_ALLOC), Addralign: codeAlignment},
		{Name: names.add(handleSection), Type: uint32(elf.SHT_NOBITS), Flags: uint64(elf.SHF_ALLOC | elf.SHF_WRITE), Addralign: handleSize, Size: handleSize},
		{Name: names.add(".strtab"), Type: uint32(elf.SHT_STRTAB), Addralign: 1},
		{Name: names.add(".symtab"), Type: uint32(elf.SHT_SYMTAB), Addralign: 8, Link: namesIndex, Info: 1, Entsize: elf.Sym64Size},
		// Without it, the linker would make the stack executable.
		{Name: names.add(".note.GNU-stack"), Type: uint32(elf.SHT_PROGBITS), Addralign: 1},
	}
	header := elf.Header64{
		Ident: [elf.EI_NIDENT]byte{0x7f, 'E', 'L', 'F', byte(elf.ELFCLASS64), byte(elf.ELFDATA2LSB), byte(elf.EV_CURRENT)},
		Type:  uint16(elf.ET_REL), Machine: uint16(machine), Version: uint32(elf.EV_CURRENT),
		Ehsize: uint16(binary.Size(elf.Header64{})), Shentsize: uint16(binary.Size(elf.Section64{})),
		Shnum: uint16(len(sections)), Shstrndx: namesIndex,
	}
	file := make([]byte, header.Ehsize)
	for i, contents := range [][]byte{bundle, nil, names, appendFields(nil, symbols), nil} {
		section := &sections[i+1]
		file = pad(file, int(section.Addralign))
		section.Off, section.Size = uint64(len(file)), section.Size+uint64(len(contents))
		file = append(file, contents...)
	}
	file = pad(file, 8)
	header.Shoff = uint64(len(file))
	copy(file, appendFields(nil, header))
	return appendFields(file, sections)
}

// COFFObject is ELFObject for Windows on x86-64, where a DLL exports only what it is told to.
func COFFObject(bundle []byte, units []Unit) []byte {
	const align8, align4096, external = 0x00400000, 0x00d00000, 2
	// The table starts with its own size.
	names := stringTable{0, 0, 0, 0}
	longName := func(name string) (field [8]uint8) {
		copy(field[:], "/"+strconv.Itoa(int(names.add(name))))
		return field
	}
	start := uint32(binary.Size(pe.FileHeader{}) + 2*binary.Size(pe.SectionHeader32{}))
	sections := []pe.SectionHeader32{
		{
			Name: longName(codeSection), SizeOfRawData: uint32(len(bundle)), PointerToRawData: start,
			Characteristics: pe.IMAGE_SCN_CNT_INITIALIZED_DATA | pe.IMAGE_SCN_MEM_READ | align4096,
		},
		{
			Name: longName(handleSection), SizeOfRawData: handleSize,
			Characteristics: pe.IMAGE_SCN_CNT_UNINITIALIZED_DATA | pe.IMAGE_SCN_MEM_READ | pe.IMAGE_SCN_MEM_WRITE | align8,
		},
	}
	var symbols []pe.COFFSymbol
	for _, unit := range units {
		for i, name := range []string{unit.CodeSymbol(), unit.HandleSymbol()} {
			symbol := pe.COFFSymbol{SectionNumber: int16(i + 1), StorageClass: external}
			binary.LittleEndian.PutUint32(symbol.Name[4:], names.add(name))
			symbols = append(symbols, symbol)
		}
	}
	binary.LittleEndian.PutUint32(names, uint32(len(names)))
	header := pe.FileHeader{
		Machine: pe.IMAGE_FILE_MACHINE_AMD64, NumberOfSections: uint16(len(sections)),
		PointerToSymbolTable: start + uint32(len(bundle)), NumberOfSymbols: uint32(len(symbols)),
	}
	return appendFields(nil, header, sections, bundle, symbols, []byte(names))
}
