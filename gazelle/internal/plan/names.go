package plan

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
)

func labelOf(dir *tree.Dir, name string, from *tree.Dir) string {
	switch {
	case dir == from:
		return ":" + name
	case path.Base(dir.Path) == name:
		return "//" + dir.Path
	}
	return dir.Label(name)
}

// name names the targets. Those that update a rule keep its name, programs choose before libraries, and CUDA
// sources before others: of train.cu and train.c, the first is "train".
func (p *planner) name() {
	for _, dir := range p.tree.Dirs {
		targets := p.Targets[dir]
		slices.SortStableFunc(targets, func(a, b *Target) int {
			return cmp.Or(cmp.Compare(a.precedence(), b.precedence()), cmp.Compare(a.anchor.File.Index, b.anchor.File.Index))
		})
		matched := map[*tree.Rule]bool{}
		for _, least := range [...]likeness{sameState, sameRole, sameFile} {
			// Where two rules become one, the one with the user's work in it goes on.
			for _, edited := range [...]bool{true, false} {
				for _, t := range targets {
					t.match(matched, least, edited)
				}
			}
		}
		p.followRename(dir, matched)
		programs := map[string]bool{}
		for _, t := range targets {
			if t.Existing == nil {
				t.Name = p.reserve(dir, t.Kind != tree.Library, t.candidates(programs)...)
			}
			programs[t.Name] = t.Kind != tree.Library
		}
		slices.SortFunc(targets, func(a, b *Target) int {
			return cmp.Or(cmp.Compare(kindOrder[a.Kind], kindOrder[b.Kind]), strings.Compare(a.Name, b.Name))
		})
	}
}

var kindOrder = map[string]int{tree.Library: 0, tree.Binary: 1, tree.Test: 2}

func (t *Target) precedence() int {
	const classes = int(filetype.HIP) + 1
	byClass := int(filetype.HIP - t.anchor.File.Class)
	switch {
	case t.Kind != tree.Library:
		return byClass
	case t.anchor.blocker != nil || t.anchor.isTextual():
		return 2*classes + byClass
	}
	return classes
}

// likeness is how well an existing rule fits a target, one of whose files it lists.
type likeness int

const (
	sameFile  likeness = iota
	sameRole           // Both are programs or both libraries, and both compile the file or neither does.
	sameState          // And both are set aside, or neither is.
)

func (t *Target) likeness(n *node, r *tree.Rule) likeness {
	switch {
	case tree.IsProgram(r) != (t.Kind != tree.Library) || r.Textual[n.File] != n.isTextual():
		return sameFile
	case r.SetAside != (n.blocker != nil):
		return sameRole
	}
	return sameState
}

// match finds the existing rule that a target updates: the first that lists one of its files and is like enough.
func (t *Target) match(matched map[*tree.Rule]bool, least likeness, edited bool) {
	members := []*node{t.anchor}
	if t.Kind == tree.Library {
		members = append(members, t.members...)
	}
	for _, n := range members {
		if t.Existing != nil {
			return
		}
		t.Existing = n.Rules.Find(func(r *tree.Rule) bool {
			// A program that has lost the file with its main is not to be taken for a library of the rest.
			if r.Edited && r.Missing != nil && tree.IsProgram(r) && t.Kind == tree.Library {
				return false
			}
			return r.Ours && r.Edited == edited && r.Dir == t.Dir && !matched[r] && t.likeness(n, r) >= least
		})
		if r := t.Existing; r != nil {
			matched[r], t.Name = true, r.Name
			// Whether a program is a test is the user's to change, in the rule or else by a directive.
			if least >= sameRole && t.Dir.Settings.Tests == nil {
				t.Kind = r.Kind
			}
		}
	}
}

func (t *Target) findAnchor() *node {
	if t.Kind != tree.Library || len(t.members) == 1 {
		return t.members[0]
	}
	headers := map[string]bool{}
	for _, n := range t.members {
		headers[n.File.Stem()] = headers[n.File.Stem()] || !n.Compiled
	}
	best, bestScore := t.members[0], -1
	for _, n := range t.members {
		stem, score := n.File.Stem(), 0
		for _, merit := range [...]bool{n.dir() == t.Dir, strings.EqualFold(stem, path.Base(t.Dir.Path)), n.Compiled && headers[stem], !n.File.IsSource()} {
			if score *= 2; merit {
				score++
			}
		}
		if score > bestScore {
			best, bestScore = n, score
		}
	}
	return best
}

