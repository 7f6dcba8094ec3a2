package sdktest

import (
	"debug/elf"
	"encoding/binary"
)

// ELF is a made-up program or shared library, which has only what the resolver reads.
type ELF struct {
	Soname, Runpath string
	Needed          []string
}

// String returns the file's contents.
func (e ELF) String() string {
	names := []byte{0}
	var entries []elf.Dyn64
	add := func(tag elf.DynTag, values ...string) {
		for _, value := range values {
			if value != "" {
				entries = append(entries, elf.Dyn64{Tag: int64(tag), Val: uint64(len(names))})
				names = append(append(names, value...), 0)
			}
		}
	}
	add(elf.DT_SONAME, e.Soname)
	add(elf.DT_RUNPATH, e.Runpath)
	add(elf.DT_NEEDED, e.Needed...)

	const headerSize, sectionSize, sectionCount = 64, 64, 3
	namesAt := uint64(headerSize + sectionCount*sectionSize)
	header := elf.Header64{
		Type: uint16(elf.ET_DYN), Machine: uint16(elf.EM_X86_64), Version: 1,
		Shoff: headerSize, Ehsize: headerSize, Shentsize: sectionSize, Shnum: sectionCount,
	}
	copy(header.Ident[:], elf.ELFMAG+"\x02\x01\x01")
	sections := [sectionCount]elf.Section64{
		1: {Type: uint32(elf.SHT_STRTAB), Off: namesAt, Size: uint64(len(names))},
		2: {Type: uint32(elf.SHT_DYNAMIC), Off: namesAt + uint64(len(names)), Size: uint64(binary.Size(entries)), Link: 1},
	}
	return string(encode(header, sections, names, entries))
}

func encode(parts ...any) []byte {
	var file []byte
	for _, part := range parts {
		// Every part has a fixed size, so this cannot fail.
		file, _ = binary.Append(file, binary.LittleEndian, part)
	}
	return file
}
