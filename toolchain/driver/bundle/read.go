package bundle

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
)

const (
	bundleMagic     = "__CLANG_OFFLOAD_BUNDLE__"
	compressedMagic = "CCOB"
)

var errTruncated = errors.New("it is cut short")

// readBundles reads what a linker makes of its inputs' bundles: one after another, with zeros between.
func readBundles(data []byte) ([]Entry, error) {
	var all []Entry
	for index := 0; ; index++ {
		if data = bytes.TrimLeft(data, "\x00"); len(data) == 0 {
			return all, nil
		}
		entries, size, err := readBundle(data, index)
		if err != nil {
			return nil, fmt.Errorf("offload bundle %d: %w", index, err)
		}
		all, data = append(all, entries...), data[size:]
	}
}

// readBundle reads the bundle at the start of data. After its magic string come a count and, for each entry,
// the offset and size of its code and the length and text of its label.
func readBundle(data []byte, index int) (entries []Entry, size uint64, err error) {
	if bytes.HasPrefix(data, []byte(compressedMagic)) {
		return nil, 0, errors.New("it is compressed; build without --offload-compress to read it")
	}
	rest, ok := bytes.CutPrefix(data, []byte(bundleMagic))
	if !ok {
		return nil, 0, errors.New("it does not start with " + bundleMagic)
	}
	var count uint64
	if rest, err = decode(rest, &count); err != nil {
		return nil, 0, err
	}
	for range count {
		var field struct{ Offset, Size, LabelLength uint64 }
		if rest, err = decode(rest, &field); err != nil {
			return nil, 0, err
		}
		if total := uint64(len(data)); field.LabelLength > uint64(len(rest)) || field.Offset > total || field.Size > total-field.Offset {
			return nil, 0, errTruncated
		}
		entry := Entry{Bundle: index, Label: string(rest[:field.LabelLength]), Code: data[field.Offset:][:field.Size]}
		rest = rest[field.LabelLength:]
		size = max(size, field.Offset+field.Size)
		if strings.HasPrefix(entry.Label, "host-") {
			continue
		}
		if entry.Flags, err = flagsOf(entry.Code); err != nil {
			return nil, 0, fmt.Errorf("entry %s: %w", entry.Label, err)
		}
		entries = append(entries, entry)
	}
	return entries, max(size, uint64(len(data)-len(rest))), nil
}

func decode(data []byte, value any) (rest []byte, err error) {
	length, err := binary.Decode(data, binary.LittleEndian, value)
	if err != nil {
		return nil, errTruncated
	}
	return data[length:], nil
}