// candidates returns the names that a target would like, best first. programs has the names that programs took.
func (t *Target) candidates(programs map[string]bool) []string {
	file, isLibrary := t.anchor.File, t.Kind == tree.Library
	if !isLibrary && t.anchor.module != "" {
		return []string{t.anchor.module + ".so"}
	}
	stem := file.Stem()
	folder := file.Dir
	if name := path.Base(folder.Path); name == "src" || name == "source" {
		folder = folder.Parent
	}
	if folder.Path != "" && (stem == "main" && !isLibrary || t.Dir.Settings.GroupFolder && t.anchor.isSociable()) {
		stem = path.Base(folder.Path)
	}
	stem = Sanitize(stem)
	withExtension := stem + "_" + Sanitize(path.Ext(file.Path))
	switch {
	case t.anchor.isTextual():
		return []string{stem + "_src", withExtension + "_src"}
	case isLibrary && (programs[stem] || path.Ext(file.Path) == ""):
		return []string{stem + "_lib", withExtension + "_lib"}
	}
	return []string{stem, withExtension}
}

// IsGeneratedName tells whether a rule that lists some files has a name that candidates could have given it.
func IsGeneratedName(r *tree.Rule, files []string) bool {
	stems := []string{path.Base(r.Dir.Path), path.Base(path.Dir(r.Dir.Path))}
	for _, file := range files {
		dir := path.Dir(file)
		stems = append(stems, filetype.Stem(file), path.Base(dir), path.Base(path.Dir(dir)))
	}
	return slices.ContainsFunc(stems, func(stem string) bool {
		suffix, found := strings.CutPrefix(r.Name, Sanitize(stem))
		if !found || suffix == "" {
			return found
		}
		parts := generatedSuffix.FindStringSubmatch(suffix)
		return parts != nil && (parts[1] == "" || slices.ContainsFunc(files, func(file string) bool { return "_"+Sanitize(path.Ext(file)) == parts[1] }))
	})
}

var generatedSuffix = regexp.MustCompile(`^(_[\w+]+?)??(?:_src|_lib)?(?:_\d+)?$`)

// Sanitize leaves what is plain in a shell and in a label. With no dots, a name cannot collide with those that the
// rules make from another.
func Sanitize(name string) string {
	name = strings.Trim(strings.Map(func(r rune) rune {
		if 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9' || r == '-' || r == '+' {
			return r
		}
		return '_'
	}, name), "_-")
	if name == "all" {
		return "all_" // The label //folder:all means every target.
	}
	return cmp.Or(name, "unnamed")
}

// reserve returns the first of the candidates that is free in a package, or else the last with a number.
func (p *planner) reserve(dir *tree.Dir, isProgram bool, candidates ...string) string {
	taken := p.taken(dir)
	for i, last := 0, candidates[len(candidates)-1]; ; i++ {
		name := last + "_" + strconv.Itoa(i-len(candidates)+2)
		if i < len(candidates) {
			name = candidates[i]
		}
		// A program's file would collide with the outputs of a subfolder, and a rule would hide a source of its name.
		below := path.Join(dir.Path, name)
		file := p.tree.File(below)
		if !taken[name] && (!isProgram || p.tree.Dir(below) == nil) && (file == nil || file.Outline == nil) {
			taken[name] = true
			return name
		}
	}
}

// taken returns the names that are not free in a package.
func (p *planner) taken(dir *tree.Dir) map[string]bool {
	taken := p.names[dir]
	if taken == nil {
		taken = map[string]bool{}
		for _, r := range dir.Rules {
			// A rule of ours that no target updates is about to go, unless it has the user's work in it.
			taken[r.Name] = !r.Ours || (r.Edited || r.Purpose != "" && p.tree.Records != nil) && r.Kind != ""
		}
		for _, t := range p.Targets[dir] {
			if t.Existing != nil {
				taken[t.Name] = true
			}
		}
		p.names[dir] = taken
	}
	return taken
}
