package search

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/gazelle/report"
)

type candidate struct {
	file *tree.File
	root *tree.Dir
}

// fix returns the directive that chooses the candidate.
func (c candidate) fix() string {
	return report.Directive("hip_include_roots", cmp.Or(c.root.Path, "."))
}

// candidates returns the files whose paths end in header.
func (f *Finder) candidates(header string) []candidate {
	header = path.Clean(header)
	found, known := f.endings[header]
	if !known {
		for _, file := range f.byName[path.Base(header)] {
			if root, ok := strings.CutSuffix(file.Path, header); ok && (root == "" || strings.HasSuffix(root, "/")) {
				// A generated file may be in a folder that only Bazel's outputs have.
				root = strings.TrimSuffix(root, "/")
				found = append(found, candidate{file, cmp.Or(f.tree.Dir(root), &tree.Dir{Path: root})})
			}
		}
		// A way through a link counts only where there is no other.
		if direct := keep(found, func(c candidate) bool { return c.file.Original == nil }); len(direct) > 0 {
			found = direct
		}
		f.endings[header] = found
	}
	return found
}

func (f *Finder) findInWorkspace(q query) *Result {
	if files := f.spelled[q.header]; len(files) == 1 {
		return &Result{File: files[0]}
	}
	// Of several, the includer's own folder comes first, then the nearest include folder above it.
	for dir := q.from; dir != nil; dir = dir.Parent {
		for _, root := range [...]string{dir.Path, path.Join(dir.Path, "include"), path.Join(dir.Path, "inc")} {
			if file := f.tree.File(path.Join(root, q.header)); file != nil && f.tree.Dir(root) != nil {
				return &Result{File: file, Root: f.tree.Dir(root)}
			}
		}
	}
	return f.findByEnding(q)
}

// maxCandidates is how many files of one name are weighed. More are ambiguous, whatever they are.
const maxCandidates = 64

// findByEnding finds a header by its name alone, and so has to say when that is a guess.
func (f *Finder) findByEnding(q query) *Result {
	found := f.candidates(q.header)
	if len(found) == 0 || f.hasNearerTemplate(q, found[0].file) {
		return nil
	}
	all := found
	if len(all) <= maxCandidates {
		found = keep(all, func(c candidate) bool { return q.from.KinshipOf(c.file) != tree.Unrelated })
		if len(found) == 0 {
			return f.refuse(q, all[0])
		}
		if known := keep(found, func(c candidate) bool { return f.inferred[c.root] }); len(known) == 1 && len(found) > 1 {
			other := found[slices.IndexFunc(found, func(c candidate) bool { return c != known[0] })]
			return &Result{File: known[0].file, Root: known[0].root, Doubt: fmt.Sprintf(
				"%s is taken to be %s, as other headers come from there, but could be %s; to confirm that, add %s",
				q.header, known[0].file.Path, other.file.Path, known[0].fix())}
		}
	}
	first := found[0]
	if len(found) > 1 {
		return &Result{Fix: first.fix(), Problem: fmt.Sprintf(`%s could be %s or %s; choose with "# gazelle:hip_include_roots"`,
			q.header, first.file.Path, found[1].file.Path)}
	}
	result := &Result{File: first.file, Root: first.root}
	if q.from.KinshipOf(first.file) == tree.Doubtful && !strings.Contains(q.header, "/") {
		result.Doubt = fmt.Sprintf("%s is taken to be %s, in another program's folder; if that is wrong, name the right one in "+
			`"# gazelle:hip_include_roots" or "# gazelle:hip_third_party"`, q.header, first.file.Path)
	}
	return result
}

func keep(candidates []candidate, accept func(candidate) bool) []candidate {
	return slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return !accept(c) })
}

// refuse answers for a header that only another program has.
func (f *Finder) refuse(q query, c candidate) *Result {
	// To spell the program's folder is to say which file is meant.
	if c.root.Program != c.file.Dir.Program {
		return &Result{File: c.file, Root: c.root}
	}
	result := cmp.Or(f.findOtherToolkit(q), f.findInstalled(q))
	if result.Missing {
		result.Fix = c.fix()
		result.Problem = fmt.Sprintf(`%s was not found, and %s is another program's; if that is meant, say so with "# gazelle:hip_include_roots"`,
			q.header, c.file.Path)
	}
	return result
}

// hasNearerTemplate tells whether the project's build would make the header in a folder of the includer's, away from file.
func (f *Finder) hasNearerTemplate(q query, file *tree.File) bool {
	for dir := q.from; !tree.Contains(dir.Path, file.Path); dir = dir.Parent {
		for _, suffix := range templateSuffixes {
			if f.tree.File(path.Join(dir.Path, q.header+suffix)) != nil {
				return true
			}
		}
	}
	return false
}

// findAsWindowsDoes takes a backslash for a slash, and ignores letter case. It returns nil if that is no help.
func (f *Finder) findAsWindowsDoes(q query) *Result {
	slashed := path.Clean(strings.ReplaceAll(q.header, `\`, "/"))
	spellings := []string{slashed}
	if f.find(query{q.from, slashed, q.angled}).Missing {
		spellings = f.otherCases(q.from, slashed)
	}
	var result *Result
	for _, spelling := range spellings {
		switch next := f.find(query{q.from, spelling, q.angled}); {
		case next.Missing:
		case result == nil:
			result, next.Respelled = next, spelling
		case result.File != nil && next.File != nil && result.File != next.File:
			return &Result{Problem: fmt.Sprintf("%s could be %s or %s, whose names differ only in letter case; spell it as one of them",
				q.header, result.File.Path, next.File.Path)}
		}
	}
	return result
}

// otherCases returns how the files whose paths end in a header spell that ending. Those beside the includer hide the rest.
func (f *Finder) otherCases(from *tree.Dir, header string) (spellings []string) {
	if f.byFoldedName == nil {
		f.byFoldedName = map[string][]*tree.File{}
		for _, file := range f.tree.Files {
			for _, key := range [...]string{path.Base(file.Path), "/" + file.Path} {
				f.byFoldedName[strings.ToLower(key)] = append(f.byFoldedName[strings.ToLower(key)], file)
			}
		}
	}
	for _, file := range f.byFoldedName[strings.ToLower("/"+path.Join(from.Path, header))] {
		spellings = append(spellings, tree.Relative(from.Path, file.Path))
	}
	if spellings != nil {
		return spellings
	}
	files := f.byFoldedName[strings.ToLower(path.Base(header))]
	for _, file := range files[:min(len(files), maxCandidates)] {
		ending := file.Path[max(len(file.Path)-len(header), 0):]
		if strings.EqualFold(ending, header) && !slices.Contains(spellings, ending) {
			spellings = append(spellings, ending)
		}
	}
	// Nearly all headers of the system's and of CUDA's are in lower case.
	return append(spellings, strings.ToLower(header))
}
