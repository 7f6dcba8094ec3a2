package distill

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/toolchain/clex"
	"github.com/rules-hip/rules_hip/tools/import/journal"
	"github.com/rules-hip/rules_hip/tools/import/record"
	"github.com/rules-hip/rules_hip/tools/import/scratch"
)

var (
	// objectFolder matches the folder in which CMake or Meson keeps the objects of one target.
	objectFolder = regexp.MustCompile(`/(?:lib)?([^/]+?)(?:\.a|\.so[.\d]*)?\.(?:dir|p)/`)
	definesMain  = regexp.MustCompile(`\bint\s+main\s*\([^;{]*\{|(?m)^\s*TEST(_F|_P|_CASE)?\s*\(`)
)

// guessLinks stands in for the link lines that a compilation database lacks. Objects are grouped by their folders
// where those tell. A group with a main is a program, and it links every other group as a library, from which the
// linker takes what it needs.
func (m *model) guessLinks() {
	groups := map[string]*target{}
	var libraries []*target
	for _, o := range m.objectsOf(slices.Collect(maps.Keys(m.objects))) {
		if o.DeviceCode {
			continue
		}
		hasMain, name := definesMain.Match(clex.New([]byte(scratch.Read(o.Source))).WithoutComments()), "library"
		key := name
		if match := objectFolder.FindStringSubmatch(o.Output); match != nil {
			name, key = match[1], match[0]
		} else if hasMain {
			name, key = filetype.Stem(o.Source), o.ID
		} else if t := groups[key]; t != nil && t.compilesSource(o) {
			name, key = filetype.Stem(cmp.Or(o.Output, o.Source)), o.ID
		}
		if groups[key] == nil {
			groups[key] = m.add(record.Static, filepath.Join(m.build.Dir, name), m.build.Dir)
		}
		t := groups[key]
		if t.objects = append(t.objects, o); hasMain {
			t.Kind, t.link = record.Program, new(journal.Link)
		}
	}
	for _, t := range m.targets {
		if t.Kind == record.Static {
			t.File, libraries = "", append(libraries, t)
		}
	}
	for _, t := range m.targets {
		if t.Kind == record.Program {
			t.line = m.choose(t, libraries)
		}
	}
}

func (t *target) compilesSource(o *journal.Object) bool {
	return slices.ContainsFunc(t.objects, func(own *journal.Object) bool { return own.Source == o.Source })
}

// choose returns the libraries for a program. Of those that are builds of one source, it is the one whose macros
// agree best with the program's, and where that does not tell, none.
func (m *model) choose(program *target, libraries []*target) (chosen []*target) {
	agreement := func(t *target) (n int) {
		for _, define := range t.objects[0].Options.Defines {
			if slices.Contains(program.objects[0].Options.Defines, define) {
				n++
			}
		}
		return n
	}
	for _, library := range libraries {
		i := slices.IndexFunc(libraries, func(rival *target) bool {
			return rival != library && slices.ContainsFunc(rival.objects, library.compilesSource) && agreement(rival) >= agreement(library)
		})
		if i < 0 {
			chosen = append(chosen, library)
		} else if agreement(libraries[i]) == agreement(library) && library.Name < libraries[i].Name {
			m.gap("%s could link %s or %s; add the right one to its deps with # keep", program.Name, library.Name, libraries[i].Name)
		}
	}
	return chosen
}
