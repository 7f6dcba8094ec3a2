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
			if it.Kind == scan.Definition && it.Flags&scan.Local == 0 && !yield(definition{u, it}) {
				return
			}
		}
	}
}

// declaration is a name in the file that declares it.
type declaration struct {
	unit *preprocess.Unit
	name string
}

func (l *Linker) index(units []*preprocess.Unit) {
	functions, classes := map[string][]*preprocess.Unit{}, map[string][]*preprocess.Unit{}
	var declarations []declaration
	for _, u := range units {
		for _, it := range u.Code {
			declarers := functions
			if it.Flags&scan.Class != 0 {
				declarers = classes
			}
			if known := declarers[it.Name]; it.Kind == scan.Declaration && (known == nil || known[len(known)-1] != u) {
				declarers[it.Name] = append(known, u)
				if it.Flags&scan.Class == 0 {
					declarations = append(declarations, declaration{u, it.Name})
				}
			}
		}
	}

	// A definition answers first to the declarations that its own source sees.
	answered := map[declaration]bool{}
	free := map[string][]definition{}
	for _, u := range units {
		if !u.Compiled {
			continue
		}
		for d := range definitions(u) {
			isMember := false
			for _, declarer := range classes[d.Text] {
				if l.sight.sees(u, declarer) {
					isMember = true
					l.add(d.Text, offer{declarer, d})
					l.add(d.Name, offer{declarer, d})
				}
			}
			if isMember || functions[d.Name] == nil {
				continue
			}
			free[d.Name] = append(free[d.Name], d)
			for _, declarer := range functions[d.Name] {
				if l.sight.sees(u, declarer) {
					answered[declaration{declarer, d.Name}] = true
					l.add(d.Name, offer{declarer, d})
				}
			}
		}
	}
	l.findImplementers(units)

	// Any other declaration means the nearest definitions of its name.
	below := map[string]map[*tree.Dir][]definition{}
	for _, d := range declarations {
		if answered[d] || free[d.name] == nil || definesInline(d) {
			continue
		}
		if below[d.name] == nil {
			below[d.name] = byAncestor(free[d.name])
		}
		dir := d.unit.File.Dir
		for below[d.name][dir] == nil {
			dir = dir.Parent
		}
		for _, def := range below[d.name][dir] {
			l.add(d.name, offer{d.unit, def})
		}
	}
}

func (l *Linker) add(name string, o offer) {
	id := scan.Hash(name)
	l.offers[id] = append(l.offers[id], o)
}

func (l *Linker) findImplementers(units []*preprocess.Unit) {
	for _, u := range units {
		if !u.Compiled {
			continue
		}
		var headers []*preprocess.Unit
		alone := true
		for d := range definitions(u) {
			offers := l.offers[scan.Hash(d.Name)]
			for _, o := range offers {
				if o.definition != d || !slices.Contains(u.Headers, o.declarer) {
					continue
				}
				headers = append(headers, o.declarer)
				alone = alone && !slices.ContainsFunc(offers, func(other offer) bool {
					return other.declarer == o.declarer && other.unit != u && other.symbol() == d.symbol() && l.rank(other.unit) == 0
				})
			}
		}
		for _, header := range headers {
			if known := l.Implementers[header]; alone && !slices.Contains(known, u) {
				l.Implementers[header] = append(known, u)
			}
		}
	}
}

func definesInline(d declaration) bool {
	return slices.ContainsFunc(d.unit.Code, func(it *scan.Item) bool { return it.Kind == scan.Definition && it.Name == d.name })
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
