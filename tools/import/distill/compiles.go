package distill

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/lists"
	"github.com/rules-hip/rules_hip/toolchain/resolver/installed"
	"github.com/rules-hip/rules_hip/tools/import/journal"
	"github.com/rules-hip/rules_hip/tools/import/record"
	"github.com/rules-hip/rules_hip/tools/import/scratch"
)

// compiles groups objects that are compiled alike.
func (m *model) compiles(objects []*journal.Object) (groups []record.Compile) {
	index := map[string]int{}
	for _, o := range objects {
		if !m.inWorkspace(o.Source) {
			m.gap("the build compiles %s, which is outside the workspace; port a folder that holds it too", filepath.Base(o.Source))
			continue
		}
		m.wantIfGenerated(o.Source)
		key := fmt.Sprintf("%#v", []any{o.Language, o.NVCC, o.Options})
		if _, known := index[key]; !known {
			index[key] = len(groups)
			groups = append(groups, m.compile(o))
		}
		groups[index[key]].Sources = append(groups[index[key]].Sources, m.relative(o.Source))
	}
	for i := range groups {
		groups[i].Sources = sorted(groups[i].Sources)
	}
	slices.SortStableFunc(groups, func(a, b record.Compile) int { return cmp.Compare(a.Sources[0], b.Sources[0]) })
	return groups
}

func (d *distiller) wantIfGenerated(name string) {
	if !d.Copy.IsOwn(name) && scratch.Exists(name) && !d.isBehindLink(name) {
		d.wanted[name] = true
	}
}

// isBehindLink tells whether a path reaches one of the project's own files through one of its own links.
func (d *distiller) isBehindLink(name string) bool {
	real, err := filepath.EvalSymlinks(name)
	return err == nil && real != name && d.Copy.IsOwn(real) && scratch.Exists(d.Copy.InOriginal(name))
}

func (d *distiller) compile(o *journal.Object) record.Compile {
	c := record.Compile{Language: o.Language, ByNVCC: o.NVCC}
	c.Defines, c.Flags = d.allPortable(o.Options.Defines), d.flags(o.Options.Flags)
	folders := func(dirs []string) (inside []string) {
		for _, dir := range dirs {
			if d.inWorkspace(dir) && isDir(dir) {
				inside = append(inside, d.relative(dir))
			} else if witness := d.witness(dir); witness != "" {
				c.Installed = lists.AppendNew(c.Installed, witness)
			}
		}
		return inside
	}
	c.QuoteIncludes, c.Includes, c.SystemIncludes = folders(o.Options.QuoteIncludes), folders(o.Options.Includes), folders(o.Options.SystemIncludes)
	for _, name := range o.Options.ForcedIncludes {
		if filepath.IsAbs(name) && d.inWorkspace(name) {
			d.wantIfGenerated(name)
			name = d.relative(name)
		} else if filepath.IsAbs(name) {
			folders([]string{filepath.Dir(name)})
			name = filepath.Base(name)
		}
		c.ForcedIncludes = append(c.ForcedIncludes, filepath.Clean(name))
	}
	return c
}

// flags leaves out those that name a folder of this machine, none of which has a meaning in Bazel's build.
func (d *distiller) flags(words []string) []string {
	return slices.DeleteFunc(d.allPortable(words), func(word string) bool { return strings.Contains(word, "=/") || strings.Contains(word, ",/") })
}

// isToolkits tells whether a folder is the stand-in toolkit's, or a real one's.
func (d *distiller) isToolkits(dir string) bool {
	return scratch.Contains(string(d.Toolkit), dir) || scratch.Exists(filepath.Join(dir, "cuda_runtime.h")) || scratch.Exists(filepath.Join(dir, "libcudart.so"))
}

// witness returns an entry by which an include folder outside the workspace can be found on any machine, and
// remembers where it is on this one. It is empty for a folder that needs no finding.
func (d *distiller) witness(dir string) string {
	if witness, known := d.witnesses[dir]; known {
		return witness
	}
	real := d.Copy.InOriginal(dir)
	entries, _ := os.ReadDir(real)
	if d.isToolkits(real) || installed.IsDefault(real) {
		entries = nil
	}
	included := map[string]bool{"Python.h": true, "mpi.h": true}
	for name := range d.included() {
		included[installed.Entry(name)] = included[installed.Entry(name)] || len(d.byBase[filepath.Base(name)]) == 0
	}
	best, bestRank := "", -1
	for _, entry := range entries {
		rank := 0
		isTaken := slices.ContainsFunc(d.memory.IncludeDirs, func(other string) bool { return scratch.Exists(filepath.Join(other, entry.Name())) })
		for _, merit := range []bool{!isTaken, included[entry.Name()], entry.IsDir()} {
			if rank *= 2; merit {
				rank++
			}
		}
		if rank > bestRank {
			best, bestRank = entry.Name(), rank
		}
	}
	if d.witnesses[dir] = best; best != "" {
		d.memory.IncludeDirs = append(d.memory.IncludeDirs, real)
	}
	return best
}
