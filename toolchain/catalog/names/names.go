// Package names says what becomes of each name of CUDA's host API and libraries in the compat headers.
package names

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"
)

// Fate is what the compat headers make of a CUDA name.
type Fate string

// The fates of a name.
const (
	// Renamed is a name that stands for a HIP name.
	Renamed Fate = "renamed"
	// Newer is a name that stands for a HIP name which ROCm 6 lacks.
	Newer Fate = "newer"
	// Wrapped is a name that a hand-written header defines.
	Wrapped Fate = "wrapped"
	// Unreturned is a status code that ROCm never returns. It gets a value that no other code has.
	Unreturned Fate = "unreturned"
	// Missing is a name whose use is a compile error.
	Missing Fate = "missing"
)

// Name is one identifier of CUDA's.
type Name struct {
	CUDA string
	// Table names the generated header that the name belongs to, such as "driver" or "cublas".
	Table string
	Fate  Fate
	// HIP is set for Renamed and Newer. It may be a wrapped CUDA name.
	HIP string
	// Enums is set for a function whose twin has other numbers for its result or its parameters. It has the form
	// RESULT(PARAMETER,...), with CUDA's type for each such enum and nothing for the rest.
	Enums string
}

//go:embed names.tsv
var list string

// All returns every name, ordered by table and then by name. Callers must not change it.
var All = sync.OnceValue(func() []Name {
	var all []Name
	for line := range strings.Lines(list) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		// A name without a counterpart has no fourth column, and most have no fifth.
		columns := append(strings.Fields(line), "", "")
		all = append(all, Name{Table: columns[0], CUDA: columns[1], Fate: Fate(columns[2]), HIP: columns[3], Enums: columns[4]})
	}
	return all
})

// String returns the name's line in names.tsv.
func (n Name) String() string {
	return strings.TrimSpace(fmt.Sprintf("%s\t%s\t%s\t%s\t%s", n.Table, n.CUDA, n.Fate, n.HIP, n.Enums))
}

var missing = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for _, name := range All() {
		if name.Fate == Missing {
			set[name.CUDA] = true
		}
	}
	return set
})

// Lacking reports whether a use of the identifier fails to compile because HIP has no counterpart. The advice
// is one or two whole sentences on what to do.
func Lacking(identifier string) (advice string, lacks bool) {
	if !missing()[identifier] {
		return "", false
	}
	return TopicOf(identifier).Advice, true
}
