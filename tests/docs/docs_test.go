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

func TestSteps(t *testing.T) {
	steps := Snippet{Text: "$ cd a\n$ run\n//:a  PASSED in 0.1s\n...\nat 0x7f, in ... of a.cu\n"}.Steps()
	require.Len(t, steps, 2)
	assert.Equal(t, Step{Command: "cd a"}, steps[0])
	for output, missing := range map[string]string{
		"INFO\n//:a   (cached) PASSED in 12.5s\nmore\nat 0xab0, in line 3 of a.cu\n": "",
		"//:a FAILED in 0.1s\nat 0x7f, in line 3 of a.cu\n":                          "//:a  PASSED in 0.1s",
		"at 0x7f, in line 3 of a.cu\n//:a PASSED in 0.1s\n":                          "at 0x7f, in",
		"//:a PASSED in 0.1s\nat 0x7f, in line 3 of b.cu\n":                          "of a.cu",
	} {
		assert.Equal(t, missing, steps[1].Missing(output), output)
	}
}

// Whatever a page shows matches itself.
func FuzzSteps(f *testing.F) {
	f.Add("$ run\nPASSED in 0.1s\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, step := range (Snippet{Text: text}).Steps() {
			if shown := strings.Join(step.Shown, ""); !strings.Contains(shown, "...") {
				assert.Empty(t, step.Missing(shown))
			}
		}
	})
}
