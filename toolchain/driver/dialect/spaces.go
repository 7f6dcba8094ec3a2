package dialect

import (
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/dialect/syntax"
)

// Clang overloads a function on its execution space. To nvcc all its declarations are one function, with the spaces
// of all.

// The attributes behind __host__ and __device__. Written out, they tell our marks from the project's.
const (
	host   = "host"
	device = "device"
)

// mark gives the function of a name more spaces, and tells whether any was new.
func (e *editor) mark(name syntax.Token, spaces ...string) (added bool) {
	for _, space := range spaces {
		if name.Valid() && !isMarked(name, space) {
			e.before(name.NameStart(), " __attribute__(("+space+")) ")
			added = true
		}
	}
	return added
}

func isMarked(name syntax.Token, space string) bool {
	for t := name.NameStart().Prev(); t.Is(")") && t.Partner().Prev().Is("__attribute__"); t = t.Partner().Prev().Prev() {
		if t.Prev().Prev().Is(space) {
			return true
		}
	}
	return false
}

func isDefinition(name syntax.Token) bool { return name.Find("{", ";").Is("{") }

// mergeSpaces mends two declarations of which one is for both sides.
func mergeSpaces(e *editor, f fault) {
	previous := f.notesWith("previous declaration")
	if len(previous) == 0 || !f.function().Valid() || !previous[0].function().Valid() {
		return
	}
	if strings.Contains(f.match[1], " ") {
		e.mark(previous[0].function(), host, device)
	} else {
		e.mark(f.function(), host, device)
	}
}

// overloadWarning makes clang say where it takes two declarations for a host function and a device function.
const overloadWarning = "nvcc-compat"

// mergeOverloads gives a device function's space to its declarations without one. HIP allows a body for each side,
// so the warning goes once only such pairs are left.
func mergeOverloads(e *editor, faults []fault) {
	type pair struct{ onHost, onDevice syntax.Token }
	var pairs []pair
	// twins has the names that are defined once for each side.
	twins := map[string]bool{}
	for _, f := range faults {
		for _, previous := range f.notesWith("previous declaration") {
			p := pair{f.function(), previous.function()}
			if f.match[1] == "__device__" {
				p = pair{p.onDevice, p.onHost}
			}
			if p.onHost.Valid() && p.onDevice.Valid() {
				pairs = append(pairs, p)
				if isDefinition(p.onHost) && isDefinition(p.onDevice) {
					twins[p.onHost.Text()], twins[p.onDevice.Text()] = true, true
				}
			}
		}
	}
	merged := false
	for _, p := range pairs {
		if !twins[p.onHost.Text()] && !e.declares(p.onHost, "__host__") && !isMarked(p.onHost, host) && e.mark(p.onHost, device) {
			e.merged[p.onHost.Text()], merged = true, true
		}
	}
	if !merged {
		e.require("-Wno-" + overloadWarning)
	}
}

// mergeMember mends the definition of a member, where clang has not given the warning: in a system header, or where
// each declaration names another space.
func mergeMember(e *editor, f fault) {
	for _, near := range f.notesWith("member declaration nearly matches") {
		definition, declaration := f.function(), near.function()
		if !definition.Valid() || !declaration.Valid() || e.declares(definition, "__device__") == e.declares(declaration, "__device__") {
			continue
		}
		if e.declares(definition, "__host__") || e.declares(declaration, "__host__") {
			e.mark(definition, host, device)
			e.mark(declaration, host, device)
		} else if e.merged[definition.Text()] = true; e.declares(declaration, "__device__") {
			e.mark(definition, device)
		} else {
			e.mark(declaration, device)
		}
	}
}

// matchTemplate gives a specialisation or an instantiation the spaces of its template. Where it names spaces of its
// own that differ, both get both.
func matchTemplate(e *editor, f fault) {
	name := f.function()
	for _, candidate := range f.notesWith("target attributes do not match") {
		template := candidate.function()
		if !name.Valid() || !template.Valid() || e.declares(template, "__global__") {
			continue
		}
		// A macro may hide the template's __host__, which then takes another round.
		if !e.declares(name, "__device__") && !e.declares(name, "__host__") && !e.declares(template, "__host__") &&
			!isMarked(template, host) && e.mark(name, device) {
			continue
		}
		e.mark(name, host, device)
		e.mark(template, host, device)
	}
}
