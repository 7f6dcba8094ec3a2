package distill

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/toolchain/lists"
	"github.com/rules-hip/rules_hip/toolchain/resolver/installed"
	"github.com/rules-hip/rules_hip/tools/import/journal"
	"github.com/rules-hip/rules_hip/tools/import/record"
	"github.com/rules-hip/rules_hip/tools/import/scratch"
)

// model is one build on its way into the record.
type model struct {
	*distiller
	build   *Build
	objects map[string]*journal.Object
	targets []*target
	// byMarks has targets by a link's ID, or by the joined IDs of an archive's objects.
	byMarks map[string]*target
}

type target struct {
	record.Target
	objects []*journal.Object
	// line has the targets on its link line, in order and with repeats.
	line []*target
	link *journal.Link
}

func newModel(d *distiller, b *Build) *model {
	m := &model{distiller: d, build: b, objects: map[string]*journal.Object{}, byMarks: map[string]*target{}}
	for _, e := range b.Entries {
		// A wildcard may pick up the sources that CMake identifies compilers with.
		if o := e.Object; o != nil && !strings.Contains(o.Source, "/CompilerId") {
			m.objects[o.ID] = o
		}
	}
	return m
}

func (m *model) gap(format string, args ...any) {
	m.build.Gaps = append(m.build.Gaps, fmt.Sprintf(format, args...))
}

func (m *model) addTargets() {
	if m.build.System == record.CompileCommands {
		m.guessLinks()
	} else {
		m.addLinked()
	}
	m.addLooseObjects()
	m.dropOthers()
	m.shareObjects()
	for _, t := range m.targets {
		t.Compiles = m.compiles(t.objects)
	}
	m.orderLibraries()
}

func (m *model) isOthers(t *target) bool { return m.Copy.IsOthers(filepath.Join(m.Copy.Root, t.Dir)) }

// dropOthers removes the targets of bundled projects that the project's own do not link.
func (m *model) dropOthers() {
	kept := slices.DeleteFunc(slices.Clone(m.targets), m.isOthers)
	isKept := map[*target]bool{}
	for ; len(kept) > 0; kept = kept[1:] {
		if t := kept[0]; !isKept[t] {
			isKept[t], kept = true, append(kept, t.line...)
		}
	}
	m.targets = slices.DeleteFunc(m.targets, func(t *target) bool { return !isKept[t] })
	maps.DeleteFunc(m.byMarks, func(_ string, t *target) bool { return !isKept[t] })
}

func (m *model) addLinked() {
	// An archive has the name that the build gives it, rather than that of a copy.
	slices.SortStableFunc(m.archives, func(a, b journal.Input) int { return cmp.Compare(len(a.Path), len(b.Path)) })
	for _, named := range []bool{true, false} {
		for _, archive := range m.archives {
			if _, found := m.build.Names[archive.Path]; found == named {
				m.archive(archive)
			}
		}
	}
	links := m.links()
	for _, link := range links {
		m.addLink(link)
	}
	for _, link := range links {
		if t := m.byMarks[link.ID]; t != nil {
			for _, in := range link.Inputs {
				m.addInput(t, in)
			}
		}
	}
}

// links returns those that matter. A file that is linked again, as by a goal with other flags, counts once, unless
// the later one was kept under another name or was tested.
func (m *model) links() (links []*journal.Link) {
	ran, linked := map[string]bool{}, map[string]bool{}
	for _, e := range m.build.Entries {
		if e.Run != nil {
			ran[e.Run.Link] = true
		}
	}
	for _, e := range m.build.Entries {
		if l := e.Link; l != nil && !linked[l.ID] && (!linked[l.Output] || ran[l.ID] || m.placeOf(l) != l.Output) {
			linked[l.ID], linked[l.Output] = true, true
			links = append(links, l)
		}
	}
	slices.SortStableFunc(links, func(a, b *journal.Link) int { return cmp.Compare(a.Output, b.Output) })
	return links
}

// placeOf returns where a link's output is in the end.
func (m *model) placeOf(l *journal.Link) string {
	if places := m.places[l.ID]; len(places) > 0 && !slices.Contains(places, l.Output) {
		return places[0]
	}
	return l.Output
}

// versions matches what a shared library's name has for one release, or for one Python.
var versions = regexp.MustCompile(`(\.cpython-[^./]*|\.abi3)?\.so(\.\d+)*$`)

func (m *model) addLink(link *journal.Link) {
	file, kind := m.placeOf(link), record.Program
	if link.Shared {
		if kind = record.Shared; installed.LibraryName(file) == "" || strings.Contains(file, ".cpython-") {
			kind = record.Module
		}
	}
	if t := m.add(kind, file, link.Dir); t != nil {
		t.link, t.LinkedByNVCC, t.LinkFlags = link, link.NVCC, m.flags(link.Flags)
		m.byMarks[link.ID] = t
	}
}

// add makes the target of a file that was made in dir. It returns nil for a download's.
func (m *model) add(kind, file, dir string) *target {
	if strings.Contains(file, "/_deps/") {
		return nil
	}
	name := m.build.Names[file]
	file = versions.ReplaceAllString(file, ".so")
	t := &target{Target: record.Target{Dir: m.home(cmp.Or(name.Dir, m.build.Origins[dir], dir)), Kind: cmp.Or(name.Kind, kind)}}
	t.Name = m.unique("target", t.Dir, cmp.Or(name.Name, installed.LibraryName(file), strings.TrimSuffix(filepath.Base(file), ".so")))
	if !m.inWorkspace(file) {
		file = filepath.Join(m.build.Dir, filepath.Base(file))
	}
	if t.Kind != record.Objects {
		t.File = m.relative(file)
	}
	m.targets = append(m.targets, t)
	return t
}

