package distill

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rules-hip/rules_hip/tools/import/command"
	"github.com/rules-hip/rules_hip/tools/import/record"
	"github.com/rules-hip/rules_hip/tools/import/scratch"
)

// maxStored is the size of the largest generated file whose text a record holds.
const maxStored = 1 << 20

// addFiles stores the generated files that are compiled, included, or read by a test.
func (d *distiller) addFiles() {
	d.wantIncluded()
	for _, name := range slices.Sorted(maps.Keys(d.wanted)) {
		file := record.File{Path: d.relative(name)}
		switch text, original := scratch.Read(name), d.originalOf(name); {
		case original != "":
			file.CopyOf = d.relative(original)
		case len(text) > maxStored || !utf8.ValidString(text) || strings.Contains(text, "\x00"):
			d.Builds[0].Gaps = append(d.Builds[0].Gaps,
				fmt.Sprintf("the build makes %s, which is not text of up to %d MB; write a genrule for it", file.Path, maxStored>>20))
			continue
		default:
			file.Lines = strings.Split(strings.ReplaceAll(d.portable(text), "\r\n", "\n"), "\n")
			d.addInputsOf(name)
		}
		d.record.Files = append(d.record.Files, file)
	}
}

// wantIncluded finds the generated files that an #include can mean: from an include folder, from a folder of the
// project's own, or from beside another such file.
func (d *distiller) wantIncluded() {
	if len(d.generated) == 0 {
		return
	}
	roots, included := map[string]bool{}, map[string]bool{}
	for _, t := range d.record.Targets {
		for _, c := range t.Compiles {
			for _, dir := range slices.Concat(c.QuoteIncludes, c.Includes, c.SystemIncludes) {
				roots[filepath.Join(d.Copy.Root, dir)] = true
			}
		}
	}
	for name := range d.included() {
		included[path.Clean("/" + name)[1:]] = true
	}
	for count := -1; count != len(d.wanted); {
		count = len(d.wanted)
		for name := range d.wanted {
			roots[filepath.Dir(name)] = true
		}
		for _, name := range d.generated {
			for root := filepath.Dir(name); d.inWorkspace(root); root = filepath.Dir(root) {
				if included[name[len(root)+1:]] && (roots[root] || d.Copy.IsOwn(root)) {
					d.wanted[name] = true
				}
			}
		}
	}
}

// originalOf returns the project's file that a generated one is a copy of, or "".
func (d *distiller) originalOf(name string) string {
	originals := d.byBase[filepath.Base(name)]
	if i := slices.IndexFunc(originals, func(original string) bool {
		return d.inWorkspace(original) && scratch.Read(original) == scratch.Read(name)
	}); i >= 0 {
		return originals[i]
	}
	return ""
}

// addInputsOf counts as build files those that the recipes of a generated file name, and the sources of a program
// that they run, so that a change to one makes the record stale.
func (d *distiller) addInputsOf(name string) {
	for _, b := range d.Builds {
		for _, e := range b.Entries {
			r := e.Recipe
			if r == nil || filepath.Base(r.Target) != filepath.Base(name) {
				continue
			}
			for _, word := range command.Words(r.Command) {
				word = scratch.Resolve(r.Dir, word[strings.LastIndexAny(word, "=<")+1:])
				d.addBuildFiles(word)
				for _, t := range d.record.Targets {
					for _, c := range t.Compiles {
						if t.Kind == record.Program && path.Base(t.File) == filepath.Base(word) && scratch.Contains(d.Copy.Root, word) {
							for _, source := range c.Sources {
								d.addBuildFiles(filepath.Join(d.Copy.Root, source))
							}
						}
					}
				}
			}
		}
	}
}
