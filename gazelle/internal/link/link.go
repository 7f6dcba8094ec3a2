// Package link finds which source defines what another only declares.
//
// It matches names, not types. A unit needs a source if it mentions a name that the source defines, and sees a
// declaration of that name or of its class.
package link

import (
	"fmt"
	"slices"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/preprocess"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
)

// Need is a source that a unit has to be linked with.
type Need struct {
	Source *preprocess.Unit
	// Device tells that the symbol is on the GPU, so that the device code has to be linked too.
	Device bool
}

// definition is a symbol with external linkage.
type definition struct {
	unit *preprocess.Unit
	*scan.Item
}

// symbol is what two definitions share if only one of them can be linked.
type symbol struct {
	scope, name string
	signature   scan.ID
}

func (d definition) symbol() symbol { return symbol{d.Text, d.Name, d.Signature} }

// offer is a definition, with a file through which units can know of it.
type offer struct {
	declarer *preprocess.Unit
	definition
}

// Linker answers for the units of one tree.
type Linker struct {
	names map[scan.ID]*entry
	// entries are those of names, side by side in the order of the files, which a large tree needs for its speed.
	entries [][]entry
	spare   []entry
	sight   sight
	// rank orders sources that are equally near. The lowest wins.
	rank func(*preprocess.Unit) int
	// Implementers has, for each header, the sources that include it and alone define something that it declares.
	Implementers map[*preprocess.Unit][]*preprocess.Unit
	Warnings     []string
	warned       map[*preprocess.Unit]bool
}

// New indexes units.
func New(units []*preprocess.Unit, rank func(*preprocess.Unit) int) *Linker {
	l := &Linker{
		names: make(map[scan.ID]*entry, 8*len(units)), sight: sight{marks: make([]int, len(units))}, rank: rank,
		Implementers: map[*preprocess.Unit][]*preprocess.Unit{}, warned: map[*preprocess.Unit]bool{},
	}
	l.index(units)
	return l
}

// Sees tells whether a unit includes a header, however indirectly. It is fastest asked about one unit at a time.
func (l *Linker) Sees(u, header *preprocess.Unit) bool { return l.sight.sees(u, header) }

// Needs returns the other sources that define what a unit mentions.
func (l *Linker) Needs(u *preprocess.Unit) []Need {
	var needs []Need
	var chosen []definition
	for _, it := range u.Code {
		for _, id := range it.Uses {
			e := l.names[id]
			if e == nil {
				continue
			}
			chosen = l.choose(u, e.offers, chosen[:0])
			for _, d := range chosen {
				if d.unit.File == u.File || d.Text == "" && defines(u, d.Name, scan.Local) {
					continue
				}
				device := d.Flags&scan.Device != 0 && u.File.Class == filetype.HIP
				if i := slices.IndexFunc(needs, func(n Need) bool { return n.Source == d.unit }); i >= 0 {
					needs[i].Device = needs[i].Device || device
				} else {
					needs = append(needs, Need{d.unit, device})
				}
			}
		}
	}
	return needs
}

// choose appends to chosen one definition of each symbol that u can know of among the offers.
func (l *Linker) choose(u *preprocess.Unit, offers []offer, chosen []definition) []definition {
	var ties [][2]definition
	places := map[symbol]int{}
	for _, o := range offers {
		if !l.sight.sees(u, o.declarer) {
			continue
		}
		if len(offers) == 1 {
			return append(chosen, o.definition)
		}
		if i, known := places[o.symbol()]; !known {
			places[o.symbol()] = len(chosen)
			chosen = append(chosen, o.definition)
		} else if order := l.compare(u, o.unit, chosen[i].unit); order < 0 {
			chosen[i] = o.definition
		} else if order == 0 && o.unit != chosen[i].unit {
			ties = append(ties, [2]definition{chosen[i], o.definition})
		}
	}
	for _, tie := range ties {
		if first := tie[0]; u.Compiled && slices.Contains(chosen, first) && first.Flags&scan.Weak == 0 && l.rank(first.unit) == 0 && !l.warned[first.unit] {
			l.warned[first.unit] = true
			l.Warnings = append(l.Warnings, fmt.Sprintf(`%s:%d: warning: %s is also defined in %s, and this one is linked; `+
				`to link the other, name this file in "# gazelle:exclude"`, first.unit.File.Path, first.Line, first.Name, tie[1].unit.File.Path))
		}
	}
	return chosen
}

// compare is negative if a is the better source of a symbol for u, and positive if b is.
func (l *Linker) compare(u, a, b *preprocess.Unit) int {
	score := func(source *preprocess.Unit) []int {
		if source == u {
			return nil
		}
		// Among a folder's own alternatives, foo.h goes with foo.cu.
		otherStem := 1
		if slices.ContainsFunc(u.Headers, func(h *preprocess.Unit) bool { return h.File.Stem() == source.File.Stem() }) {
			otherStem = 0
		}
		return []int{-sharedDepth(u.File.Dir, source.File.Dir), l.rank(source), otherStem}
	}
	return slices.Compare(score(a), score(b))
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

// Symbols are those that some sources define.
type Symbols map[symbol]bool

// Add adds the symbols of a unit, unless one is there already: the unit is then an alternative to another.
func (s Symbols) Add(u *preprocess.Unit) (added bool) {
	for d := range definitions(u) {
		if s[d.symbol()] {
			return false
		}
	}
	for d := range definitions(u) {
		s[d.symbol()] = d.Flags&scan.Weak == 0
	}
	return true
}
