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
				heading := `(?mi)^#+ \W*` + strings.ReplaceAll(match[2], "-", `\W*`) + `\W*$`
				assert.True(t, regexp.MustCompile(heading).MatchString(target), "%s links to %s", page.Path, match[0])
			}
		}
		if page.Path != "README.md" {
			assert.True(t, strings.Contains(texts["README.md"], "("+page.Path+")"), "the README does not list %s", page.Path)
		}
	}
}
