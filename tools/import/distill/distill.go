// Package distill turns what was seen of a project's builds into its record. The result depends on neither the
// order of parallel jobs nor the place of the project.
package distill

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/resolver/installed"
	"github.com/rules-hip/rules_hip/tools/import/record"
	"github.com/rules-hip/rules_hip/tools/import/scratch"
)

type distiller struct {
	*Trace
	outputs
	record record.Record
	memory installed.Memory
	// taken has the IDs of targets and of tests.
	taken map[string]bool
	// wanted are the generated files that must be stored.
	wanted map[string]bool
	// witnesses has the entry that stands for each installed include folder.
	witnesses map[string]string
}

// Distill returns the record, which is yet to be sealed, and what only this machine can use.
func Distill(t *Trace) (*record.Record, installed.Memory) {
	d := &distiller{Trace: t, outputs: findOutputs(t), taken: map[string]bool{}, wanted: map[string]bool{}, witnesses: map[string]string{}}
	d.record.Format = record.Format
	for _, b := range t.Builds {
		m := newModel(d, b)
		m.addTargets()
		m.addTests()
		for _, t := range m.targets {
			d.record.Targets = append(d.record.Targets, t.Target)
		}
		d.addBuildFiles(b.BuildFiles...)
	}
	d.addFiles()
	for _, b := range t.Builds {
		described := b.Build
		described.Dir, described.Gaps = d.relative(b.Dir), sorted(b.Gaps)
		d.record.Builds = append(d.record.Builds, described)
	}
	for _, dir := range t.Unasked {
		d.record.Unasked = append(d.record.Unasked, d.relative(dir))
	}
	d.record.BuildFiles = sorted(d.record.BuildFiles)
	slices.SortFunc(d.record.Targets, func(a, b record.Target) int { return cmp.Or(cmp.Compare(a.Dir, b.Dir), cmp.Compare(a.Name, b.Name)) })
	return &d.record, d.memory
}

func (d *distiller) addBuildFiles(names ...string) {
	for _, name := range names {
		if d.inWorkspace(name) && d.Copy.IsOwn(name) && scratch.Exists(name) && !isDir(name) {
			d.record.BuildFiles = append(d.record.BuildFiles, d.relative(name))
		}
	}
}

func (d *distiller) relative(name string) string { return scratch.Relative(d.Copy.Root, name) }

// inWorkspace is false too for what CMake's FetchContent downloads, which counts as a library to be installed.
func (d *distiller) inWorkspace(name string) bool {
	return scratch.Contains(d.Copy.Workspace, name) && (!strings.Contains(name, "/_deps/") || d.Copy.IsOwn(name))
}

// portable takes the paths of the copy and of the stand-ins out of some text.
func (d *distiller) portable(text string) string {
	pairs := []string{d.Toolkit.Bin("") + "/", "", string(d.Toolkit), "/usr/local/cuda"}
	for dir, up := d.Copy.Root, record.Root; scratch.Contains(d.Copy.Base, dir); dir, up = filepath.Dir(dir), up+"/.." {
		pairs = append(pairs, dir, up)
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

func (d *distiller) allPortable(texts []string) (portable []string) {
	for _, text := range texts {
		portable = append(portable, d.portable(text))
	}
	return portable
}

// home returns the folder of the project's in which to describe something that was made in dir.
func (d *distiller) home(dir string) string {
	for ; scratch.Contains(d.Copy.Root, dir); dir = filepath.Dir(dir) {
		if d.Copy.IsOwn(dir) && (scratch.Exists(filepath.Join(dir, "CMakeLists.txt")) || d.hasBuildFile[dir]) {
			return d.relative(dir)
		}
	}
	return "."
}

// unique returns a name that nothing of its kind in the folder has.
func (d *distiller) unique(kind, dir, name string) string {
	for candidate, n := name, 2; ; candidate, n = fmt.Sprint(name, "_", n), n+1 {
		if key := kind + dir + ":" + candidate; !d.taken[key] {
			d.taken[key] = true
			return candidate
		}
	}
}

func sorted(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }
