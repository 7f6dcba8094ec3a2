// Package link finds which source defines what another only declares.
//
// It matches names, and the spelling of types. A unit needs a source if it mentions a name that the source defines,
// and sees a declaration of that name or of its class.
package link

import (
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
	// Overrides tells that the symbol has a weak definition too, with which a linker would be content.
	Overrides bool
}

// Role is what a source is to the linker. Of sources that are equally near, the lowest role wins.
type Role int

// The roles of a source.
const (
	Library  Role = iota
	Optional      // It is in a library only on demand.
	Blocked       // It cannot build.
	Program
)

// definition is a symbol with external linkage.
type definition struct {
	unit *preprocess.Unit
	*scan.Item
}

func (d definition) isOverridable() bool { return d.Flags&scan.Overridable != 0 }

// symbol is what two definitions share if only one of them can be linked.
type symbol struct {
	name      string
	space     uint32
	signature scan.ID
}

func symbolOf(it *scan.Item) symbol { return symbol{it.Name, it.Space, it.Signature} }

func (d definition) symbol() symbol { return symbolOf(d.Item) }

// Linker answers for the units of one tree.
type Linker struct {
	names map[scan.ID]*entry
	// entries are those of names, side by side in the order of the files, which a large tree needs for its speed.
	entries [][]entry
	spare   []entry
	sight   sight
	role    func(*preprocess.Unit) Role
	// Implementers has, for each header, the sources that include it and alone define something that it declares.
	Implementers map[*preprocess.Unit][]*preprocess.Unit
	implements   []bool
	// overridable has the symbols that have a weak definition.
	overridable map[symbol]bool
	Warnings    []string
	warned      map[[2]*tree.File]bool

	// seen and found are room for seenBy and candidates.
	seen  []int
	found []candidate
}

// New indexes units.
func New(units []*preprocess.Unit, role func(*preprocess.Unit) Role) *Linker {
	l := &Linker{
		names: make(map[scan.ID]*entry, 8*len(units)), sight: sight{marks: make([]int, len(units))}, role: role,
		Implementers: map[*preprocess.Unit][]*preprocess.Unit{}, implements: make([]bool, len(units)),
		overridable: map[symbol]bool{}, warned: map[[2]*tree.File]bool{},
	}
	l.index(units)
	return l
}

// Sees tells whether a unit includes a header, however indirectly. It is fastest asked about one unit at a time.
func (l *Linker) Sees(u, header *preprocess.Unit) bool { return l.sight.sees(u, header) }

// Implements tells whether a source defines anything that one of its headers declares.
func (l *Linker) Implements(u *preprocess.Unit) bool { return l.implements[u.Index] }

// Needs returns the other sources that define what a unit mentions. If the unit is no program, the names that
// programs define for themselves are left open: each program that links the unit may bring its own.
func (l *Linker) Needs(u *preprocess.Unit) (needs []Need, open []scan.ID) {
	for _, it := range u.Code {
		for _, id := range it.Uses {
			if e := l.names[id]; e != nil && it.Kind == scan.Code {
				var isOpen bool
				if needs, isOpen = l.resolve(needs, e, u, u); isOpen {
					open = append(open, id)
				}
			}
		}
	}
	return needs, open
}

// NeedsFor returns what a program has to bring for the names that a unit left open.
func (l *Linker) NeedsFor(program, u *preprocess.Unit, open []scan.ID) (needs []Need) {
	for _, id := range open {
		needs, _ = l.resolve(needs, l.names[id], u, program)
	}
	return needs
}

// Undeclared returns the device functions and variables that a header's device code mentions, and of which it sees no
// declaration. It counts on its includers for those.
func (l *Linker) Undeclared(header *preprocess.Unit) (names []scan.ID) {
	if header.Compiled || !mayCallOnDevice(header) {
		return nil
	}
	for _, it := range header.Code {
		for _, id := range it.Uses {
			if e := l.names[id]; e != nil && it.Kind == scan.Code && e.isOnDevice {
				if l.seen = l.seenBy(l.seen[:0], e, header); len(l.seen) == 0 {
					names = append(names, id)
				}
			}
		}
	}
	return names
}

// resolve adds to needs the sources of a name that user mentions, for the sake of the unit u.
func (l *Linker) resolve(needs []Need, e *entry, user, u *preprocess.Unit) (_ []Need, isOpen bool) {
	l.found = l.candidates(l.found[:0], e, user, u)
	groups := [][]candidate{l.found}
	if len(l.found) != 1 {
		groups = l.bySymbol(u, l.found)
	}
	for _, rivals := range groups {
		// Of several programs' definitions, none is likelier than another.
		if len(rivals) > 1 && rivals[0].kinship == tree.Doubtful && rivals[1].kinship == tree.Doubtful &&
			rivals[0].unit.File.Dir.Program != rivals[1].unit.File.Dir.Program {
			for i := range rivals {
				rivals[i].kinship = tree.Unrelated
			}
		}
	}
	isAnswered := slices.ContainsFunc(groups, func(rivals []candidate) bool { return rivals[0].kinship != tree.Unrelated })
	for _, rivals := range groups {
		d := rivals[0]
		if d.unit.File == user.File && !d.isOverridable() || hasOwn(user, d.definition) || u != user && hasOwn(u, d.definition) {
			continue
		}
		if l.role(u) != Program && isUpToPrograms(rivals) {
			if isOpen = true; d.kinship != tree.Related {
				continue
			}
		} else if d.kinship != tree.Unrelated || !isAnswered {
			l.nameTheGuess(u, rivals)
		}
		if d.kinship != tree.Unrelated && d.unit.File != user.File {
			needs = add(needs, Need{
				Source: d.unit, Device: d.Flags&scan.Device != 0 && mayCallOnDevice(user),
				Overrides: !d.isOverridable() && l.overridable[d.symbol()],
			})
		}
	}
	return needs, isOpen
}

// mayCallOnDevice tells whether a unit is compiled for the GPU, or is a header that defines code for it.
func mayCallOnDevice(u *preprocess.Unit) bool {
	return u.File.Class == filetype.HIP || !u.Compiled && slices.ContainsFunc(u.Code, func(it *scan.Item) bool {
		return it.Kind == scan.Definition && it.Flags&(scan.Device|scan.Kernel) != 0
	})
}

// isUpToPrograms tells whether a library calls back into its programs, or has a default that they override.
func isUpToPrograms(rivals []candidate) bool {
	return rivals[0].kinship == tree.Unrelated ||
		rivals[0].isOverridable() && slices.ContainsFunc(rivals, func(c candidate) bool { return c.kinship != tree.Related })
}

// hasOwn tells whether a unit's own definition of a name stands in the place of d.
func hasOwn(u *preprocess.Unit, d definition) bool {
	isSame := isFinal(d.symbol())
	return defines(u, d.Name, func(it *scan.Item) bool {
		return d.Text == "" && it.Flags&scan.Local != 0 || u.Compiled && it.Flags&scan.Weak == 0 && isSame(it)
	})
}

func add(needs []Need, need Need) []Need {
	i := slices.IndexFunc(needs, func(n Need) bool { return n.Source == need.Source })
	if i < 0 {
		return append(needs, need)
	}
	needs[i] = Need{need.Source, needs[i].Device || need.Device, needs[i].Overrides || need.Overrides}
	return needs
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
