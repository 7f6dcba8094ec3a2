package link

import (
	"fmt"
	"slices"

	"github.com/rules-hip/rules_hip/gazelle/internal/preprocess"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
)

// candidate is a definition that a mention may mean.
type candidate struct {
	definition
	kinship tree.Kinship
}

// candidates appends the definitions of a name that user can know of, as they are from the folder of the unit from.
func (l *Linker) candidates(found []candidate, e *entry, user, from *preprocess.Unit) []candidate {
	dir := from.File.Dir
	l.seen = l.seenBy(l.seen[:0], e, user)
	for _, i := range l.seen {
		by := &e.declarers[i]
		// Nearly every name has one prototype and one definition, and needs no pools.
		if len(by.offers) == 1 && len(by.prototypes) <= 1 && l.role(by.offers[0].unit) != Program &&
			(by.prototypes == nil || isFinal(symbolOf(by.prototypes[0]))(by.offers[0].Item)) {
			found = append(found, candidate{by.offers[0], by.kinship(dir, by.offers[0], true)})
			continue
		}
		a := l.answer(by)
		for _, p := range a.offered {
			for _, d := range p.near(dir) {
				found = append(found, candidate{d, by.kinship(dir, d, len(p.definitions) == 1)})
			}
		}
		for _, prototype := range a.unanswered {
			found = l.bestFits(found, e, prototype, dir, a.isDefined)
		}
	}
	return found
}

// kinship returns what an offer is to the code in a folder. That both include the declarer speaks for it.
func (by *declarer) kinship(from *tree.Dir, d definition, isAlone bool) tree.Kinship {
	header, source := by.unit.File, d.unit.File
	switch kinship := from.KinshipOf(source); {
	case kinship == tree.Related || header.Dir.Program == source.Dir.Program || isAlone && header.Stem() == source.Stem():
		return tree.Related
	case isAlone:
		return tree.Doubtful
	default:
		return kinship
	}
}

// bestFits appends the definitions that fit a prototype best, though their sources do not see it.
func (l *Linker) bestFits(found []candidate, e *entry, prototype *scan.Item, from *tree.Dir, onlyExact bool) []candidate {
	for looseness := range len(fitsOf(prototype, false)) {
		start := len(found)
		for _, overridable := range [...]bool{false, true} {
			for _, d := range l.pool(e, fitsOf(prototype, overridable)[looseness]).near(from) {
				found = append(found, candidate{d, from.KinshipOf(d.unit.File)})
			}
		}
		if looseness > 0 {
			found = append(found[:start], keepNearest(found[start:], from)...)
		}
		if onlyExact || slices.ContainsFunc(found[start:], func(c candidate) bool { return c.kinship != tree.Unrelated }) {
			break
		}
	}
	return found
}

// keepNearest drops all but the nearest of definitions that may be one function under several spellings.
func keepNearest(found []candidate, from *tree.Dir) []candidate {
	place := func(c candidate) []int { return []int{int(c.kinship), -sharedDepth(from, c.unit.File.Dir)} }
	if len(found) < 2 {
		return found
	}
	best := place(slices.MinFunc(found, func(a, b candidate) int { return slices.Compare(place(a), place(b)) }))
	return slices.DeleteFunc(found, func(c candidate) bool { return !slices.Equal(place(c), best) })
}

// bySymbol sorts candidates so that those of one symbol are together, and the best for u is the first of them.
func (l *Linker) bySymbol(u *preprocess.Unit, found []candidate) [][]candidate {
	var groups [][]candidate
	places := map[symbol]int{}
	for _, c := range found {
		i, known := places[c.symbol()]
		if !known {
			i, places[c.symbol()], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], c)
	}
	for _, rivals := range groups {
		slices.SortStableFunc(rivals, func(a, b candidate) int { return slices.Compare(l.score(u, a), l.score(u, b)) })
	}
	return groups
}

// score is lower for the better source of a symbol.
func (l *Linker) score(u *preprocess.Unit, c candidate) []int {
	return []int{
		int(c.kinship), one(c.isOverridable()), one(c.unit != u), one(!inOneProgram(u, c.unit)),
		-sharedDepth(u.File.Dir, c.unit.File.Dir), int(l.role(c.unit)), one(!includesNamesake(u, c.unit)),
	}
}

func one(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// inOneProgram tells whether the rule of a program lists both units.
func inOneProgram(a, b *preprocess.Unit) bool {
	program := a.Rules.Find(tree.IsProgram)
	return program != nil && slices.Contains(b.Rules, program)
}

// includesNamesake tells whether a unit includes a header with the stem of a source: foo.h goes with foo.cu.
func includesNamesake(u, source *preprocess.Unit) bool {
	return slices.ContainsFunc(u.Headers, func(h *preprocess.Unit) bool { return h.File.Stem() == source.File.Stem() })
}

// sharedDepth grows with the length of the path that two folders share, and is greatest if they are one.
func sharedDepth(a, b *tree.Dir) int {
	if a == b {
		return len(a.Path) + 1
	}
	for !tree.Contains(a.Path, b.Path) {
		a = a.Parent
	}
	return len(a.Path)
}

// nameTheGuess warns unless the first of the rivals is plainly the one that u means.
func (l *Linker) nameTheGuess(u *preprocess.Unit, rivals []candidate) {
	first := rivals[0]
	switch first.kinship {
	case tree.Unrelated:
		l.warn(u, first, "%s: warning: it uses %s, which only another program's %s defines, so that is not linked; "+
			`if it is meant, add its library to deps with "# keep"`, u.File.Path, first.Name, first.unit.File.Path)
		return
	case tree.Doubtful:
		l.warn(u, first, "%s: warning: %s is taken from %s, in another program's folder; to confirm that, "+
			`mark the dependency "# keep"`, u.File.Path, first.Name, first.unit.File.Path)
	case tree.Related:
	}
	i := slices.IndexFunc(rivals, func(c candidate) bool {
		return c.unit.File != first.unit.File && c.kinship != tree.Unrelated && c.Flags&scan.Weak == 0
	})
	if i < 0 || !u.Compiled || l.role(first.unit) != Library || first.Flags&(scan.Weak|scan.Overridable) == scan.Weak {
		return
	}
	second, home := rivals[i], first.unit.File.Dir
	isClose := home == u.File.Dir || home.Program != nil && home.Program.Parent != nil && home.Program == u.File.Dir.Program || includesNamesake(u, first.unit)
	if slices.Equal(l.score(u, first), l.score(u, second)) || first.isOverridable() ||
		!isClose && second.kinship == tree.Related && l.role(second.unit) == Library {
		l.warn(first.unit, first, `%s:%d: warning: %s is also defined in %s, and this one is linked; `+
			`to link the other, name this file in "# gazelle:exclude"`, first.unit.File.Path, first.Line, first.Name, second.unit.File.Path)
	}
}

// warn gives one warning about a unit for each source that it is torn about.
func (l *Linker) warn(about *preprocess.Unit, c candidate, format string, args ...any) {
	if key := [2]*tree.File{about.File, c.unit.File}; about.File.Dir.Vendored == nil && !l.warned[key] {
		l.warned[key] = true
		l.Warnings = append(l.Warnings, fmt.Sprintf(format, args...))
	}
}
