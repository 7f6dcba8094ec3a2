package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/tools/wholefile"
)

// ignoreMark is on the line above each entry of .bazelignore that is Gazelle's.
const ignoreMark = "# auto: its BUILD files are for another workspace, so the package above takes what the project needs"

// Ignore is .bazelignore.
type Ignore struct {
	path string
	// users is the text without Gazelle's entries.
	users   string
	wasAuto map[string]bool
	auto    []string
}

func readIgnore(root string) (*Ignore, error) {
	ignore := &Ignore{path: filepath.Join(root, ".bazelignore"), wasAuto: map[string]bool{}}
	text, err := os.ReadFile(ignore.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	marked := false
	for line := range strings.Lines(string(text)) {
		switch entry := strings.TrimSpace(line); {
		case entry == ignoreMark:
			marked = true
		case marked:
			ignore.wasAuto[entry], marked = true, false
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

// Save writes the file if Gazelle's entries have changed.
func (i *Ignore) Save() error {
	if len(i.auto) == len(i.wasAuto) && !slices.ContainsFunc(i.auto, func(entry string) bool { return !i.wasAuto[entry] }) {
		return nil
	}
	text := i.users
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	for _, entry := range i.auto {
		text += ignoreMark + "\n" + entry + "\n"
	}
	return wholefile.Write(i.path, []byte(text))
}
