// Package installed finds the headers and libraries that a machine has. Gazelle, tools/import and the repository
// behind hip_installed_library all search with it, so a name means the same to each and no file needs a path.
//
// Headers go by their entry: the first part of the name that #include gives, such as "opencv2" or "zlib.h".
package installed

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Folder is somewhere that headers are found.
type Folder struct {
	// Dirs go on the include path. The first holds the entry.
	Dirs []string `json:"dirs"`
	// Default tells that the compiler searches there unasked, so that it holds unrelated libraries.
	Default bool `json:"default"`
	// Rest are the later default folders that hold the entry too, and so may have the rest of its headers.
	Rest []string `json:"rest,omitempty"`
	// Libraries are what pkg-config says to link.
	Libraries []string `json:"-"`
}

// Library is a file that -l finds.
type Library struct {
	Path string `json:"path"`
	// Default tells that the loader searches its folder unasked.
	Default bool `json:"default"`
}

// Machine is all that was found. The first to have a name keeps it.
type Machine struct {
	// Headers has folders by their entries.
	Headers   map[string]Folder  `json:"headers"`
	Libraries map[string]Library `json:"libraries"`
	// Searched are the folders whose listings all this depends on.
	Searched []string `json:"searched"`

	// libraryDirs are those of them that were searched for libraries.
	libraryDirs []string
}

// DefaultIncludes are the folders that the compiler searches unasked.
var DefaultIncludes = []string{"/usr/local/include", "/usr/include/x86_64-linux-gnu", "/usr/include"}

var (
	defaultLibraries = []string{"/usr/lib/x86_64-linux-gnu", "/usr/lib64", "/usr/lib", "/lib/x86_64-linux-gnu", "/lib64", "/lib"}
	libraryFolders   = []string{"lib", "lib64", "lib/x86_64-linux-gnu"}
	// versionedFolders hold well-known libraries, which may have come with no file for pkg-config.
	versionedFolders = []string{"opencv4", "eigen3", "python3*"}
)

// IsDefault tells whether the compiler or the loader searches a folder unasked.
func IsDefault(dir string) bool {
	return slices.Contains(DefaultIncludes, dir) || slices.Contains(defaultLibraries, dir)
}

// Search looks where a project's build found things, then where the environment says, and then in the default
// include folders and the prefixes above them. An active conda environment comes last, since it has its own copy of
// much that the system has.
func Search(found Memory, getenv func(string) string, defaultIncludes []string) *Machine {
	m := &Machine{Headers: map[string]Folder{}, Libraries: map[string]Library{}}
	listed := func(variables ...string) (dirs []string) {
		for _, variable := range variables {
			dirs = append(dirs, slices.DeleteFunc(filepath.SplitList(getenv(variable)), func(dir string) bool { return !filepath.IsAbs(dir) })...)
		}
		return dirs
	}
	for _, dir := range slices.Concat(found.IncludeDirs, listed("CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH")) {
		m.addHeaders(Folder{Dirs: []string{dir}}, nil)
	}
	for _, dir := range slices.Concat(found.LibraryDirs, listed("LIBRARY_PATH")) {
		m.addLibraries(dir)
	}
	m.addPrefixes(listed("CMAKE_PREFIX_PATH"), listed("PKG_CONFIG_PATH"), true)
	var prefixes []string
	for _, dir := range defaultIncludes {
		m.addHeaders(Folder{Dirs: []string{dir}, Default: true}, nil)
		if filepath.Base(dir) == "include" {
			prefixes = append(prefixes, filepath.Dir(dir))
		}
	}
	m.addPrefixes(prefixes, nil, false)
	m.addPrefixes(listed("CONDA_PREFIX"), nil, false)
	return m
}

