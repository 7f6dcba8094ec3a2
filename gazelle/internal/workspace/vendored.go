package workspace

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/label"
	"github.com/bazelbuild/bazel-gazelle/rule"
	"github.com/bazelbuild/bazel-gazelle/walk"

	"github.com/rules-hip/rules_hip/gazelle/internal/buildfile"
	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
)

// origin is whose code a folder holds, if its parent does not say.
type origin int

const (
	own       origin = iota
	container        // The project keeps other people's code in it.
	copied           // A library that was copied into the project.
	separate         // A submodule, or a Bazel module. Nothing is written in it.
)

var (
	containerName = regexp.MustCompile(`(?i)^((third|3rd)[_-]?party|vendor(ed)?|extern(als?)?|_?deps|dependencies|submodules|subprojects)$`)
	// libraryName matches the libraries that projects most often copy, and then often without the licence.
	libraryName = regexp.MustCompile(`(?i)^(googletest|gtest|catch2|doctest|glog|gflags|spdlog|pybind11|eigen3?|glm|imgui|glfw|cutlass|` +
		`cjson|jsoncpp|rapidjson|nlohmann|yaml-cpp|tinyxml2|zlib|miniz|lz4|zstd|stb)(-v?\d[\d.]*)?$`)
	licenceName   = regexp.MustCompile(`(?i)^(licen[cs]e|copying)(\.\w+)?$`)
	submodulePath = regexp.MustCompile(`(?m)^\s*path\s*=\s*"?(.*?)/?"?\s*$`)
	moduleFiles   = []string{"MODULE.bazel", "REPO.bazel", "WORKSPACE", "WORKSPACE.bazel"}
)

func isContainer(rel string) bool { return containerName.MatchString(path.Base(rel)) }

func (w *Workspace) origin(parent *tree.Dir, rel string, in inheritance) origin {
	vendored, told := in.settings.Vendored[rel]
	if told && !vendored || in.settings.Sources == settings.NoSources || parent.Data || in.isTheirs {
		return own
	}
	info, _ := w.list(rel, in)
	switch {
	case w.Ignore.wasAuto[rel] || isModule(info) || w.isSubmodule(rel):
		return separate
	case parent.Vendored != nil && (parent.Vendored != parent || !isContainer(parent.Path)):
		return own
	case vendored || parent.Vendored != nil || libraryName.MatchString(path.Base(rel)) || w.hasOtherLicence(rel, info):
		return copied
	case isContainer(rel):
		return container
	}
	return own
}

func isModule(info walk.DirInfo) bool {
	return slices.ContainsFunc(info.RegularFiles, func(name string) bool { return slices.Contains(moduleFiles, name) })
}

// isSubmodule is true too where the project came as an archive, with no repository.
func (w *Workspace) isSubmodule(rel string) bool {
	if w.submodules == nil {
		w.submodules = map[string]bool{}
		text, _ := os.ReadFile(filepath.Join(w.root, ".gitmodules"))
		for _, match := range submodulePath.FindAllSubmatch(text, -1) {
			w.submodules[string(match[1])] = true
		}
	}
	_, err := os.Lstat(filepath.Join(w.root, rel, ".git"))
	return err == nil || w.submodules[rel]
}

// hasOtherLicence tells whether a folder and the project each have a licence, and not the same.
func (w *Workspace) hasOtherLicence(rel string, info walk.DirInfo) bool {
	theirs := w.licence(rel, info)
	if theirs == nil {
		return false
	}
	root, _ := walk.GetDirInfo("")
	ours := w.licence("", root)
	return ours != nil && !slices.EqualFunc(bytes.Fields(ours), bytes.Fields(theirs), bytes.Equal)
}

func (w *Workspace) licence(rel string, info walk.DirInfo) (text []byte) {
	if i := slices.IndexFunc(info.RegularFiles, func(name string) bool { return !isCode(name) && licenceName.MatchString(name) }); i >= 0 {
		text, _ = fs.ReadFile(w.Tree.FS, path.Join(rel, info.RegularFiles[i]))
	}
	return text
}

type postponed struct {
	parent *tree.Dir
	rel    string
	in     inheritance
}

