package installed

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/lists"
)

// pkg is one of pkg-config's packages. Its files are read here because Gazelle runs no program, and because asking
// pkg-config which package has a header would take a run for each.
type pkg struct {
	name                                       string
	includes, libraryDirs, libraries, requires []string
}

func (p pkg) isNamedLike(entry string) bool {
	stem := strings.ToLower(strings.TrimSuffix(entry, filepath.Ext(entry)))
	return len(stem) > 2 && strings.Contains(strings.ToLower(p.name), stem)
}

// readPackages returns the packages in some folders, each with the flags of those that it requires.
func (m *Machine) readPackages(dirs []string) []pkg {
	byName := map[string]pkg{}
	for _, dir := range dirs {
		for _, entry := range m.list(dir) {
			name, isPackage := strings.CutSuffix(entry.Name(), ".pc")
			if _, taken := byName[name]; isPackage && !taken {
				// One that cannot be read offers nothing.
				text, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
				byName[name] = parsePackage(name, dir, string(text))
			}
		}
	}
	var packages []pkg
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		p := pkg{name: name}
		for queue, i := []string{name}, 0; i < len(queue); i++ {
			part := byName[queue[i]]
			p.includes, p.libraryDirs = lists.AppendNew(p.includes, part.includes...), lists.AppendNew(p.libraryDirs, part.libraryDirs...)
			p.libraries, queue = lists.AppendNew(p.libraries, part.libraries...), lists.AppendNew(queue, part.requires...)
		}
		packages = append(packages, p)
	}
	return packages
}

// maxValue bounds a variable, since each can double the one before.
const maxValue = 1 << 16

func parsePackage(name, dir, text string) pkg {
	p := pkg{name: name}
	variables := map[string]string{"pcfiledir": dir}
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		i := strings.IndexAny(line, "=:")
		if i < 0 {
			continue
		}
		key, value := strings.TrimSpace(line[:i]), os.Expand(strings.TrimSpace(line[i+1:]), func(name string) string { return variables[name] })
		switch {
		case line[i] == '=':
			variables[key] = value[:min(len(value), maxValue)]
		case key == "Requires":
			// Versions and comparisons name no package, and so add nothing.
			p.requires = strings.Fields(strings.ReplaceAll(value, ",", " "))
		case key == "Libs" || strings.EqualFold(key, "Cflags"):
			for _, word := range strings.Fields(strings.NewReplacer(`"`, "", "-isystem ", "-I", "-I ", "-I").Replace(value)) {
				if dir, ok := strings.CutPrefix(word, "-I"); ok && filepath.IsAbs(dir) {
					p.includes = append(p.includes, filepath.Clean(dir))
				} else if dir, ok := strings.CutPrefix(word, "-L"); ok && filepath.IsAbs(dir) {
					p.libraryDirs = append(p.libraryDirs, filepath.Clean(dir))
				} else if library, ok := strings.CutPrefix(word, "-l"); ok {
					p.libraries = append(p.libraries, library)
				}
			}
		}
	}
	return p
}