// addPrefixes adds folders that have include and lib. A package of the system's offers only the entries that could
// be no project's own, which leaves out the likes of Python's token.h.
func (m *Machine) addPrefixes(prefixes, packageDirs []string, usersOwn bool) {
	for _, prefix := range prefixes {
		for _, folder := range append(libraryFolders, "share") {
			packageDirs = append(packageDirs, filepath.Join(prefix, folder, "pkgconfig"))
		}
	}
	packages := m.readPackages(packageDirs)
	for _, prefix := range prefixes {
		for _, pattern := range versionedFolders {
			// The patterns are well formed.
			dirs, _ := filepath.Glob(filepath.Join(prefix, "include", pattern))
			for _, dir := range dirs {
				packages = append(packages, pkg{name: filepath.Base(dir), includes: []string{dir}})
			}
		}
		kits, _ := filepath.Glob(filepath.Join(prefix, "lib/jvm/*/include"))
		for _, dir := range kits {
			packages = append(packages, pkg{name: "jni", includes: []string{dir, filepath.Join(dir, "linux")}})
		}
		if usersOwn {
			packages = append(packages, pkg{includes: []string{filepath.Join(prefix, "include")}})
		}
		for _, folder := range libraryFolders {
			m.addLibraries(filepath.Join(prefix, folder))
		}
	}
	// Where packages share a folder, an entry belongs to the one that it is named after.
	for _, byName := range []bool{true, false} {
		for _, p := range packages {
			m.addPackage(p, func(entry string, isDir bool) bool {
				return p.isNamedLike(entry) || !byName && (usersOwn || isDir)
			})
		}
	}
}

func (m *Machine) addPackage(p pkg, offers func(entry string, isDir bool) bool) {
	dirs := slices.DeleteFunc(slices.Clone(p.includes), IsDefault)
	for i, dir := range dirs {
		m.addHeaders(Folder{Dirs: slices.Concat([]string{dir}, dirs[:i], dirs[i+1:]), Libraries: p.libraries}, offers)
	}
	for _, entry := range []string{p.name, p.name + ".h", strings.TrimPrefix(p.name, "lib"), strings.TrimPrefix(p.name, "lib") + ".h"} {
		if folder, found := m.Headers[entry]; found && folder.Libraries == nil {
			folder.Libraries = p.libraries
			m.Headers[entry] = folder
		}
	}
	for _, dir := range p.libraryDirs {
		m.addLibraries(dir)
	}
}

// list returns what a folder holds. One that cannot be read holds nothing.
func (m *Machine) list(dir string) []os.DirEntry {
	if !slices.Contains(m.Searched, dir) {
		m.Searched = append(m.Searched, dir)
	}
	entries, _ := os.ReadDir(dir)
	return entries
}

func (m *Machine) addHeaders(folder Folder, offers func(entry string, isDir bool) bool) {
	for _, entry := range m.list(folder.Dirs[0]) {
		if first, taken := m.Headers[entry.Name()]; !taken && (offers == nil || offers(entry.Name(), entry.IsDir())) {
			m.Headers[entry.Name()] = folder
		} else if taken && folder.Default && entry.IsDir() {
			first.Rest = append(slices.Clip(first.Rest), folder.Dirs[0])
			m.Headers[entry.Name()] = first
		}
	}
}

var libraryFile = regexp.MustCompile(`^lib(.+?)(\.a|\.so)((?:\.\d+)*)$`)

// LibraryName returns what -l calls a file, or "" if it is no library.
func LibraryName(file string) string {
	if match := libraryFile.FindStringSubmatch(filepath.Base(file)); match != nil {
		return match[1]
	}
	return ""
}

func (m *Machine) addLibraries(dir string) {
	if slices.Contains(m.libraryDirs, dir) {
		return
	}
	m.libraryDirs = append(m.libraryDirs, dir)
	entries := m.list(dir)
	for _, kind := range []string{".so", ".a", ".so."} {
		for _, entry := range entries {
			// In the system's folders, a library with only a numbered file lacks its development package.
			if !strings.HasSuffix(entry.Name(), kind) && (kind != ".so." || IsDefault(dir) || !strings.Contains(entry.Name(), kind)) {
				continue
			}
			if name := LibraryName(entry.Name()); name != "" && m.Libraries[name].Path == "" {
				m.Libraries[name] = Library{Path: filepath.Join(dir, entry.Name()), Default: IsDefault(dir)}
			}
		}
	}
}

// Entry returns the entry of a header.
func Entry(header string) string {
	entry, _, _ := strings.Cut(header, "/")
	return entry
}

// Find returns the entry whose folders have a header: its own, or one of some others.
func (m *Machine) Find(header string, others ...string) (entry string, found bool) {
	for _, entry := range append(slices.Clip(others), Entry(header)) {
		dirs := m.Headers[entry].Dirs
		if entry == Entry(header) {
			dirs = slices.Concat(dirs, m.Headers[entry].Rest)
		}
		for _, dir := range dirs {
			if info, err := os.Stat(filepath.Join(dir, header)); err == nil && !info.IsDir() {
				if m.Headers[entry].Default {
					return Entry(header), true
				}
				return entry, true
			}
		}
	}
	return "", false
}
