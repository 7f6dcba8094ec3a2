package apigen

import (
	"debug/elf"
	"fmt"
	"io"
	"slices"
)

// Data returns the contents of a shared library's arrays, one after another.
func Data(library io.ReaderAt, names []string) ([]byte, error) {
	file, err := elf.NewFile(library)
	if err != nil {
		return nil, err
	}
	symbols, err := file.DynamicSymbols()
	if err != nil {
		return nil, err
	}
	var data []byte
	for _, name := range names {
		i := slices.IndexFunc(symbols, func(s elf.Symbol) bool { return s.Name == name })
		// Another release may keep its arrays to itself, and the stand-in then says that it lacks them.
		if i < 0 || symbols[i].Section == elf.SHN_UNDEF || int(symbols[i].Section) >= len(file.Sections) {
			return nil, nil
		}
		section, array := file.Sections[symbols[i].Section], make([]byte, symbols[i].Size)
		if _, err := section.ReadAt(array, int64(symbols[i].Value-section.Addr)); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		data = append(data, array...)
	}
	return data, nil
}
