package docs

import (
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// anchors returns the names by which GitHub links to a page's headings.
func anchors(text string) (names []string) {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(text, -1) {
		words := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		names = append(names, strings.ReplaceAll(words, " ", "-"))
	}
	return names
}

func TestLinksBetweenPages(t *testing.T) {
	pages, err := Pages(os.DirFS("../.."))
	require.NoError(t, err)
	texts := map[string]string{}
	for _, page := range pages {
		texts[page.Path] = page.Text
	}
	link := regexp.MustCompile(`\]\(([\w./-]+\.md)(?:#([\w-]+))?\)`)
	for _, page := range pages {
		for _, match := range link.FindAllStringSubmatch(page.Text, -1) {
			target, found := texts[path.Join(path.Dir(page.Path), match[1])]
			if assert.True(t, found, "%s links to %s", page.Path, match[1]) && match[2] != "" {
				assert.Contains(t, anchors(target), match[2], "%s links to %s", page.Path, match[0])
			}
		}
		if page.Path != "README.md" {
			assert.True(t, strings.Contains(texts["README.md"], "("+page.Path+")"), "the README does not list %s", page.Path)
		}
	}
}
