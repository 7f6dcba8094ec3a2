package features

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/clex"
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
		ids.addText(text)
		return err
	}
	entries, err := fs.ReadDir(files, name)
	for i := 0; i < len(entries) && err == nil; i++ {
		err = ids.addFile(files, name+"/"+entries[i].Name())
	}
	return err
}

func (ids Identifiers) addText(text []byte) {
	source := clex.New(text)
	for token := range source.Tokens() {
		if token.Kind == clex.Identifier {
			ids[string(source.Spelling(token))] = struct{}{}
		}
	}
}

// Sorted returns the names in order.
func (ids Identifiers) Sorted() []string { return slices.Sorted(maps.Keys(ids)) }
