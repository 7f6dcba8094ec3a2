package preprocess

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/rules-hip/rules_hip/gazelle/internal/macro"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
	"github.com/rules-hip/rules_hip/gazelle/internal/search"
)

// walk is one pass of the preprocessor over one translation unit.
type walk struct {
	*preprocessor
	id      int
	unit    *Unit
	dialect *dialect
	// current is the file whose directive is being evaluated.
	current *file
	// traits are those of the headers reached from the file being walked, and seen those of all so far.
	traits, seen search.Traits
	// effects counts whatever keeps a file from having a summary.
	effects        int
	depth, entries int
	aborted        bool
	hazards        []hazard
	// hasKernel tells that the source itself defines one.
	hasKernel bool

	// facts, from firstFact on, and the end of included are what the summary of the current file will hold.
	facts     []fact
	firstFact int
	included  []*summary
	// skipped are the summaries that stood for files, and looked is what the latest directive looked up.
	skipped []*summary
	looked  []fact
}

func (p *preprocessor) walk(f *file, u *Unit, d *dialect) {
	w := &p.latest
	*w = walk{preprocessor: p, id: w.id + 1, unit: u, dialect: d, facts: w.facts[:0], included: w.included[:0], skipped: w.skipped[:0], looked: w.looked}
	if d.hip && d.compat {
		w.seen = search.CUDA // The prelude includes the runtime.
	}
	if p.batch != nil {
		w.includeForced(f)
	}
	w.enter(f, true)
	u.Traits |= w.seen
	w.judgeHazards()
}

// orAsHIP is the other cure for what the rules mend in CUDA files alone.
const orAsHIP = ", or list the source in the as_hip attribute of its rule"

// enter walks a file. Here and below, certain is false under a condition that could not be evaluated: its
// includes are kept, but nothing in it is a reason to set the unit aside.
func (w *walk) enter(f *file, certain bool) {
	if w.depth > 0 && w.skip(f) {
		return
	}
	if f.once && f.entered == w.id {
		w.rely(fact{file: f})
		return
	}
	if f.Err != nil {
		w.block(f, 1, certain, f.Err.Error())
	}
	if !w.dialect.hip && strings.ContainsFunc(f.Path, func(r rune) bool { return r > unicode.MaxASCII }) {
		w.block(f, 1, certain, "the path is not ASCII, which Bazel 7 cannot check in a C or C++ compile; rename the file")
	}
	if quirk := f.Outline.Quirk; quirk != "" && !w.dialect.hip {
		w.block(f, 1, certain, "the file is saved "+quirk+", which the host compiler cannot read; save it as plain UTF-8"+orAsHIP)
	}
	f.entered = w.id
	w.summarize(f, certain)
}

func (w *walk) reach(traits search.Traits) {
	w.traits |= traits
	w.seen |= traits
}

// run walks the items from start to end.
func (w *walk) run(f *file, start, end int, certain bool) {
	for i := start; i < end && !w.aborted; i++ {
		switch it := &f.Outline.Items[i]; it.Kind {
		case scan.If:
			i = w.conditional(f, i, certain)
		case scan.Include, scan.IncludeExpr:
			w.include(f, i, certain)
		case scan.Define, scan.Undef:
			w.define(f, i, certain)
		case scan.Error:
			// A third party's header may have defined what the condition wants. Under a record's flags the project is known
			// to build, so there it is likely that the system's have.
			w.block(f, it.Line, certain && (w.seen&search.ThirdParty == 0 && w.batch == nil || it.Text[0] != '#'), it.Text)
		case scan.Invocation:
			w.invoke(it)
		case scan.Qualifier:
			if certain && !w.dialect.hip {
				w.reach(search.Qualified)
			}
		case scan.Launch, scan.Watched:
			if w.unit.Compiled && w.dialect.objection(it) != "" {
				w.effects++
				if certain && !f.IsForeign() {
					w.hazards = append(w.hazards, hazard{f, it})
				}
			}
		default:
			if w.dialect.c && it.Flags&(scan.Inline|scan.Local) == scan.Inline {
				w.reach(search.InlineOnly)
			}
			w.hasKernel = w.hasKernel || certain && w.depth == 1 && it.Flags&scan.Kernel != 0
			if w.takes(f, i) {
				w.unit.Code = append(w.unit.Code, it)
			}
		}
	}
}

// takes tells whether a live item is the unit's to hold.
func (w *walk) takes(f *file, i int) bool {
	it, state := &f.Outline.Items[i], &f.items[i]
	top := w.depth == 1
	switch {
	case w.batch != nil:
		isNew := state.takenBy != w.batch
		state.takenBy = w.batch
		return isNew
	case !w.unit.Compiled:
		if !top || state.own || f.implements && it.Kind >= scan.Code && it.Kind != scan.Declaration {
			return false
		}
		state.own = true
		return true
	case top:
		return true
	case state.own, it.Kind == scan.Definition && !f.implements:
		return false
	}
	w.effects++
	return true
}

// conditional walks the live branches of the conditional that starts at item i, and returns its #endif.
func (w *walk) conditional(f *file, i int, certain bool) int {
	items := f.Outline.Items
	for decided := false; items[i].Kind != scan.Endif; i = int(items[i].End) {
		if decided {
			continue
		}
		truth := macro.True
		// The guard of a file that is entered once is passed.
		if items[i].Kind != scan.Else && (i > 0 || f.Outline.Guard == "" || !f.items[1].ignored) {
			truth = w.evaluate(f, i)
		}
		certain = certain && truth != macro.Unknown
		if truth != macro.False {
			w.run(f, i+1, int(items[i].End), certain)
		}
		decided = truth == macro.True
	}
	return i
}

func (w *walk) evaluate(f *file, i int) macro.Truth {
	it, state := &f.Outline.Items[i], &f.items[i]
	if state.condition == nil {
		state.condition = w.condition(it.Text)
	}
	c := state.condition
	w.current = f
	if !c.evaluated || !w.hold(c.facts) {
		w.looked = w.looked[:0]
		c.truth, c.err = c.Evaluate(w)
		c.evaluated, c.facts = true, append(c.facts[:0], w.looked...)
	}
	w.rely(c.facts...)
	truth, err := c.truth, c.err
	switch {
	case state.reported:
	case err != nil:
		state.reported = true
		w.warn(f, it.Line, fmt.Sprintf("the condition cannot be evaluated, so its includes are kept: %v", err))
	case w.unit.Compiled && truth != macro.Unknown:
		state.reported = true
		w.noteSwitches(f, i, truth)
	}
	return truth
}

func (w *walk) define(f *file, i int, certain bool) {
	it, state := &f.Outline.Items[i], &f.items[i]
	if it.Kind == scan.Define && w.depth == 1 && w.unit.Compiled {
		w.unit.Code = append(w.unit.Code, it)
	}
	if state.ignored {
		return
	}
	if it.Kind == scan.Define && state.macro == nil {
		state.macro = macro.Parse(it.Text)
	}
	value := state.macro
	// A guard holds wherever its file could be met again.
	if !certain && it.Name != f.Outline.Guard {
		value = macro.Uncertain
	}
	w.set(w.slot(it.Name), value)
}

// block notes a reason why the unit cannot build. What another's library includes is that library's business.
func (w *walk) block(f *file, line int32, certain bool, reason string) {
	if !w.unit.Compiled {
		return
	}
	w.effects++
	if certain && w.unit.Blocker == nil && !f.IsForeign() {
		w.unit.Blocker = &Blocker{File: f.Path, Line: int(line), Reason: reason, Source: w.unit.File.Path}
	}
}
