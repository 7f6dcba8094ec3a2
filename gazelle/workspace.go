package gazelle

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/resolve"
	"github.com/bazelbuild/bazel-gazelle/rule"
	"github.com/bazelbuild/bazel-gazelle/walk"

	"github.com/rules-hip/rules_hip/gazelle/internal/buildfile"
	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
)

// workspace builds the tree from Gazelle's own listing, which has applied exclude, follow and .bazelignore.
type workspace struct {
	tree  *tree.Tree
	notes []string
	errs  []error
	// readRules are run once the tree has every file, since a rule may list those of subfolders.
	readRules []func()
}

// inheritance is what a folder passes to its subfolders.
type inheritance struct {
	config     *config.Config
	settings   *settings.Settings
	updateOnly bool
	// resolves tells that some directive so far may resolve a header.
	resolves bool
}

func readWorkspace(root *config.Config) (*workspace, error) {
	w := &workspace{tree: tree.New(tree.Folder(root.RepoRoot))}
	// Gazelle goes on to change the root's configuration.
	w.visit(nil, "", inheritance{config: root.Clone(), settings: settings.Default()})
	for _, read := range w.readRules {
		read()
	}
	return w, errors.Join(w.errs...)
}

func (w *workspace) visit(parent *tree.Dir, rel string, in inheritance) {
	// Gazelle reports a folder or a BUILD file that it cannot read, and then writes nothing.
	info, _ := walk.GetDirInfo(rel)
	if parent != nil && info.File == nil && isToolOutput(info) {
		return
	}
	if info.File != nil {
		in = w.configure(rel, info.File, in)
	}
	dir := &tree.Dir{
		Path: rel, Parent: parent, Settings: in.settings, HasBuild: info.File != nil,
		// Bazel 7 cannot start a test whose package has a space in its name.
		Contained: info.File == nil && (in.updateOnly || strings.Contains(rel, " ")),
		Data:      parent != nil && (parent.Data || path.Base(rel) == "testdata"),
	}
	if in.resolves {
		dir.Resolve = resolver(in.config)
	}
	if !isEnabled(in.config) || hasDirective(info.File, "ignore") {
		dir.Settings, _ = in.settings.Apply(rel, "hip_sources", settings.NoSources)
	}
	w.tree.AddDir(dir)
	for _, name := range info.RegularFiles {
		if rel == "" && isBazelLink(in.config.RepoRoot, name) {
			continue
		}
		if w.isNameable(dir, name) {
			w.tree.AddFile(dir, name)
		}
		if path.Ext(name) == "" && isLoop(filepath.Join(in.config.RepoRoot, rel), name) {
			w.note(dir, name, "the symbolic link makes a loop, which Bazel cannot walk; remove it, or list it in .bazelignore")
		}
	}
	for _, name := range info.GenFiles {
		if w.tree.File(path.Join(rel, name)) == nil {
			w.tree.AddFile(dir, name).Generated = true
		}
	}
	if info.File != nil {
		w.readRules = append(w.readRules, func() { buildfile.Read(w.tree, dir, in.config, info.File) })
	}
	for _, name := range info.Subdirs {
		switch {
		case strings.HasPrefix(name, ".") || !w.isNameable(dir, name):
		case rel == "" && name == "external":
			w.note(dir, name, "Bazel keeps this name for other repositories, so the folder is skipped; rename it")
		default:
			w.visit(dir, path.Join(rel, name), in)
		}
	}
}

// configure applies the directives of a BUILD file. Gazelle's own are applied too, ahead of its walk.
func (w *workspace) configure(rel string, f *rule.File, in inheritance) inheritance {
	if rel != "" && len(f.Directives) > 0 {
		in.config = in.config.Clone()
		new(config.CommonConfigurer).Configure(in.config, rel, f)
		new(resolve.Configurer).Configure(in.config, rel, f)
	}
	for _, d := range f.Directives {
		in.resolves = in.resolves || strings.HasPrefix(d.Key, "resolve")
		if d.Key == "generation_mode" {
			in.updateOnly = d.Value == "update_only"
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
		for _, languages := range [...][2]string{{languageName, languageName}, {ccLanguage, languageName}, {ccLanguage, ccLanguage}} {
			if dep, ok := resolve.FindRuleWithOverride(c, resolve.ImportSpec{Lang: languages[0], Imp: header}, languages[1]); ok {
				return dep.String()
			}
		}
		return ""
	}
}

// isToolOutput tells whether a folder is a CMake build tree or a Python environment, whose sources are nobody's.
func isToolOutput(info walk.DirInfo) bool {
	return slices.Contains(info.RegularFiles, "CMakeCache.txt") || slices.Contains(info.RegularFiles, "pyvenv.cfg") ||
		slices.Contains(info.Subdirs, "conda-meta")
}

// isBazelLink tells whether a name is one of Bazel's links to its own folders. In a workspace whose name ends in
// .c or .cpp, one of them looks like a source.
func isBazelLink(root, name string) bool {
	if !strings.HasPrefix(name, "bazel-") {
		return false
	}
	_, err := os.Readlink(filepath.Join(root, name))
	return err == nil
}

// isLoop tells whether a name in a folder is a link to itself, or to a folder that holds it. Gazelle lists a link
// to a folder as a file.
func isLoop(folder, name string) bool {
	link := filepath.Join(folder, name)
	if _, err := os.Readlink(link); err != nil {
		return false
	}
	target, err := filepath.EvalSymlinks(link)
	if err != nil {
		return !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission)
	}
	return tree.Contains(filepath.ToSlash(target), filepath.ToSlash(folder))
}

// isNameable tells whether a label can name a file or a folder, and notes one that it cannot.
func (w *workspace) isNameable(dir *tree.Dir, name string) bool {
	if name[0] != '@' && !strings.ContainsAny(name, `:\`) && !strings.ContainsFunc(name, unicode.IsControl) && utf8.ValidString(name) {
		return true
	}
	w.note(dir, name, "no label can name it, so it is skipped; rename it")
	return false
}

func (w *workspace) note(dir *tree.Dir, name, message string) {
	if dir.Settings.Sources != settings.NoSources {
		w.notes = append(w.notes, fmt.Sprintf("%q: warning: %s", path.Join(dir.Path, name), message))
	}
}
