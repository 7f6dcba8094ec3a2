package dialect

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/clex"
	"github.com/rules-hip/rules_hip/toolchain/driver/clang"
)

// correctIncludes respells the includes that only Windows would find: with backslashes, or in another letter case.
// Clang stops at the first, so this goes on into the headers.
func correctIncludes(failure clang.Result, files *Files) {
	c := corrector{files: files, visited: map[string]bool{}}
	c.quoted, c.angled = failure.Job.SearchPath()
	for _, diagnostic := range failure.Diagnostics {
		if diagnostic.IsError() && strings.Contains(diagnostic.Message, "' file not found") {
			c.correct(diagnostic.File)
		}
	}
}

type corrector struct {
	files          *Files
	quoted, angled []string
	visited        map[string]bool
}

func (c *corrector) correct(file string) {
	if c.visited[filepath.Clean(file)] {
		return
	}
	c.visited[filepath.Clean(file)] = true
	text := c.files.Read(file)
	var edits []Edit
	for _, include := range includesOf(text) {
		folders, isQuoted := c.angled, text[include.Start-1] == '"'
		if isQuoted {
			folders = append([]string{filepath.Dir(file)}, c.quoted...)
		}
		folder, name := find(folders, include.Text)
		if name == "" {
			continue
		}
		edits = append(edits, Edit{include.Start, include.End, name})
		if isQuoted {
			c.correct(folder + "/" + name)
		}
	}
	c.files.Write(file, Apply(text, edits))
}

// includesOf returns each header's name as it stands between its quotes or brackets.
func includesOf(text []byte) []Edit {
	var includes []Edit
	source := clex.New(text)
	var before [2]clex.Token
	for token := range source.Tokens() {
		if source.Is(before[0], "#") && source.Is(before[1], "include") {
			start := source.FileOffset(token.Start)
			closer := map[byte]byte{'"': '"', '<': '>'}[text[start]]
			length := slices.IndexFunc(text[start+1:], func(c byte) bool { return c == closer || c == '\n' })
			if end := start + 1 + length; closer != 0 && length > 0 && text[end] == closer {
				includes = append(includes, Edit{start + 1, end, string(text[start+1 : end])})
			}
		}
		before = [2]clex.Token{before[1], token}
	}
	return includes
}

// find returns the folder that has a header, and the header's real name. A file of the very name wins in any
// folder, since clang takes that one too.
func find(folders []string, written string) (folder, name string) {
	for _, folder := range folders {
		if info, err := os.Stat(folder + "/" + written); err == nil && !info.IsDir() {
			return folder, written
		}
	}
	parts := strings.FieldsFunc(written, func(r rune) bool { return r == '/' || r == '\\' })
	for _, folder := range folders {
		switch names := spellings(folder, parts); {
		case slices.Contains(names, path.Join(parts...)):
			return folder, path.Join(parts...)
		case len(names) == 1:
			return folder, names[0]
		case len(names) > 1:
			return "", ""
		}
	}
	return "", ""
}

// spellings returns the paths in a folder that are the given one but for their letter case.
func spellings(folder string, parts []string) []string {
	if len(parts) == 0 {
		if info, err := os.Stat(folder); err != nil || info.IsDir() {
			return nil
		}
		return []string{""}
	}
	names := []string{".", ".."}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	var found []string
	for _, name := range names {
		if strings.EqualFold(name, parts[0]) {
			for _, rest := range spellings(folder+"/"+name, parts[1:]) {
				found = append(found, strings.TrimSuffix(name+"/"+rest, "/"))
			}
		}
	}
	return found
}
