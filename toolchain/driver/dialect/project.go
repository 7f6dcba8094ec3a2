package dialect

import (
	"bytes"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/clang"
	"github.com/rules-hip/rules_hip/toolchain/driver/dialect/syntax"
)

// A project is a source and every header that it may include, whatever the conditions say, but for those of the
// toolchain. Those must not be respelled, since they may have been precompiled.
type project struct {
	files  []*syntax.File
	byPath map[string]*syntax.File
	// macros has the name in each definition.
	macros map[string][]syntax.Token
	// expansions remembers the answers of expandsTo.
	expansions map[[2]string]bool
}

// survey reads a project. It parses no file again that an earlier survey has as it is now.
func survey(command clang.Command, files *Files, earlier *project) *project {
	p := &project{byPath: map[string]*syntax.File{}, macros: map[string][]syntax.Token{}, expansions: map[[2]string]bool{}}
	quoted, angled, system := command.SearchPath()
	system = slices.DeleteFunc(system, clang.IsToolchainFolder)
	angled = append(angled, system...)
	queue := []string{command.Source()}
	for _, name := range command.ForcedIncludes() {
		queue = append(queue, locate(name, []string{"."}, quoted, angled))
	}
	for ; len(queue) > 0; queue = queue[1:] {
		path, key := queue[0], filepath.Clean(queue[0])
		if path == "" || p.byPath[key] != nil {
			continue
		}
		file := earlier.file(path)
		if text := files.Read(path); file == nil || !bytes.Equal(file.Text, text) {
			file = syntax.Parse(path, text)
		}
		p.files, p.byPath[key] = append(p.files, file), file
		for _, directive := range file.Directives {
			if name, _ := syntax.Macro(directive); name.Valid() {
				p.macros[name.Text()] = append(p.macros[name.Text()], name)
			} else if header := directive.Next(); !directive.Is("include") {
				continue
			} else if end := header.Find(">"); header.Is("<") && end.Valid() {
				queue = append(queue, locate(strings.Trim(header.Span(end), "<>"), angled))
			} else if name, ok := strings.CutPrefix(header.Text(), `"`); ok {
				queue = append(queue, locate(strings.TrimSuffix(name, `"`), []string{filepath.Dir(path)}, quoted, angled))
			}
		}
	}
	return p
}

func locate(name string, folders ...[]string) string {
	for _, folder := range slices.Concat(folders...) {
		if info, err := os.Stat(folder + "/" + name); err == nil && !info.IsDir() {
			return folder + "/" + name
		}
	}
	return ""
}

// file returns nil for a path that is not the project's.
func (p *project) file(path string) *syntax.File {
	if p == nil {
		return nil
	}
	return p.byPath[filepath.Clean(path)]
}

// code yields the tokens of every file, but for those of directives.
func (p *project) code() iter.Seq[syntax.Token] {
	return func(yield func(syntax.Token) bool) {
		for _, file := range p.files {
			for t := range file.Code.Onward() {
				if !yield(t) {
					return
				}
			}
		}
	}
}

// mentions tells whether any file has the text.
func (p *project) mentions(text string) bool {
	return slices.ContainsFunc(p.files, func(file *syntax.File) bool { return bytes.Contains(file.Text, []byte(text)) })
}

// expandsTo tells whether a token is the word, or a macro that has it in some definition, however deep.
func (p *project) expandsTo(t syntax.Token, word string) bool {
	if t.Text() == word {
		return true
	}
	definitions := p.macros[t.Text()]
	if definitions == nil {
		return false
	}
	key := [2]string{t.Text(), word}
	if answer, known := p.expansions[key]; known {
		return answer
	}
	p.expansions[key] = false // For a macro that names itself.
	p.expansions[key] = slices.ContainsFunc(definitions, func(name syntax.Token) bool { return p.has(name.Next(), syntax.Token{}, word) })
	return p.expansions[key]
}

// has tells whether any token from the first through the last expands to the word.
func (p *project) has(first, last syntax.Token, word string) bool {
	for t := range first.Through(last) {
		if p.expandsTo(t, word) {
			return true
		}
	}
	return false
}

// declares tells whether the word stands before a name in its declaration.
func (p *project) declares(name syntax.Token, word string) bool {
	return p.has(name.StatementStart(), name, word)
}
