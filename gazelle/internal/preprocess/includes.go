package preprocess

import (
	"errors"
	"fmt"

	"github.com/rules-hip/rules_hip/gazelle/internal/macro"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
	"github.com/rules-hip/rules_hip/gazelle/internal/search"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
)

// The limits on one translation unit. They end a file that includes itself.
const (
	MaxIncludeDepth = 200 // GCC's and Clang's own limit.
	MaxIncludes     = 200_000
)

// HasInclude implements macro.Scope.
func (w *walk) HasInclude(header string, angled bool) bool {
	found := w.find(w.current, header, angled)
	return found.Problem == "" && found.Traits&search.Partial == 0
}

func (w *walk) include(f *file, i int, certain bool) {
	it, state := &f.Outline.Items[i], &f.items[i]
	switch {
	case it.Flags&scan.Next != 0:
		// It goes on to the header that this one wraps, which is outside the workspace.
	case it.Kind == scan.IncludeExpr:
		w.includeByMacro(f, i, certain)
	default:
		if w.batch != nil {
			w.includesOn(w.batch.Path, f)
		} else if state.found == nil {
			state.found = w.find(f, it.Name, it.Flags&scan.Angled != 0)
		}
		w.includeFound(f, it, state.found, w.takes(f, i), certain)
	}
}

func (w *walk) includeByMacro(f *file, i int, certain bool) {
	it, state := &f.Outline.Items[i], &f.items[i]
	w.effects++
	// A macro can name another header for each includer.
	taken := w.takes(f, i) || w.unit.Compiled
	found, err := w.findExpanded(f, it.Text)
	switch {
	case err == nil:
		w.includeFound(f, it, found, taken, certain)
	case errors.Is(err, macro.ErrOpaque):
		// Conditions that could not be evaluated chose the macro's value, so any of its definitions may hold.
		for _, body := range w.macros.bodies[it.Text] {
			if found, err := w.findExpanded(f, body); err == nil && found.File != nil && !w.aborted {
				w.includeFound(f, it, found, taken, false)
			}
		}
	case w.unit.Compiled && !state.reported:
		state.reported = true
		w.warn(f, it.Line, fmt.Sprintf(`the #include is skipped: %v; "# gazelle:hip_defines" can define its macro`, err))
	}
}

func (w *walk) findExpanded(f *file, operand string) (*search.Result, error) {
	w.current = f
	header, angled, err := macro.Header(operand, w)
	if err != nil {
		return nil, err
	}
	return w.find(f, header, angled), nil
}

// includeFound enters a header. If the #include is taken, it counts as the unit's own.
func (w *walk) includeFound(f *file, it *scan.Item, found *search.Result, taken, certain bool) {
	w.reach(found.Traits)
	if taken {
		if found.Doubt != "" {
			w.warn(f, it.Line, found.Doubt)
		}
		w.unit.Includes = append(w.unit.Includes, found)
		if found.File != nil {
			w.unit.Headers = append(w.unit.Headers, w.header(w.file(found.File)))
		}
		// The sources that implement the header know it by its own path.
		if found.File != nil && found.File.Original != nil {
			w.unit.Includes = append(w.unit.Includes, &search.Result{Header: found.Header, File: found.File.Original})
			w.unit.Headers = append(w.unit.Headers, w.header(w.file(found.File.Original)))
		}
	}
	if found.Respelled != "" && (!w.dialect.hip || found.File == nil) {
		w.block(f, it.Line, certain, fmt.Sprintf("%s is found under that name only on Windows; write %s", found.Header, found.Respelled))
	}
	switch {
	case found.Problem != "":
		hasOwnDeps := w.unit.Rules.Find(func(r *tree.Rule) bool { return r.HasOwnDeps }) != nil
		earlier := w.unit.Blocker
		if w.block(f, it.Line, certain && (!found.Missing || !hasOwnDeps), found.Problem); w.unit.Blocker != earlier {
			w.unit.Blocker.Fix = found.Fix
		}
	case found.File == nil:
	case w.depth >= MaxIncludeDepth || w.entries >= MaxIncludes:
		w.aborted = true
		w.block(f, it.Line, true, fmt.Sprintf("includes nest more than %d deep, or number more than %d; a header may lack its guard", MaxIncludeDepth, MaxIncludes))
	default:
		w.entries++
		w.enter(w.file(found.File), certain)
	}
}
