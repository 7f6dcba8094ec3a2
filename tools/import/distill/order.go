package distill

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/lists"
	"github.com/rules-hip/rules_hip/tools/import/record"
)

// orderLibraries fills in Links. A linker reads archives once and in order, and Bazel orders them by their
// dependencies alone, which a link line does not tell. So a library depends on the archives that follow it in every
// line that has it, which include all that it needs.
func (m *model) orderLibraries() {
	followers := map[*target][]*target{}
	for _, t := range m.targets {
		var line []*target
		for i, library := range t.line {
			t.Links = lists.AppendNew(t.Links, library.ID())
			// The last mention of an archive is the one that must hold.
			if t.link != nil && (library.Kind == record.Static || library.Kind == record.Objects) && !slices.Contains(t.line[i+1:], library) {
				line = append(line, library)
			}
		}
		for i, library := range line {
			after := slices.DeleteFunc(slices.Clone(line[i+1:]), func(next *target) bool { return !m.mayNeed(library, next) })
			if before, seen := followers[library]; seen {
				after = slices.DeleteFunc(before, func(next *target) bool { return !slices.Contains(after, next) })
			}
			followers[library] = after
		}
		markCycles(t)
	}
	for _, t := range m.targets {
		for _, next := range followers[t] {
			isImplied := slices.ContainsFunc(followers[t], func(between *target) bool { return slices.Contains(followers[between], next) })
			// An archive may itself hold these objects.
			if !isImplied && !reaches(next, t, followers) {
				t.Links = lists.AppendNew(t.Links, next.ID())
			}
		}
	}
}

// mayNeed is false too for a bundled library that the build does not declare as needed, such as the framework of a test.
func (m *model) mayNeed(library, next *target) bool {
	return next.Kind == record.Static && (m.build.Needs == nil || !m.isOthers(next) || slices.Contains(m.build.Needs[library.Name], next.Name))
}

func reaches(from, to *target, followers map[*target][]*target) bool {
	return slices.Contains(from.line, to) || slices.ContainsFunc(followers[from], func(next *target) bool { return slices.Contains(next.line, to) })
}

// markCycles has archives that need one another linked whole, since no order of them works. A link shows them by
// naming two of them twice, or by a group.
func markCycles(t *target) {
	isGrouped := slices.ContainsFunc(t.LinkFlags, func(flag string) bool {
		return slices.Contains([]string{"-Wl,--start-group", "-Wl,-(", "-Xlinker=--start-group"}, flag)
	})
	var repeated []*target
	for i, library := range t.line {
		if library.Kind == record.Static && (isGrouped || slices.Contains(t.line[:i], library)) {
			repeated = lists.AppendNew(repeated, library)
		}
	}
	for _, library := range repeated {
		first := slices.Index(t.line, library)
		between := t.line[first+1:]
		if end := slices.Index(between, library); !isGrouped {
			between = between[:end]
		}
		library.Whole = library.Whole || slices.ContainsFunc(between, func(other *target) bool { return other.Kind == record.Static })
	}
}
