package distill

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/rules-hip/rules_hip/tools/import/journal"
	"github.com/rules-hip/rules_hip/tools/import/scratch"
)

// outputs is what the copy holds once the builds have run.
type outputs struct {
	// archives have marks, and places has the files of each link's mark.
	archives []journal.Input
	places   map[string][]string
	// generated are the files that the builds wrote and that no stand-in did.
	generated    []string
	hasBuildFile map[string]bool
	// byBase has the project's own files by their names.
	byBase map[string][]string
	// included returns the names in every #include of the project.
	included func() map[string]bool
}

func findOutputs(t *Trace) outputs {
	o := outputs{places: map[string][]string{}, hasBuildFile: map[string]bool{}, byBase: map[string][]string{}}
	for _, name := range t.Copy.Files {
		if t.Copy.IsOwn(name) {
			o.byBase[filepath.Base(name)] = append(o.byBase[filepath.Base(name)], name)
			o.hasBuildFile[filepath.Dir(name)] = o.hasBuildFile[filepath.Dir(name)] || scratch.IsBuildFile(name)
		}
	}
	o.walk(t, t.Copy.Base, true)
	o.included = sync.OnceValue(func() map[string]bool { return findIncludes(t.Copy.Files, o.generated) })
	return o
}

// walk follows the links that a build makes to folders of headers, but none within those.
func (o *outputs) walk(t *Trace, top string, followLinks bool) {
	// What cannot be read was made by no stand-in.
	_ = filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || t.Copy.IsOwn(name):
		case entry.IsDir():
			if entry.Name() == "CMakeFiles" || entry.Name() == ".cmake" {
				return fs.SkipDir
			}
		case entry.Type() == fs.ModeSymlink && isDir(name):
			if target, _ := filepath.EvalSymlinks(name); followLinks && scratch.Contains(t.Copy.Base, target) && !scratch.Contains(target, name) {
				o.walk(t, name+"/", false)
			}
		case entry.Type().IsRegular() || entry.Type() == fs.ModeSymlink:
			o.add(name)
		}
		return nil
	})
}

func (o *outputs) add(name string) {
	switch marks, archive := journal.Marks(name); {
	case len(marks) == 0:
		o.generated = append(o.generated, name)
	case archive:
		o.archives = append(o.archives, journal.Input{Path: name, Marks: marks, Archive: true})
	default:
		o.places[marks[0]] = append(o.places[marks[0]], name)
	}
}

// The name of a header, in an #include or in a macro that one may use.
var (
	includeLine = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*(?:include|define[ \t]+\w+)[ \t]*[<"]([^>"\n]+)[>"]`)
	codeFile    = regexp.MustCompile(`(?i)\.(c|cc|cpp|cxx|c\+\+|cu|cuh|h|hh|hpp|hxx|h\+\+|inl|inc|ipp|tpp|tcc|def)$`)
)

func findIncludes(lists ...[]string) map[string]bool {
	included := map[string]bool{}
	for _, list := range lists {
		for _, name := range list {
			if !codeFile.MatchString(name) {
				continue
			}
			for line := range strings.Lines(scratch.Read(name)) {
				if strings.HasPrefix(strings.TrimLeft(line, " \t\ufeff"), "#") {
					if match := includeLine.FindStringSubmatch(strings.TrimPrefix(line, "\ufeff")); match != nil {
						included[match[1]] = true
					}
				}
			}
		}
	}
	return included
}

func isDir(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}
