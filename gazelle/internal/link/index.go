package link

import (
	"iter"
	"slices"

	"github.com/rules-hip/rules_hip/gazelle/internal/preprocess"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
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
	// free are its definitions that belong to no class.
	free []definition
	// offers are the definitions that a mention of it calls for: its own, and its members' if it is a class.
	offers []offer
}

type declarer struct {
	unit    *preprocess.Unit
	isClass bool
	// answered tells that a source which sees the declaration defines the name.
	answered bool
}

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

func (l *Linker) index(units []*preprocess.Unit) {
	for _, u := range units {
		for _, it := range u.Code {
			if it.Kind == scan.Declaration {
				e, d := l.entry(it.Name), declarer{unit: u, isClass: it.Flags&scan.Class != 0}
				if len(e.declarers) == 0 || e.declarers[len(e.declarers)-1] != d {
					e.declarers = append(e.declarers, d)
				}
			}
		}
	}
	defined := make([][]*entry, len(units))
	for i, u := range units {
		for d := range definitions(u) {
			e := l.offerMember(d)
			if e == nil {
				e = l.offerFree(d)
			}
			if e != nil {
				defined[i] = append(defined[i], e)
			}
		}
	}
	for i, u := range units {
		l.findImplemented(u, defined[i])
	}
	for _, entries := range l.entries {
		for i := range entries {
			entries[i].offerNearest()
		}
	}
}

// offerMember offers a definition through the classes that its source sees. If there were any, it
// returns the entry of its name.
func (l *Linker) offerMember(d definition) (member *entry) {
	if d.Text == "" {
		return nil
	}
	class := l.entry(d.Text)
	for _, by := range class.declarers {
		if by.isClass && l.sight.sees(d.unit, by.unit) {
			member = l.entry(d.Name)
			class.offers = append(class.offers, offer{by.unit, d})
			member.offers = append(member.offers, offer{by.unit, d})
		}
	}
	return member
}

// offerFree offers a definition through the declarations that its source sees, and returns the entry of its name, if any.
func (l *Linker) offerFree(d definition) *entry {
	e := l.names[scan.Hash(d.Name)]
	if e == nil {
		return nil
	}
	e.free = append(e.free, d)
	for i, by := range e.declarers {
		if !by.isClass && l.sight.sees(d.unit, by.unit) {
			e.declarers[i].answered = true
			e.offers = append(e.offers, offer{by.unit, d})
		}
	}
	return e
}

// offerNearest answers the declarations that no defining source sees, with the definitions nearest to each.
func (e *entry) offerNearest() {
	var below map[*tree.Dir][]definition
	for _, by := range e.declarers {
		if by.answered || by.isClass || e.free == nil || defines(by.unit, e.free[0].Name, 0) {
			continue
		}
		if below == nil {
			below = byAncestor(e.free)
		}
		dir := by.unit.File.Dir
		for below[dir] == nil {
			dir = dir.Parent
		}
		for _, d := range below[dir] {
			e.offers = append(e.offers, offer{by.unit, d})
		}
	}
}

// findImplemented notes the headers that a source includes and implements, unless it has a rival in that.
func (l *Linker) findImplemented(u *preprocess.Unit, defined []*entry) {
	var headers []*preprocess.Unit
	for _, e := range defined {
		for _, o := range e.offers {
			if o.unit != u || !slices.Contains(u.Headers, o.declarer) {
				continue
			}
			if slices.ContainsFunc(e.offers, func(other offer) bool {
				return other.declarer == o.declarer && other.unit != u && other.symbol() == o.symbol() && l.rank(other.unit) == 0
			}) {
				return
			}
			if !slices.Contains(headers, o.declarer) {
				headers = append(headers, o.declarer)
			}
		}
	}
	for _, header := range headers {
		l.Implementers[header] = append(l.Implementers[header], u)
	}
}

// defines tells whether a unit has a definition of a name, with at least the given flags.
func defines(u *preprocess.Unit, name string, flags scan.Flags) bool {
	return slices.ContainsFunc(u.Code, func(it *scan.Item) bool {
		return it.Kind == scan.Definition && it.Flags&flags == flags && it.Name == name
	})
}

// byAncestor files each definition under its folder and every folder above that.
func byAncestor(definitions []definition) map[*tree.Dir][]definition {
	table := map[*tree.Dir][]definition{}
	for _, d := range definitions {
		for dir := d.unit.File.Dir; dir != nil; dir = dir.Parent {
			table[dir] = append(table[dir], d)
		}
	}
	return table
}
