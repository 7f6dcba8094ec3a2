package workspace

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/tools/wholefile"
)

// One of these is on the line above each entry of .bazelignore that is Gazelle's.
const (
	ignoreMark = "# auto: its BUILD files are for another workspace, so the package above takes what the project needs"
	linkMark   = "# auto: it is a link to another folder here, whose targets Bazel would find twice"
)

// Ignore is .bazelignore.
type Ignore struct {
	path string
	// users is the text without Gazelle's entries.
	users   string
	wasAuto map[string]bool
	auto    []string
	// wasLink and links are the same for mirrors.
	wasLink map[string]bool
	links   []string
}

func readIgnore(root string) (*Ignore, error) {
	ignore := &Ignore{path: filepath.Join(root, ".bazelignore"), wasAuto: map[string]bool{}, wasLink: map[string]bool{}}
	text, err := os.ReadFile(ignore.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var marked map[string]bool
	for line := range strings.Lines(string(text)) {
		switch entry := strings.TrimSpace(line); {
		case entry == ignoreMark:
			marked = ignore.wasAuto
		case entry == linkMark:
			marked = ignore.wasLink
		case marked != nil:
			marked[entry] = true
			marked = nil
		default:
			ignore.users += line
		}
	}
	return ignore, nil
}

// autoIn returns the names of a folder's subfolders that Gazelle's own entries hide from its walk.
func (i *Ignore) autoIn(rel string) (names []string) {
	for entry := range i.wasAuto {
		if dir, name := path.Split(entry); strings.TrimSuffix(dir, "/") == rel && name != "" {
			if info, err := os.Stat(filepath.Join(filepath.Dir(i.path), entry)); err == nil && info.IsDir() {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return names
}

// withLinks adds to the names of a folder's files those of the links that Gazelle's own entries hide from its walk.
func (i *Ignore) withLinks(rel string, names []string) []string {
	for _, entry := range slices.Sorted(maps.Keys(i.wasLink)) {
		if dir, name := path.Split(entry); strings.TrimSuffix(dir, "/") == rel && !slices.Contains(names, name) {
			names = append(slices.Clip(names), name)
		}
	}
	return names
}

// Save writes the file if Gazelle's entries have changed.
func (i *Ignore) Save() error {
	same := func(entries []string, before map[string]bool) bool {
		return len(entries) == len(before) && !slices.ContainsFunc(entries, func(entry string) bool { return !before[entry] })
	}
	if same(i.auto, i.wasAuto) && same(i.links, i.wasLink) {
		return nil
	}
	text := i.users
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	for _, entry := range i.auto {
		text += ignoreMark + "\n" + entry + "\n"
	}
	for _, entry := range slices.Sorted(slices.Values(i.links)) {
		text += linkMark + "\n" + entry + "\n"
	}
	return wholefile.Write(i.path, []byte(text))
}
