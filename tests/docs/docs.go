// Package docs reads the README and the manual for the tests that keep them true.
package docs

import (
	"io/fs"
	"regexp"
	"strings"
)

// Page is a Markdown file. Its Path is relative to the repository's root.
type Page struct{ Path, Text string }

// Snippet is a fenced block of a page.
type Snippet struct{ Page, Language, Text string }

// Pages returns the pages of the manual, and those at the repository's root.
func Pages(repository fs.FS) ([]Page, error) {
	paths, err := fs.Glob(repository, "docs/*.md")
	if err != nil {
		return nil, err
	}
	var pages []Page
	for _, path := range append(paths, "README.md", "CHANGELOG.md", "CONTRIBUTING.md") {
		text, err := fs.ReadFile(repository, path)
		if err != nil {
			return nil, err
		}
		pages = append(pages, Page{path, string(text)})
	}
	return pages, nil
}

var fence = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

// Snippets returns the page's fenced blocks.
func (p Page) Snippets() (snippets []Snippet) {
	for _, match := range fence.FindAllStringSubmatch(p.Text, -1) {
		snippets = append(snippets, Snippet{p.Path, match[1], match[2]})
	}
	return snippets
}

// Commands returns the lines of a shell snippet, without their comments.
func (s Snippet) Commands() (commands []string) {
	for line := range strings.Lines(s.Text) {
		command, _, _ := strings.Cut(line, " #")
		commands = append(commands, strings.TrimSpace(command))
	}
	return commands
}

// IsModule tells whether a Starlark snippet belongs in MODULE.bazel rather than in a BUILD file.
func (s Snippet) IsModule() bool {
	return strings.Contains(s.Text, "bazel_dep(") || strings.Contains(s.Text, "use_extension(") || strings.HasPrefix(s.Text, "rocm.")
}