// objectsOf returns those of the build's objects that some marks stand for.
func (m *model) objectsOf(marks []string) (objects []*journal.Object) {
	for _, mark := range slices.Compact(slices.Sorted(slices.Values(marks))) {
		if o := m.objects[mark]; o != nil {
			objects = append(objects, o)
		}
	}
	// IDs hang on the place of the copy.
	slices.SortFunc(objects, byPaths)
	return objects
}

func byPaths(a, b *journal.Object) int {
	return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Output, b.Output), cmp.Compare(fmt.Sprint(a.Options), fmt.Sprint(b.Options)))
}

// archive returns the target of an archive, or nil if it is not this build's.
func (m *model) archive(in journal.Input) *target {
	key := strings.Join(sorted(in.Marks), " ") + " archive"
	if objects := m.objectsOf(in.Marks); m.byMarks[key] == nil && len(objects) > 0 {
		if m.byMarks[key] = m.add(record.Static, in.Path, objects[0].Dir); m.byMarks[key] != nil {
			m.byMarks[key].objects = objects
		}
	}
	return m.byMarks[key]
}

func (m *model) addInput(t *target, in journal.Input) {
	var library *target
	if in.Archive {
		library = m.archive(in)
	} else if len(in.Marks) > 0 {
		library = m.byMarks[in.Marks[0]]
	}
	objects := m.objectsOf(in.Marks)
	name := cmp.Or(installed.LibraryName(in.Path), installed.LibraryName(strings.TrimPrefix(in.Library, ":")), in.Library)
	switch {
	case library != nil:
		t.line, library.Whole = append(t.line, library), library.Whole || in.Whole && in.Archive
	case len(objects) > 0 && !in.Archive:
		t.objects = lists.AppendNew(t.objects, objects...)
	case m.inWorkspace(in.Path) && m.Copy.IsOwn(in.Path):
		t.Prebuilt = lists.AppendNew(t.Prebuilt, m.relative(in.Path))
	case name != "":
		t.Libraries = lists.AppendNew(t.Libraries, name)
		if dir := filepath.Dir(m.Copy.InOriginal(in.Path)); len(in.Marks) == 0 && in.Path != "" && !m.isToolkits(dir) && !installed.IsDefault(dir) {
			m.memory.LibraryDirs = lists.AppendNew(m.memory.LibraryDirs, dir)
		}
	case scratch.Read(in.Path) != "" && !strings.Contains(in.Path, "/CompilerId"):
		m.gap("%s links %s, which no compiler of the build made; add a rule for it to the target's srcs", t.Name, filepath.Base(in.Path))
	}
}

// addLooseObjects makes targets of the sources that are compiled and never linked.
func (m *model) addLooseObjects() {
	linked := map[string]bool{}
	for _, t := range m.targets {
		for _, o := range t.objects {
			linked[o.Source] = true
		}
	}
	libraries := map[Name]*target{}
	for _, o := range m.objectsOf(slices.Collect(maps.Keys(m.objects))) {
		switch {
		case o.DeviceCode:
			if t := m.add(record.DeviceCode, o.Output, o.Dir); t != nil {
				t.objects = []*journal.Object{o}
			}
			continue
		case linked[o.Source] || strings.Contains(o.Source, "/_deps/"):
			continue
		}
		linked[o.Source] = true
		name := m.build.Names[o.Output]
		if name.Name == "" {
			name.Dir = m.home(o.Dir)
		}
		if libraries[name] == nil {
			libraries[name] = m.addObjects(o)
		}
		libraries[name].objects = append(libraries[name].objects, o)
	}
}

// addObjects makes a target for objects that have no file of their own, named after the first.
func (m *model) addObjects(first *journal.Object) *target {
	name := m.build.Names[first.Output]
	t := &target{Target: record.Target{Dir: m.home(cmp.Or(name.Dir, first.Dir)), Kind: record.Objects}}
	t.Name = m.unique("target", t.Dir, cmp.Or(name.Name, filetype.Stem(first.Source)+"_objects"))
	m.targets = append(m.targets, t)
	return t
}

// shareObjects moves to a target of their own the objects that the same several targets link, and those that the
// build itself names as a target.
func (m *model) shareObjects() {
	users := map[*journal.Object]string{}
	for _, t := range m.targets {
		for _, o := range t.objects {
			users[o] += t.ID() + "\n"
		}
	}
	shared, moved := map[string]*target{}, map[*journal.Object]bool{}
	for _, t := range slices.Clone(m.targets) {
		var first []*target
		t.objects = slices.DeleteFunc(t.objects, func(o *journal.Object) bool {
			key := users[o]
			if name := m.build.Names[o.Output]; name.Kind == record.Objects && t.Kind != record.Objects {
				key = name.Name
			} else if strings.Count(key, "\n") == 1 {
				return false
			}
			if shared[key] == nil {
				shared[key] = m.addObjects(o)
			}
			if !moved[o] {
				moved[o], shared[key].objects = true, append(shared[key].objects, o)
			}
			first = lists.AppendNew(first, shared[key])
			return true
		})
		t.line = append(first, t.line...)
	}
}
