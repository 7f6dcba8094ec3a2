package sdktest

import (
	"debug/pe"
	"encoding/binary"
)

// DLL makes up a PE file that imports one function from each of the named DLLs.
func DLL(imports ...string) string {
	const signatureAt, sectionAt, descriptorSize, thunksSize = 64, 512, 20, 16
	// Addresses equal file offsets. The section holds the descriptors, one list of thunks, and the names.
	thunksAt := uint32(sectionAt + (len(imports)+1)*descriptorSize)
	names := []byte("\x00\x00function\x00")
	descriptors := make([][descriptorSize / 4]uint32, len(imports)+1)
	for i, name := range imports {
		descriptors[i] = [...]uint32{thunksAt, 0, 0, thunksAt + thunksSize + uint32(len(names)), thunksAt}
		names = append(append(names, name...), 0)
	}
	section := encode(descriptors, [...]uint64{uint64(thunksAt + thunksSize), 0}, names)

	size := uint32(len(section))
	optional := pe.OptionalHeader64{Magic: 0x20b, NumberOfRvaAndSizes: 16}
	optional.DataDirectory[pe.IMAGE_DIRECTORY_ENTRY_IMPORT] = pe.DataDirectory{VirtualAddress: sectionAt, Size: size}
	headers := encode(
		[signatureAt]byte{0: 'M', 1: 'Z', 0x3c: signatureAt},
		[]byte("PE\x00\x00"),
		pe.FileHeader{Machine: pe.IMAGE_FILE_MACHINE_AMD64, NumberOfSections: 1, SizeOfOptionalHeader: uint16(binary.Size(optional))},
		optional,
		pe.SectionHeader32{VirtualAddress: sectionAt, VirtualSize: size, PointerToRawData: sectionAt, SizeOfRawData: size},
	)
	return string(encode(headers, make([]byte, sectionAt-len(headers)), section))
}

// ImportLibrary makes up the library that links a program with a DLL.
func ImportLibrary(dll string) string { return "!<arch>\n\x00\x00\xff\xfffunction\x00" + dll + "\x00" }

// WindowsHIPSDK makes up the least SDK in the layout of AMD's installer for Windows.
func WindowsHIPSDK() Tree { return Join(windowsSDK("."), Bitcode("amdgcn/bitcode", 22)) }

// WindowsTheRock makes up the least SDK in the layout of AMD's archives for Windows.
func WindowsTheRock() Tree {
	return Join(windowsSDK("lib/llvm"), Bitcode("lib/llvm/amdgcn/bitcode", 22))
}

func windowsSDK(llvm string) Tree {
	resource := llvm + "/lib/clang/22"
	return Join(HIP(7, 2, "lib").Without("lib/"), Tree{
		"bin/amdhip64_7.dll":                                   DLL("KERNEL32.dll"),
		"lib/amdhip64.lib":                                     ImportLibrary("amdhip64_7.dll"),
		llvm + "/bin/clang.exe":                                DLL(),
		llvm + "/bin/lld.exe":                                  DLL(),
		resource + "/include/__clang_hip_runtime_wrapper.h":    "",
		resource + "/lib/windows/clang_rt.builtins-x86_64.lib": "",
	})
}
