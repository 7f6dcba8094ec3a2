package dialect

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"

	"github.com/rules-hip/rules_hip/toolchain/driver/clang"
)

var byteOrders = map[string]binary.ByteOrder{
	"UTF-16 (LE) byte order mark detected in '": binary.LittleEndian,
	"UTF-16 (BE) byte order mark detected in '": binary.BigEndian,
}

// decodeUTF16 gives clang, in UTF-8, a file that it has found to be in UTF-16, as Visual Studio may save it.
func decodeUTF16(failure clang.Result, files *Files) {
	for _, diagnostic := range failure.Diagnostics {
		for prefix, order := range byteOrders {
			if rest, ok := strings.CutPrefix(diagnostic.Message, prefix); ok {
				path := strings.TrimSuffix(rest, "', but encoding is not supported")
				text := files.Read(path)
				units := make([]uint16, len(text)/2)
				if _, err := binary.Decode(text, order, units); err == nil {
					files.Write(path, []byte(string(utf16.Decode(units))))
				}
			}
		}
	}
}

// dropEndOfFileMark removes the Ctrl-Z with which DOS editors end a file.
func dropEndOfFileMark(failure clang.Result, files *Files) {
	for _, path := range blamedFiles(failure) {
		text := files.Read(path)
		end := len(bytes.TrimRight(text, "\x1a\r\n"))
		if mark := bytes.IndexByte(text[end:], '\x1a'); mark >= 0 {
			files.Write(path, text[:end+mark])
		}
	}
}