// mentionedFolders returns each folder in or below which is a target that the user depends on, if anything hangs on that.
func (w *Workspace) mentionedFolders() map[string]bool {
	mentioned := map[string]bool{}
	for i := 0; len(w.postponed)+len(w.mirrors) > 0 && i < len(w.files); i++ {
		for l, byUser := range buildfile.Labels(w.files[i].Config, w.files[i].File) {
			for pkg := l.Pkg; byUser && l.Repo == "" && len(pkg) > 0 && pkg != "."; pkg = path.Dir(pkg) {
				mentioned[pkg] = true
			}
		}
	}
	return mentioned
}

// visitPostponed visits other people's code. Where it has BUILD files that were written for another workspace,
// Bazel is told to ignore them, and the package above takes what the project needs.
func (w *Workspace) visitPostponed(mentioned map[string]bool) {
	for len(w.postponed) > 0 {
		batch := w.postponed
		w.postponed = nil
		slices.SortFunc(batch, func(a, b postponed) int { return strings.Compare(a.rel, b.rel) })
		for _, p := range batch {
			p.in.contained = p.in.contained || w.origin(p.parent, p.rel, p.in) == separate
			if !p.in.unwalked && (w.Ignore.wasAuto[p.rel] || !mentioned[p.rel] && w.isForAnotherWorkspace(p.rel, p.in)) {
				w.Ignore.auto, p.in.unwalked = append(w.Ignore.auto, p.rel), true
			}
			w.visit(p.parent, p.rel, p.in, true)
		}
	}
}

// isHandWritten tells whether a BUILD file has targets, and none of this language's.
func isHandWritten(c *config.Config, f *rule.File) bool {
	return slices.ContainsFunc(f.Rules, func(r *rule.Rule) bool { return r.Name() != "" }) &&
		!slices.ContainsFunc(f.Rules, func(r *rule.Rule) bool { return buildfile.IsGeneratedKind(c, r) })
}

// isForAnotherWorkspace tells whether the BUILD files in and below a folder would break //..., or add tests to it.
// Those that the user wrote for the project's sake do neither.
func (w *Workspace) isForAnotherWorkspace(rel string, in inheritance) bool {
	root, _ := w.list(rel, in)
	module, _ := fs.ReadFile(w.Tree.FS, path.Join(rel, "MODULE.bazel"))
	return w.anyFolder(rel, in, func(info walk.DirInfo) bool {
		f := info.File
		if f == nil {
			return false
		}
		theirs := slices.DeleteFunc(slices.Clone(f.Rules), func(r *rule.Rule) bool {
			return buildfile.IsGeneratedKind(in.config, r) && !bytes.Contains(module, []byte(`"rules_hip"`))
		})
		if len(theirs) > 0 && isModule(root) || slices.ContainsFunc(theirs, func(r *rule.Rule) bool { return strings.HasSuffix(r.Kind(), "_test") }) {
			return true
		}
		for l := range buildfile.Labels(in.config, &rule.File{Pkg: f.Pkg, Rules: theirs}) {
			if !w.canResolve(l, rel) {
				return true
			}
		}
		return slices.ContainsFunc(f.Loads, func(load *rule.Load) bool {
			l, err := label.Parse(load.Name())
			return err != nil || !w.canResolve(l.Abs("", f.Pkg), rel)
		})
	})
}

// canResolve tells whether a label in the other people's code at root means something in this workspace.
func (w *Workspace) canResolve(l label.Label, root string) bool {
	if l.Repo != "" {
		return l.Repo == "bazel_tools" || "@"+l.Repo == w.env.Repository() || w.seesRepository(l.Repo)
	}
	if l.Pkg == "visibility" || l.Pkg == "conditions" || tree.Contains(root, l.Pkg) {
		return true
	}
	if _, err := fs.Stat(w.Tree.FS, path.Join(l.Pkg, l.Name)); err == nil {
		return true
	}
	info, _ := walk.GetDirInfo(l.Pkg)
	return strings.HasPrefix(l.Name, "__") ||
		info.File != nil && slices.ContainsFunc(info.File.Rules, func(r *rule.Rule) bool { return r.Name() == l.Name })
}

// seesRepository tells whether the workspace may have a repository. Extensions make them too, so any mention counts.
func (w *Workspace) seesRepository(name string) bool {
	return slices.ContainsFunc(moduleFiles, func(file string) bool {
		text, _ := fs.ReadFile(w.Tree.FS, file)
		return bytes.Contains(text, []byte(`"`+name+`"`))
	})
}
