package features

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// Identifiers collects the names that headers mention. Defining any other name cannot change their meaning.
type Identifiers map[string]struct{}

// AddFiles adds the headers that the patterns match. A folder stands for every file under it.
func (ids Identifiers) AddFiles(files fs.FS, patterns ...string) error {
	for _, pattern := range patterns {
		names, err := fs.Glob(files, pattern)
		if err != nil {
			return err
		}
		for _, name := range names {
			if err := ids.addFile(files, name); err != nil {
				return err
			}
		}
	}
	return nil
}

// addFile recurses by itself, since fs.WalkDir does not enter the folders that symlinks lead to.
func (ids Identifiers) addFile(files fs.FS, name string) error {
	info, err := fs.Stat(files, name)
	if err != nil {
		// A dangling link is no header.
		return nil
	}
	if !info.IsDir() {
		text, err := fs.ReadFile(files, name)
		ids.addText(string(text))
		return err
	}
	entries, err := fs.ReadDir(files, name)
	for i := 0; i < len(entries) && err == nil; i++ {
		err = ids.addFile(files, name+"/"+entries[i].Name())
	}
	return err
}

var joinLines = strings.NewReplacer("\\\r\n", "", "\\\n", "")

// addText errs on the side of too many names: it keeps those in string literals, which it follows only so
// that a "/*" in one starts no comment.
func (ids Identifiers) addText(text string) {
	text = joinLines.Replace(text)
	var quote byte
	for text != "" {
		length := 1
		switch c := text[0]; {
		case isWordByte(c):
			for length < len(text) && isWordByte(text[length]) {
				length++
			}
			if c > '9' {
				ids[text[:length]] = struct{}{}
			}
		case c == '\n' || c == quote:
			quote = 0
		case quote != 0:
			if c == '\\' {
				length = min(2, len(text))
			}
		case c == '"' || c == '\'':
			quote = c
		case strings.HasPrefix(text, "//"):
			_, text, _ = strings.Cut(text, "\n")
			continue
		case strings.HasPrefix(text, "/*"):
			_, text, _ = strings.Cut(text[2:], "*/")
			continue
		}
		text = text[length:]
	}
}

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// Sorted returns the names in order.
func (ids Identifiers) Sorted() []string { return slices.Sorted(maps.Keys(ids)) }
