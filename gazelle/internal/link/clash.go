package link

import (
	"strings"
	"unicode"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/preprocess"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
)

// Clashes returns, for each source, its definitions of symbols that another source defines too, by a key that
// those share. It errs towards none: it counts only what is written in the source itself, and not what looks like
// a macro's work.
func Clashes(sources []*preprocess.Unit) map[*preprocess.Unit]map[scan.ID]*scan.Item {
	first := make(map[scan.ID]definition, 8*len(sources))
	clashes := map[*preprocess.Unit]map[scan.ID]*scan.Item{}
	for _, u := range sources {
		for d := range definitions(u) {
			if d.Flags&(scan.Weak|scan.Device) != 0 || d.Name == "operator" || !strings.ContainsFunc(d.Name, unicode.IsLower) {
				continue
			}
			key := scan.Hash(d.Name) + 3*scan.ID(d.Space) + 5*d.Signature
			if u.File.Class == filetype.C {
				key++
			}
			if other, known := first[key]; !known {
				first[key] = d
			} else if other.unit.File != u.File && other.Item != d.Item && d.isOwn() && other.isOwn() {
				for _, d := range [...]definition{other, d} {
					if clashes[d.unit] == nil {
						clashes[d.unit] = map[scan.ID]*scan.Item{}
					}
					clashes[d.unit][key] = d.Item
				}
			}
		}
	}
	return clashes
}

func (d definition) isOwn() bool {
	items := d.unit.File.Outline.Items
	for i := range items {
		if &items[i] == d.Item {
			return true
		}
	}
	return false
}
