// Package workspace walks the user's folders and builds the tree: which files there are, whose they are, and what
// the BUILD files say already.
package workspace

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/resolve"
	"github.com/bazelbuild/bazel-gazelle/rule"
	"github.com/bazelbuild/bazel-gazelle/walk"

	"github.com/rules-hip/rules_hip/gazelle/internal/buildfile"
	"github.com/rules-hip/rules_hip/gazelle/internal/search"
	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/gazelle/report"
)

// The names of this language, and of gazelle_cc's, which is also that of the imports that are headers.
const (
	Language   = "hip"
	CCLanguage = "cc"
)

// Workspace is what the walk found.
type Workspace struct {
	Tree    *tree.Tree
	Skipped []report.Skipped
	// Untouchable has the folders whose BUILD files are other people's, and are not even to be reformatted.
	Untouchable map[string]bool
	// Ignore is .bazelignore, with the folders whose BUILD files Bazel must not load.
	Ignore *Ignore

	root  string
	env   search.Environment
	errs  []error
	files []buildfile.File
	// postponed are the roots of other people's code. What the project says about them decides how they are read.
	postponed []postponed
	// linked has the folders outside the workspace that a link has led to.
	linked  map[string]bool
	mirrors []mirror
	// submodules has the paths in .gitmodules, once that is read.
	submodules map[string]bool
}

// inheritance is what a folder passes to its subfolders.
type inheritance struct {
	config   *config.Config
	settings *settings.Settings
	// resolves tells that some directive so far may resolve a header.
	resolves bool
	// contained tells that a folder with no BUILD file is not to get one.
	contained bool
	// unwalked tells that Gazelle's own walk does not come here, or is not to be believed. The folders are then read
	// as if they had no BUILD files, and excludes has to be applied to them.
	unwalked bool
	excludes []string
	// isTheirs tells that the folder is in a package of other people's.
	isTheirs bool
}

// Read builds the tree from Gazelle's own listing, which has applied exclude, follow and .bazelignore. It can be
// called only during Gazelle's walk.
func Read(root *config.Config, env search.Environment) (*Workspace, error) {
	ignore, err := readIgnore(root.RepoRoot)
	if err != nil {
		return nil, err
	}
	w := &Workspace{
		Tree: tree.New(tree.Folder(root.RepoRoot)), Untouchable: map[string]bool{}, Ignore: ignore,
		root: root.RepoRoot, env: env, linked: map[string]bool{},
	}
	// Gazelle goes on to change the root's configuration.
	w.visit(nil, "", inheritance{config: root.Clone(), settings: settings.Default()}, false)
	mentioned := w.mentionedFolders()
	w.visitPostponed(mentioned)
	w.addMirrors(mentioned)
	w.readRecords()
	buildfile.Read(w.Tree, env, w.files)
	return w, errors.Join(w.errs...)
}

// IsEnabled tells whether the language is to run under a configuration.
func IsEnabled(c *config.Config) bool { return len(c.Langs) == 0 || slices.Contains(c.Langs, Language) }

// HasDirective tells whether a file, which may be nil, has a directive.
func HasDirective(f *rule.File, key string) bool {
	return f != nil && slices.ContainsFunc(f.Directives, func(d rule.Directive) bool { return d.Key == key })
}

