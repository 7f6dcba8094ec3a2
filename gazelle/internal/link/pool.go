package link

import (
	"cmp"
	"slices"

	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
)

// pool is definitions of which the nearest will do.
type pool struct {
	definitions []definition
	// below files each definition of a large pool under its folder and every folder above that.
	below map[*tree.Dir][]definition
}

// maxRivals is how many equally near definitions are weighed. More are ambiguous, whatever they are.
const maxRivals = 64

// near returns the definitions that are worth weighing for code in a folder.
func (p *pool) near(from *tree.Dir) []definition {
	if p == nil {
		return nil
	}
	if len(p.definitions) <= few {
		return p.definitions
	}
	if p.below == nil {
		p.below = map[*tree.Dir][]definition{}
		// Those that are no one program's go first, so that the limit does not cut them off.
		slices.SortStableFunc(p.definitions, func(a, b definition) int { return cmp.Compare(programDepth(a), programDepth(b)) })
		for _, d := range p.definitions {
			for dir := d.unit.File.Dir; dir != nil && len(p.below[dir]) < maxRivals; dir = dir.Parent {
				p.below[dir] = append(p.below[dir], d)
			}
		}
	}
	for dir := from; ; dir = dir.Parent {
		if dir.Parent == nil || slices.ContainsFunc(p.below[dir], func(d definition) bool { return from.KinshipOf(d.unit.File) == tree.Related }) {
			return p.below[dir]
		}
	}
}

func programDepth(d definition) int {
	if program := d.unit.File.Dir.Program; program != nil {
		return len(program.Path)
	}
	return 0
}

// fit is what a definition has in common with a prototype. Types can be spelled in many ways, and a function of C's
// can be declared in any namespace, so the looser fits count where nothing fits exactly.
type fit struct {
	looseness   int
	space       uint32
	signature   scan.ID
	overridable bool
}

func fitsOf(it *scan.Item, overridable bool) [3]fit {
	return [...]fit{{0, it.Space, it.Signature, overridable}, {1, it.Space, 0, overridable}, {2, 0, 0, overridable}}
}

// pool returns the free definitions that have a fit, or nil.
func (l *Linker) pool(e *entry, f fit) *pool {
	if e.pools == nil && e.free != nil {
		e.pools = map[fit]*pool{}
		for _, d := range e.free {
			for _, key := range fitsOf(d.Item, d.isOverridable()) {
				if l.role(d.unit) != Program {
					e.pools[key] = cmp.Or(e.pools[key], &pool{})
					e.pools[key].definitions = append(e.pools[key].definitions, d)
				}
			}
		}
	}
	return e.pools[f]
}

// answer is where the definitions of what a declarer declares are.
type answer struct {
	// offered has a pool for each symbol among its offers.
	offered []*pool
	// unanswered are the prototypes for which it has no offer that is exact and final.
	unanswered []*scan.Item
	// isDefined tells that it has some offer or definition, so that only an exact fit can add to that.
	isDefined bool
}

func (l *Linker) answer(by *declarer) *answer {
	if by.answer != nil {
		return by.answer
	}
	type key struct {
		symbol
		overridable bool
	}
	a, pools := &answer{isDefined: by.offers != nil}, map[key]*pool{}
	for _, d := range by.offers {
		// What a program defines is there for that program alone.
		if l.role(d.unit) == Program {
			continue
		}
		k := key{d.symbol(), d.isOverridable()}
		if pools[k] == nil {
			pools[k] = &pool{}
			a.offered = append(a.offered, pools[k])
		}
		pools[k].definitions = append(pools[k].definitions, d)
	}
	for _, it := range by.prototypes {
		wanted := symbolOf(it)
		if pools[key{wanted, false}] == nil && !defines(by.unit, it.Name, isFinal(wanted)) {
			a.unanswered = append(a.unanswered, it)
			a.isDefined = a.isDefined || defines(by.unit, it.Name, func(*scan.Item) bool { return true })
		}
	}
	by.answer = a
	return a
}

// isFinal returns the test for a definition of a symbol that no other overrides.
func isFinal(s symbol) func(*scan.Item) bool {
	return func(it *scan.Item) bool { return symbolOf(it) == s && it.Flags&scan.Overridable == 0 }
}
