package main

import (
	"io/fs"
	"regexp"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/clex"
)

var (
	identifier = regexp.MustCompile(`([A-Za-z_]\w*)`)

	// definition matches the ways in which the hand-written headers define a name: as a macro, a function,
	// a typedef, the tag of a type, or an enumerator.
	definition = regexp.MustCompile(`(?m)^#define (\w+)` +
		`|^(?:static inline [^(;]*?|\w+ )(\w+)\(` +
		`|^(?:typedef [^;{(]*?|\} )(\w+);` +
		`|^typedef [^;{(]*\(\*(\w+)\)` +
		`|^(?:typedef )?(?:struct|enum|union) (\w+)(?: \{|;)` +
		`|^  (\w+) = .*,\s*$`)
)

// scan returns what the pattern's groups match in the code of the files that the globs name.
func scan(fsys fs.FS, globs []string, pattern *regexp.Regexp) (map[string]bool, error) {
	found := map[string]bool{}
	for _, glob := range globs {
		paths, err := fs.Glob(fsys, glob)
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			text, err := fs.ReadFile(fsys, path)
			if err != nil {
				return nil, err
			}
			for _, match := range pattern.FindAllStringSubmatch(code(text), -1) {
				for _, group := range match[1:] {
					if group != "" {
						found[group] = true
					}
				}
			}
		}
	}
	return found, nil
}

// code returns a file's text with a space in place of each comment and string.
func code(file []byte) string {
	source := clex.New(clex.New(file).WithoutComments())
	var out strings.Builder
	end := 0
	for token := range source.Tokens() {
		if token.Kind == clex.String {
			out.Write(source.Text[end:token.Start])
			out.WriteByte(' ')
			end = token.End
		}
	}
	out.Write(source.Text[end:])
	return out.String()
}
