package gazelle

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"sync"
	"syscall"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/language"
	"github.com/bazelbuild/bazel-gazelle/merger"
	"github.com/bazelbuild/bazel-gazelle/rule"
	bzl "github.com/bazelbuild/buildtools/build"
	"github.com/bazelbuild/buildtools/tables"

	"github.com/rules-hip/rules_hip/gazelle/internal/buildfile"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/tools/wholefile"
)

// saver writes the BUILD files just before Gazelle would. Gazelle empties a file and then fills it, and exits with 0
// if that fails; but it leaves alone a file that is up to date.
type saver struct {
	// writes is false if Gazelle is only to print, or to write elsewhere.
	writes, print0 bool
	loads          []rule.LoadInfo
	packages       []*savedPackage
	// unborn has the packages whose file Gazelle is yet to make.
	unborn map[string]*savedPackage
	spared []*rule.File
}

type savedPackage struct {
	config   *config.Config
	file     *rule.File
	comments buildfile.Comments
	// bait is a rule that is there only so that Gazelle shows the file to meet.
	bait *rule.Rule
}

// spare keeps Gazelle from even reformatting a file, which may be nil.
func (s *saver) spare(f *rule.File) {
	if f != nil {
		s.spared = append(s.spared, f)
	}
}

// watch has a package saved. If it is new, a language gets to see its file only when a rule of its own is indexed.
func (s *saver) watch(args language.GenerateArgs, comments buildfile.Comments, result *language.GenerateResult) {
	if args.File == nil && len(result.Gen) == 0 {
		return
	}
	p := &savedPackage{config: args.Config, file: args.File, comments: comments}
	if s.packages = append(s.packages, p); p.file != nil {
		return
	}
	if s.unborn == nil {
		s.unborn = map[string]*savedPackage{}
	}
	s.unborn[args.Rel], args.Config.IndexLibraries = p, true
	if !slices.ContainsFunc(result.Gen, func(r *rule.Rule) bool { return r.Kind() != tree.Filegroup }) {
		p.bait = rule.NewRule(tree.Library, ".")
		result.Gen, result.Imports = append(result.Gen, p.bait), append(result.Imports, nil)
	}
}

// meet takes a file that Gazelle is indexing.
func (s *saver) meet(f *rule.File) {
	if p := s.unborn[f.Pkg]; p != nil {
		p.file = f
	}
}

// save writes the files, after first. A signal ends it between two files.
func (s *saver) save(first func() error) error {
	for _, f := range s.spared {
		settle(f)
	}
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	if s.writes {
		if err := first(); err != nil {
			return err
		}
	}
	errs := make([]error, runtime.GOMAXPROCS(0))
	var workers sync.WaitGroup
	for worker := range errs {
		workers.Add(1)
		go func() {
			defer workers.Done()
			for i := worker; i < len(s.packages) && errs[worker] == nil && interrupted.Err() == nil; i += len(errs) {
				errs[worker] = s.savePackage(s.packages[i])
			}
		}()
	}
	workers.Wait()
	if interrupted.Err() != nil {
		return errors.New("interrupted; each BUILD file is whole, but some may be out of date")
	}
	return errors.Join(errs...)
}

func (s *saver) savePackage(p *savedPackage) error {
	f := p.file
	if p.bait != nil {
		p.bait.Delete()
	}
	if f == nil {
		return nil // Its kinds are mapped to another language's.
	}
	merger.FixLoads(f, s.loadsIn(p.config))
	p.comments.Restore(f)
	if !s.writes {
		return nil
	}
	// Otherwise the loads of other languages are still Gazelle's to fix.
	isAllOurs := len(f.Loads) <= 1 && !slices.ContainsFunc(f.Rules, func(r *rule.Rule) bool { return !buildfile.IsGeneratedKind(p.config, r) })
	if content := format(f, isAllOurs && f.Content == nil); !bytes.Equal(content, f.Content) {
		if err := wholefile.Write(f.Path, content); err != nil {
			return err
		}
		if f.Content = content; s.print0 {
			fmt.Printf("%s\x00", f.Path)
		}
	}
	if isAllOurs {
		settle(f)
	}
	return nil
}

// format spares a new file all of the formatter's passes but the sorting of lists: the rest is as they would leave it.
func format(f *rule.File, isNew bool) []byte {
	if !isNew {
		return f.Format()
	}
	f.Sync()
	sorter := &bzl.Rewriter{RewriteSet: []string{"listsort"}, IsSortableListArg: tables.IsSortableListArg, SortableDenylist: tables.SortableDenylist}
	return bzl.FormatWithRewriter(sorter, f.File)
}

// loadsIn adds to the language's loads those of the macros that stand for its kinds.
func (s *saver) loadsIn(c *config.Config) []rule.LoadInfo {
	loads := slices.Clone(s.loads)
	for _, kind := range s.loads[0].Symbols {
		if mapped, found := c.KindMap[kind]; found {
			i := slices.IndexFunc(loads, func(load rule.LoadInfo) bool { return load.Name == mapped.KindLoad })
			if i < 0 {
				i, loads = len(loads), append(loads, rule.LoadInfo{Name: mapped.KindLoad})
			}
			loads[i].Symbols = append(slices.Clip(loads[i].Symbols), mapped.KindName)
		}
	}
	return loads
}

// settle leaves Gazelle an empty file that is up to date.
func settle(f *rule.File) { *f = *rule.EmptyFile(f.Path, f.Pkg) }
