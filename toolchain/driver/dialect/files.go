package dialect

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Files are the sources as clang is to read them: those on disk, but for the ones that were respelled.
// The zero value has no edits.
type Files struct {
	edited   map[string]respelled
	revision int
}

type respelled struct {
	// path is as clang spelled it. Cleaning could change its meaning, where it leads through a link.
	path string
	text []byte
}

// Read returns a file's text, which must not be changed. It is nil for a name that is no file, such as <built-in>.
func (f *Files) Read(path string) []byte {
	if file, ok := f.edited[filepath.Clean(path)]; ok {
		return file.text
	}
	text, _ := os.ReadFile(path)
	return text
}

// Write gives a file another text.
func (f *Files) Write(path string, text []byte) {
	if bytes.Equal(text, f.Read(path)) {
		return
	}
	if f.edited == nil {
		f.edited = map[string]respelled{}
	}
	f.edited[filepath.Clean(path)] = respelled{path, text}
	f.revision++
}

// An Edit puts Text in place of the bytes of a file from Start up to End.
type Edit struct {
	Start, End int
	Text       string
}

// Apply returns the text with the edits made. Of edits that are the same or overlap, only the first is.
func Apply(text []byte, edits []Edit) []byte {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(a.Start, b.Start) })
	var result []byte
	copied := 0
	for _, edit := range slices.Compact(edits) {
		if edit.Start >= copied {
			result = append(append(result, text[copied:edit.Start]...), edit.Text...)
			copied = edit.End
		}
	}
	return append(result, text[copied:]...)
}

// remapFlags writes the respelled texts into a folder, and returns the flags with which cc1 reads them.
func (f *Files) remapFlags(scratch string) ([]string, error) {
	var flags []string
	for i, key := range slices.Sorted(maps.Keys(f.edited)) {
		file := f.edited[key]
		if strings.Contains(file.path, ";") {
			return nil, fmt.Errorf("%s has to be respelled for clang, which cannot be done for a path with a semicolon. Rename it", file.path)
		}
		substitute := filepath.Join(scratch, "respelled"+strconv.Itoa(i))
		if err := os.WriteFile(substitute, file.text, 0o666); err != nil {
			return nil, err
		}
		flags = append(flags, "-remap-file", file.path+";"+substitute)
	}
	return flags, nil
}
