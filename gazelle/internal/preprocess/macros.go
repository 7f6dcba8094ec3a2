package preprocess

import (
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/internal/macro"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
)

// macroIndex is what the whole workspace does with macros.
type macroIndex struct {
	// changed has the macros that some file defines or undefines, and that some directive can see.
	changed map[string]bool
	// inHeaders has those of them that a header defines, which are therefore not the user's options.
	inHeaders map[string]bool
	// bodies has the text of each definition of a macro, live or not.
	bodies map[string][]string
	// entries has the macros that may make main or a test case.
	entries map[string]bool
	// testsPass tells that some condition tells the device pass from the host pass.
	testsPass bool
	// wrapsHasInclude tells that some macro expands to __has_include.
	wrapsHasInclude bool
}

const hasInclude = "__has_include"

// indexMacros also marks what the walks can ignore: include guards, and the many macros that only code uses.
func indexMacros(files []*file) macroIndex {
	tests := map[string]int{}
	bodies := map[string][]string{}
	for _, f := range files {
		if f == nil {
			continue
		}
		for i := range f.Outline.Items {
			switch it := &f.Outline.Items[i]; it.Kind {
			case scan.If, scan.Elif, scan.IncludeExpr:
				for name := range macro.Names(it.Text) {
					tests[name]++
				}
			case scan.Define, scan.Undef:
				bodies[it.Name] = append(bodies[it.Name], it.Text)
			}
		}
	}
	for _, f := range files {
		if f != nil && tests[f.Outline.Guard] == 1 && len(bodies[f.Outline.Guard]) == 1 {
			f.once = true
			delete(tests, f.Outline.Guard)
		}
	}
	visible, pastes := closure(tests, bodies)
	index := macroIndex{
		changed: map[string]bool{}, inHeaders: map[string]bool{}, bodies: bodies, entries: findEntryMacros(files, bodies),
		testsPass: visible["__CUDA_ARCH__"] || visible["__HIP_DEVICE_COMPILE__"],
	}
	for _, f := range files {
		if f == nil {
			continue
		}
		for i := range f.Outline.Items {
			it := &f.Outline.Items[i]
			if it.Kind != scan.Define && it.Kind != scan.Undef {
				continue
			}
			// Pasting can make any name.
			if f.items[i].ignored = !visible[it.Name] && !index.entries[it.Name] && (!pastes || it.Name == f.Outline.Guard); !f.items[i].ignored {
				index.changed[it.Name] = true
				index.wrapsHasInclude = index.wrapsHasInclude || strings.Contains(it.Text, hasInclude)
				index.inHeaders[it.Name] = index.inHeaders[it.Name] || it.Kind == scan.Define && !f.IsSource()
			}
		}
	}
	return index
}

// closure returns the names that directives mention, directly or through macros, and whether one pastes tokens.
func closure(tests map[string]int, bodies map[string][]string) (visible map[string]bool, pastes bool) {
	visible = make(map[string]bool, len(tests))
	var queue []string
	for name := range tests {
		queue = append(queue, name)
	}
	for len(queue) > 0 {
		name := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		if visible[name] {
			continue
		}
		visible[name] = true
		for _, body := range bodies[name] {
			pastes = pastes || strings.Contains(body, "##")
			for inner := range macro.Names(body) {
				queue = append(queue, inner)
			}
		}
	}
	return visible, pastes
}
