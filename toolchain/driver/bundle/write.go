package bundle

import "encoding/binary"

// codeAlignment is what the HIP runtime needs of a bundle, and of each code object in it.
const codeAlignment = 4096

// A CodeObject is the code for one target ID.
type CodeObject struct {
	TargetID string
	Code     []byte
}

// Write lays code objects out as clang-offload-bundler does.
func Write(objects []CodeObject) []byte {
	entries := []Entry{{Label: "host-x86_64-unknown-linux-gnu-"}}
	for _, object := range objects {
		entries = append(entries, Entry{Label: "hipv4-amdgcn-amd-amdhsa--" + object.TargetID, Code: object.Code})
	}
	headerSize := len(bundleMagic) + 8
	for _, entry := range entries {
		headerSize += 3*8 + len(entry.Label)
	}
	header, data := appendFields([]byte(bundleMagic), uint64(len(entries))), make([]byte, headerSize)
	for _, entry := range entries {
		data = pad(data, codeAlignment)
		header = append(appendFields(header, uint64(len(data)), uint64(len(entry.Code)), uint64(len(entry.Label))), entry.Label...)
		data = append(data, entry.Code...)
	}
	copy(data, header)
	return data
}

// appendFields appends values of fixed size.
func appendFields(data []byte, fields ...any) []byte {
	for _, field := range fields {
		var err error
		if data, err = binary.Append(data, binary.LittleEndian, field); err != nil {
			panic(err)
		}
	}
	return data
}

func pad(data []byte, alignment int) []byte {
	return append(data, make([]byte, -len(data)&(alignment-1))...)
}
