package preprocess

import (
	"cmp"
	"slices"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
	"github.com/rules-hip/rules_hip/gazelle/internal/search"
	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
)

// Batch is sources that a project's own build compiles alike.
type Batch struct {
	Sources []*tree.File
	Class   filetype.Class
	Compile settings.Compile
	Path    *search.Path
	// Forced are included before each source. One that is no file of the workspace is found on Path.
	Forced []*search.Result
	// Rules has the rule that the sources are in, if there is one yet.
	Rules tree.Rules

	// Unit is what RunBatches finds: all that is live in any of the sources or of their headers, each item once.
	*Unit
	// Files are those that any branch includes. A condition may hang on a macro of an installed header, or of the
	// user's command line, and a file too many does no harm.
	Files []*tree.File
	// Blockers has the first reason why each source cannot build.
	Blockers map[*tree.File]*Blocker
}

// RunBatches follows the sources of each batch, and returns the warnings. Call it after Run.
func RunBatches(t *tree.Tree, finder *search.Finder, batches []*Batch) []string {
	p := newPreprocessor(t, finder)
	p.loadBatches(batches)
	p.macros = indexMacros(p.files)
	for _, b := range batches {
		p.batch = b
		b.Unit, b.Blockers = &Unit{Compiled: true, Rules: b.Rules}, map[*tree.File]*Blocker{}
		dialects := []*dialect{newDialect(b.Class, false, b.Compile)}
		if dialects[0].hip && p.macros.testsPass {
			dialects = append(dialects, newDialect(b.Class, true, b.Compile))
		}
		for _, source := range b.Sources {
			b.File, b.Blocker = source, nil
			for _, d := range dialects {
				p.walk(p.file(source), b.Unit, d)
			}
			b.Blockers[source] = b.Blocker
		}
		b.Blocker = nil
		for _, source := range b.Sources {
			b.Blocker = cmp.Or(b.Blocker, b.Blockers[source])
		}
		p.listFiles(b)
		// No other batch has these dialects.
		for _, f := range slices.Concat(b.Sources, b.Files) {
			p.file(f).summaries = nil
		}
	}
	return p.Warnings
}

// loadBatches loads the sources, and what any branch of them includes, in waves that are each scanned in parallel.
func (p *preprocessor) loadBatches(batches []*Batch) {
	type visit struct {
		file *tree.File
		path *search.Path
	}
	var wave []visit
	seen := map[visit]bool{}
	add := func(v visit) {
		if v.file != nil && !seen[v] {
			seen[v], wave = true, append(wave, v)
		}
	}
	for _, b := range batches {
		for _, source := range b.Sources {
			add(visit{source, b.Path})
		}
		for _, forced := range b.Forced {
			add(visit{forced.File, b.Path})
		}
	}
	for len(wave) > 0 {
		current, files := wave, make([]*tree.File, len(wave))
		for i, v := range wave {
			files[i] = v.file
		}
		p.tree.LoadEach(files)
		wave = nil
		for _, v := range current {
			for _, found := range p.includesOn(v.path, p.file(v.file)) {
				add(visit{found.File, v.path})
			}
		}
	}
}

// includesOn returns the meaning of each #include in a file, whatever its branch, and leaves it in the item.
func (p *preprocessor) includesOn(path *search.Path, f *file) []*search.Result {
	if f.path != path {
		f.path, f.includes = path, nil
		for i := range f.items {
			if it := &f.Outline.Items[i]; it.Kind == scan.Include && it.Flags&scan.Next == 0 {
				f.items[i].found = p.finder.FindOn(path, f.Dir, it.Name, it.Flags&scan.Angled != 0)
				f.includes = append(f.includes, f.items[i].found)
			}
		}
	}
	return f.includes
}

func (p *preprocessor) listFiles(b *Batch) {
	add := func(includes []*search.Result) {
		for _, found := range includes {
			// A resolve directive puts its label in the place of the file.
			if found.File != nil && len(found.Deps) == 0 && p.file(found.File).listedBy != b {
				p.file(found.File).listedBy, b.Files = b, append(b.Files, found.File)
			}
		}
	}
	add(b.Includes)
	for _, source := range b.Sources {
		add(p.includesOn(b.Path, p.file(source)))
	}
	for i := 0; i < len(b.Files); i++ {
		add(p.includesOn(b.Path, p.file(b.Files[i])))
	}
}

// find returns the meaning of an #include in a file.
func (p *preprocessor) find(f *file, header string, angled bool) *search.Result {
	if p.batch != nil {
		return p.finder.FindOn(p.batch.Path, f.Dir, header, angled)
	}
	return p.finder.Find(f.Dir, header, angled)
}

// includeForced enters the headers that come before the source, as if its first line included them.
func (w *walk) includeForced(source *file) {
	w.depth++
	for _, found := range w.batch.Forced {
		w.includeFound(source, &scan.Item{Line: 1}, found, true, true)
	}
	w.depth--
}
