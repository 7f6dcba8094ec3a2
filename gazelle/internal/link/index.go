package link

import (
	"cmp"
	"iter"
	"slices"

	"github.com/rules-hip/rules_hip/gazelle/internal/preprocess"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
)

func definitions(u *preprocess.Unit) iter.Seq[definition] {
	return func(yield func(definition) bool) {
		for _, it := range u.Code {
			if u.Compiled && it.Kind == scan.Definition && it.Flags&scan.Local == 0 && !yield(definition{u, it}) {
				return
			}
		}
	}
}

// entry is what is known about one name.
type entry struct {
	declarers []declarer
	// byUnit has the indices of each unit's declarers, once there are too many to try them all.
	byUnit map[*preprocess.Unit][]int
	// free are its definitions that belong to no class, and pools has them by how they fit a prototype.
	free  []definition
	pools map[fit]*pool
	// isOnDevice tells that one of free is on the GPU.
	isOnDevice bool
}

type declarerKind uint8

const (
	ofPrototypes declarerKind = iota
	ofClass
	ofMember // The unit has the class of a member with the name.
)

// declarer is a unit through which others can know of a name.
type declarer struct {
	unit *preprocess.Unit
	kind declarerKind
	// prototypes are its declarations of the name, one for each overload.
	prototypes []*scan.Item
	// offers are the definitions, of the name or of the members of its class, in the sources that see the unit.
	offers []definition
	// answer is worked out when it is first needed.
	answer *answer
}

// few is how many declarers or definitions are tried one by one.
const few = 8

const entriesAtOnce = 256

func (l *Linker) entry(name string) *entry {
	id := scan.Hash(name)
	e := l.names[id]
	if e == nil {
		if len(l.spare) == 0 {
			l.spare = make([]entry, entriesAtOnce)
			l.entries = append(l.entries, l.spare)
		}
		e, l.spare = &l.spare[0], l.spare[1:]
		l.names[id] = e
	}
	return e
}

// declarer finds or adds one. The pointer holds until the next call.
func (e *entry) declarer(u *preprocess.Unit, kind declarerKind) *declarer {
	for _, i := range e.byUnit[u] {
		if e.declarers[i].kind == kind {
			return &e.declarers[i]
		}
	}
	for i := 0; e.byUnit == nil && i < len(e.declarers); i++ {
		if by := &e.declarers[i]; by.unit == u && by.kind == kind {
			return by
		}
	}
	last := len(e.declarers)
	if e.declarers = append(e.declarers, declarer{unit: u, kind: kind}); last > few {
		e.byUnit[u] = append(e.byUnit[u], last)
	} else if last == few {
		e.byUnit = map[*preprocess.Unit][]int{}
		for i, by := range e.declarers {
			e.byUnit[by.unit] = append(e.byUnit[by.unit], i)
		}
	}
	return &e.declarers[last]
}

// seenBy appends the indices of the declarers that a unit sees. Where thousands of folders declare one name, it goes
// through the unit's headers instead.
func (l *Linker) seenBy(seen []int, e *entry, u *preprocess.Unit) []int {
	if e.byUnit != nil {
		for _, header := range l.sight.all(u) {
			seen = append(seen, e.byUnit[header]...)
		}
		return seen
	}
	for i := range e.declarers {
		if l.sight.sees(u, e.declarers[i].unit) {
			seen = append(seen, i)
		}
	}
	return seen
}

func (l *Linker) index(units []*preprocess.Unit) {
	for _, u := range units {
		for i, it := range u.Code {
			switch {
			case it.Flags&scan.Class != 0:
				l.entry(it.Name).declarer(u, ofClass)
			case it.Kind != scan.Declaration && it.Flags&scan.Overridable == 0:
			default:
				if it.Kind == scan.Definition {
					l.overridable[symbolOf(it)] = true
				}
				if by := l.entry(it.Name).declarer(u, ofPrototypes); by.prototypes == nil {
					by.prototypes = u.Code[i : i+1 : i+1]
				} else {
					by.prototypes = append(by.prototypes, it)
				}
			}
		}
	}
	for _, u := range units {
		for d := range definitions(u) {
			if !l.offerMember(d) {
				l.offerFree(d)
			}
		}
	}
	l.findImplementers(len(units))
}

// offerMember offers a definition through the classes that its source sees, and tells whether there were any.
func (l *Linker) offerMember(d definition) (isMember bool) {
	if d.Text == "" {
		return false
	}
	class := l.entry(d.Text)
	l.seen = l.seenBy(l.seen[:0], class, d.unit)
	for _, i := range l.seen {
		if by := &class.declarers[i]; by.kind == ofClass {
			by.offers, isMember = append(by.offers, d), true
			member := l.entry(d.Name).declarer(by.unit, ofMember)
			member.offers = append(member.offers, d)
		}
	}
	return isMember
}

// offerFree offers a definition through the declarations that its source sees.
func (l *Linker) offerFree(d definition) {
	e := l.names[scan.Hash(d.Name)]
	if e == nil {
		return
	}
	e.free, e.isOnDevice = append(e.free, d), e.isOnDevice || d.Flags&scan.Device != 0
	l.seen = l.seenBy(l.seen[:0], e, d.unit)
	for _, i := range l.seen {
		if by := &e.declarers[i]; by.kind == ofPrototypes {
			by.offers = append(by.offers, d)
		}
	}
}

// findImplementers notes the headers that each source includes and implements, unless it has a rival in one of them.
func (l *Linker) findImplementers(units int) {
	implemented, rivalled := make([][]*preprocess.Unit, units), make([]bool, units)
	var sources []*preprocess.Unit
	for _, entries := range l.entries {
		for i := range entries {
			for _, by := range entries[i].declarers {
				contested := l.contested(by.offers)
				for _, d := range by.offers {
					source := d.unit.Index
					l.implements[source] = l.implements[source] || !by.unit.Compiled
					if !slices.Contains(d.unit.Headers, by.unit) {
						continue
					}
					if implemented[source] == nil {
						sources = append(sources, d.unit)
					}
					if !slices.Contains(implemented[source], by.unit) {
						implemented[source] = append(implemented[source], by.unit)
					}
					rivalled[source] = rivalled[source] || contested != nil && contested(d)
				}
			}
		}
	}
	slices.SortFunc(sources, func(a, b *preprocess.Unit) int { return cmp.Compare(a.Index, b.Index) })
	for _, u := range sources {
		for _, header := range implemented[u.Index] {
			if !rivalled[u.Index] {
				l.Implementers[header] = append(l.Implementers[header], u)
			}
		}
	}
}

// contested returns the test for whether another library has the same symbol as one of some definitions, or nil if none can.
func (l *Linker) contested(offers []definition) func(definition) bool {
	if len(offers) < 2 {
		return nil
	}
	// The offers come source by source, so the first and the last stand for all.
	definers := map[symbol][2]*preprocess.Unit{}
	for _, d := range offers {
		if l.role(d.unit) == Library {
			definers[d.symbol()] = [2]*preprocess.Unit{cmp.Or(definers[d.symbol()][0], d.unit), d.unit}
		}
	}
	return func(d definition) bool {
		ends, known := definers[d.symbol()]
		return known && (ends[0] != d.unit || ends[1] != d.unit)
	}
}

// defines tells whether a unit has a definition of a name that accept accepts.
func defines(u *preprocess.Unit, name string, accept func(*scan.Item) bool) bool {
	return slices.ContainsFunc(u.Code, func(it *scan.Item) bool { return it.Kind == scan.Definition && it.Name == name && accept(it) })
}