func (w *Workspace) visit(parent *tree.Dir, rel string, in inheritance, isVendoredRoot bool) {
	info, err := w.list(rel, in)
	if err != nil && slices.Contains(info.RegularFiles, "BUILD") && !slices.Contains(info.RegularFiles, "BUILD.bazel") {
		w.errs = append(w.errs, fmt.Errorf("%w\nIf that file is not Bazel's, put an empty BUILD.bazel beside it", err))
	}
	if info.File != nil && !in.isTheirs {
		in = w.configure(rel, info.File, in)
	}
	dir := &tree.Dir{
		Path: rel, Parent: parent, Settings: in.settings, HasBuild: info.File != nil,
		// Bazel 7 cannot start a test whose package has a space in its name, and passes over one that is not ASCII.
		Contained: info.File == nil && (in.contained || in.unwalked || !isPlain(rel)),
		Data:      parent != nil && (parent.Data || path.Base(rel) == "testdata"),
	}
	if isVendoredRoot {
		dir.Vendored = dir
	} else if vendored, told := in.settings.Vendored[rel]; parent != nil && (vendored || !told) {
		dir.Vendored = parent.Vendored
	}
	if in.resolves {
		dir.Resolve = resolver(in.config)
	}
	if dir.Vendored != nil && !isContainer(rel) && info.File != nil && isHandWritten(in.config, info.File) {
		in.isTheirs = true
	}
	w.Untouchable[rel] = in.isTheirs || in.unwalked
	if !IsEnabled(in.config) || HasDirective(info.File, "ignore") || in.isTheirs {
		dir.Settings, _ = in.settings.Apply(rel, "hip_sources", settings.NoSources)
	}
	w.Tree.AddDir(dir)
	if info.File != nil {
		w.files = append(w.files, buildfile.File{File: info.File, Dir: dir, Config: in.config})
		if !isASCII(rel) {
			w.skip(dir, "", false, "Bazel 7 passes over a package whose name is not ASCII; delete the BUILD file, so that its targets go in the one above")
		}
	}
	w.addFiles(dir, info, in)
	for _, name := range slices.Concat(info.Subdirs, w.Ignore.autoIn(rel)) {
		w.enter(dir, name, in)
	}
}

func isASCII(rel string) bool {
	return !strings.ContainsFunc(rel, func(r rune) bool { return r > unicode.MaxASCII })
}

func isPlain(rel string) bool { return isASCII(rel) && !strings.Contains(rel, " ") }

func (w *Workspace) addFiles(dir *tree.Dir, info walk.DirInfo, in inheritance) {
	var links []string
	for _, name := range w.Ignore.withLinks(dir.Path, info.RegularFiles) {
		switch {
		case w.isBazelLink(dir, name):
		case !isNameable(name):
			w.skipUnnameable(dir, name, in)
		case w.isLinkToCode(dir, name, in):
			links = append(links, name)
		default:
			w.Tree.AddFile(dir, name)
		}
	}
	for _, name := range info.GenFiles {
		if w.Tree.File(path.Join(dir.Path, name)) == nil && !tree.Contains(tree.ConfiguredFolder, name) {
			w.Tree.AddFile(dir, name).Generated = true
		}
	}
	for _, name := range links {
		w.enterLink(dir, name, in)
	}
}

// enter visits a subfolder now, later or never.
func (w *Workspace) enter(parent *tree.Dir, name string, in inheritance) {
	rel := path.Join(parent.Path, name)
	if w.skipsFolder(parent, name, in) {
		return
	}
	switch w.origin(parent, rel, in) {
	case own:
		if w.Ignore.wasAuto[rel] {
			w.skip(parent, name, false, "it was in .bazelignore when this run began, so its sources get no targets yet; run Gazelle again")
			return
		}
		w.visit(parent, rel, in, false)
	case container:
		w.visit(parent, rel, in, true)
	case copied, separate:
		w.postponed = append(w.postponed, postponed{parent, rel, in})
	}
}

// configure applies the directives of a BUILD file. Gazelle's own are applied too, ahead of its walk.
func (w *Workspace) configure(rel string, f *rule.File, in inheritance) inheritance {
	if rel != "" && len(f.Directives) > 0 {
		in.config = in.config.Clone()
		new(config.CommonConfigurer).Configure(in.config, rel, f)
		new(resolve.Configurer).Configure(in.config, rel, f)
	}
	for _, d := range f.Directives {
		in.resolves = in.resolves || strings.HasPrefix(d.Key, "resolve")
		switch d.Key {
		case "generation_mode":
			in.contained = d.Value == "update_only"
		case "exclude":
			in.excludes = append(slices.Clip(in.excludes), path.Join(rel, d.Value))
		}
		if changed, err := in.settings.Apply(rel, d.Key, d.Value); err != nil {
			w.errs = append(w.errs, fmt.Errorf("%s: %w", f.Path, err))
		} else {
			in.settings = changed
		}
	}
	return in
}

// resolver returns the look-up of "# gazelle:resolve". One that was written for gazelle_cc counts too.
func resolver(c *config.Config) func(header string) string {
	return func(header string) string {
		for _, languages := range [...][2]string{{Language, Language}, {CCLanguage, Language}, {CCLanguage, CCLanguage}} {
			if dep, ok := resolve.FindRuleWithOverride(c, resolve.ImportSpec{Lang: languages[0], Imp: header}, languages[1]); ok {
				return dep.String()
			}
		}
		return ""
	}
}
