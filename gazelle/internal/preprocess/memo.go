package preprocess

import (
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/internal/macro"
	"github.com/rules-hip/rules_hip/gazelle/internal/search"
)

// Following every header from every source would take time in the square of a project's size. But most headers
// change no macro that a condition sees, and hold nothing for their includer. The outcome of following one then
// hangs on a few facts, and while those hold it need not be followed again.

// slot is the state of one macro.
type slot struct {
	name string
	// value is the macro if walk is the current walk, which has then changed it.
	walk  int
	value *macro.Macro
	// initial is the macro in dialect before any change, and withCUDA is the macro once a CUDA header is seen.
	dialect           *dialect
	initial, withCUDA *macro.Macro
	// varies tells that the macro can change within a translation unit.
	varies bool
}

// fact is that a macro has a value, or else that a file which is entered once has been.
type fact struct {
	slot  *slot
	value *macro.Macro
	file  *file
}

// maxFacts bounds what a summary may hang on, since checking more would cost as much as following the file.
const maxFacts = 24

// summary stands for following a file and all that it includes.
type summary struct {
	file     *file
	dialect  *dialect
	facts    []fact
	traits   search.Traits
	included []*summary
	// unfolded is the latest walk that marked its files as entered.
	unfolded int
}

// condition is the text of an #if, with its latest outcome and the facts that gave that.
type condition struct {
	macro.Condition
	evaluated bool
	facts     []fact
	truth     macro.Truth
	err       error
}

// condition returns the one condition of a text, unless the text may look for a header, which depends on the file.
func (p *preprocessor) condition(text string) *condition {
	c := p.conditions[text]
	if c == nil {
		c = &condition{Condition: macro.ParseCondition(text)}
		if !p.macros.wrapsHasInclude && !strings.Contains(text, hasInclude) {
			p.conditions[text] = c
		}
	}
	return c
}

func (w *walk) slot(name string) *slot {
	s := w.slots[name]
	if s == nil {
		s = &slot{name: name, varies: w.macros.changed[name]}
		w.slots[name] = s
	}
	return s
}

func (w *walk) valueOf(s *slot) *macro.Macro {
	if s.walk == w.id {
		return s.value
	}
	if s.dialect != w.dialect {
		s.dialect, s.initial, s.withCUDA = w.dialect, w.dialect.macros[s.name], w.dialect.cudaMacros[s.name]
		if s.initial == nil && !w.macros.inHeaders[s.name] && w.dialect.comesFromOutside(s.name) {
			s.initial = macro.Uncertain
		}
		s.varies = s.varies || s.withCUDA != nil
	}
	if s.initial == nil && w.seen&search.CUDA != 0 {
		return s.withCUDA
	}
	return s.initial
}

// Lookup implements macro.Scope.
func (w *walk) Lookup(name string) *macro.Macro {
	s := w.slot(name)
	w.looked = append(w.looked, fact{slot: s, value: w.valueOf(s)})
	return w.valueOf(s)
}

// set changes a macro.
func (w *walk) set(s *slot, value *macro.Macro) {
	// A header that a summary stood for must not be entered afresh now that it could turn out otherwise.
	if slices.ContainsFunc(w.skipped, func(skipped *summary) bool {
		return slices.ContainsFunc(skipped.facts, func(f fact) bool { return f.slot == s })
	}) {
		w.unfold(w.skipped)
		w.skipped = w.skipped[:0]
	}
	s.walk, s.value, s.varies = w.id, value, true
	w.effects++
}

func (w *walk) unfold(summaries []*summary) {
	for _, s := range summaries {
		if s.unfolded != w.id && (!s.file.once || s.file.entered != w.id) {
			s.unfolded, s.file.entered = w.id, w.id
			w.unfold(s.included)
		}
	}
}

func (w *walk) hold(facts []fact) bool {
	for _, f := range facts {
		if f.file != nil && f.file.entered != w.id || f.file == nil && w.valueOf(f.slot) != f.value {
			return false
		}
	}
	return true
}

// rely notes that the outcome of the file being followed hangs on facts.
func (w *walk) rely(facts ...fact) {
	for _, f := range facts {
		switch {
		case f.file == nil && !f.slot.varies || slices.Contains(w.facts[w.firstFact:], f):
		case len(w.facts)-w.firstFact < maxFacts:
			w.facts = append(w.facts, f)
		default:
			w.effects++
			return
		}
	}
}

// skip applies a summary of the file, and tells whether there was one that holds.
func (w *walk) skip(f *file) bool {
	for _, s := range f.summaries {
		if s.dialect == w.dialect && w.hold(s.facts) {
			w.rely(s.facts...)
			w.reach(s.traits)
			w.included = append(w.included, s)
			if len(s.facts) > 0 {
				w.skipped = append(w.skipped, s)
			}
			return true
		}
	}
	return false
}

// summarize follows a file, and keeps a summary of that if it had no effect.
func (w *walk) summarize(f *file, certain bool) {
	effects, traits, firstFact, firstIncluded := w.effects, w.traits, w.firstFact, len(w.included)
	w.traits, w.firstFact = 0, len(w.facts)
	w.depth++
	w.run(f, 0, len(f.items), certain)
	w.depth--

	facts, included := w.facts[w.firstFact:], w.included[firstIncluded:]
	w.facts, w.included, w.firstFact = w.facts[:w.firstFact], w.included[:firstIncluded], firstFact
	if w.effects == effects && !w.aborted && (w.depth > 0 || !w.unit.Compiled) {
		s := &summary{file: f, dialect: w.dialect, facts: slices.Clone(facts), traits: w.traits, included: slices.Clone(included)}
		f.summaries = append(slices.DeleteFunc(f.summaries, func(old *summary) bool { return old.dialect == w.dialect }), s)
		w.rely(s.facts...)
		w.included = append(w.included, s)
	}
	w.traits |= traits
}
