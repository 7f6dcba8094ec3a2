// Package scratch copies a project, so that its build can write wherever it likes.
package scratch

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/rules-hip/rules_hip/tools/import/journal"
	"github.com/rules-hip/rules_hip/tools/import/record"
)

// Copy is a project's copy. Paths are absolute.
type Copy struct {
	// Original is the user's folder, and Root is its copy.
	Original, Root string
	// Workspace is the copy of the Bazel workspace that holds the project. Only the parts that the project names are there.
	Workspace string
	// Base holds every copy, under the path of its original.
	Base string
	// Files are the project's own, in the order of a walk.
	Files []string

	redirect func(string) string
	// stamps has the time that each file was given, and each folder with none.
	stamps  map[string]time.Time
	ignored map[string]bool
	now     time.Time
}

// New copies the project in dir into the folder base. The text of its build files goes through redirect.
func New(dir, base string, redirect func(string) string) (*Copy, error) {
	// Make cannot cope with a space, which a user's Makefile never sees if it keeps to relative paths.
	c := &Copy{
		Original: dir, Base: base, Root: filepath.Join(base, unsafe.ReplaceAllString(dir, "_")),
		redirect: redirect, stamps: map[string]time.Time{}, ignored: ignoredByGit(dir), now: time.Now().Add(-time.Minute).Truncate(time.Second),
	}
	c.Workspace = c.Root
	for above := dir; above != filepath.Dir(above); above = filepath.Dir(above) {
		if Exists(filepath.Join(above, "MODULE.bazel")) {
			c.Workspace = c.InCopy(above)
			break
		}
	}
	for queue := []string{dir}; len(queue) > 0; queue = queue[1:] {
		named, err := c.copyTree(queue[0])
		if err != nil {
			return nil, err
		}
		queue = append(queue, named...)
	}
	return c, nil
}

var unsafe = regexp.MustCompile(`[^\w./+-]`)

// InCopy returns the place in the copy of one of the user's paths.
func (c *Copy) InCopy(original string) string {
	return filepath.Join(c.Root, Relative(c.Original, original))
}

// InOriginal returns the user's path for one in the copy. Any other path is returned as it is.
func (c *Copy) InOriginal(name string) string {
	if !Contains(c.Base, name) {
		return name
	}
	return filepath.Join(c.Original, Relative(c.Root, name))
}

// IsOwn tells whether a path is a file or a folder that the project came with, and that no build has written.
func (c *Copy) IsOwn(name string) bool {
	stamp, copied := c.stamps[name]
	if !copied || stamp.IsZero() {
		return copied
	}
	info, err := os.Stat(name)
	return err != nil || info.ModTime().Equal(stamp)
}

var othersFolder = regexp.MustCompile(`(?i)^(\..*|third[_-]?party|3rd[_-]?party|extern(al)?s?|vendor(ed)?|deps|testdata)$`)

// IsOthers tells whether a path is in a submodule, or in a folder that by its name holds other people's code.
func (c *Copy) IsOthers(name string) bool {
	for ; name != c.Root && Contains(c.Root, name); name = filepath.Dir(name) {
		if othersFolder.MatchString(filepath.Base(name)) || Exists(filepath.Join(c.InOriginal(name), ".git")) {
			return true
		}
	}
	return false
}

// AddBuildFolder copies a folder in which the user has built, and counts its files as a build's.
func (c *Copy) AddBuildFolder(dir string) error {
	_, err := c.copyTree(dir)
	isBuilt := func(name string) bool { return Contains(c.InCopy(dir), name) }
	maps.DeleteFunc(c.stamps, func(name string, _ time.Time) bool { return isBuilt(name) })
	c.Files = slices.DeleteFunc(c.Files, isBuilt)
	return err
}

// IsBuildFile tells by its name whether a file is CMake's or Make's.
func IsBuildFile(name string) bool {
	base := strings.ToLower(filepath.Base(name))
	return base == "cmakelists.txt" || base == "gnumakefile" || strings.HasPrefix(base, "makefile") || strings.HasPrefix(base, "make.") ||
		slices.Contains([]string{".cmake", ".mk", ".mak", ".make"}, filepath.Ext(base))
}

var pathUpwards = regexp.MustCompile(`(\.\./)+[\w+-][\w.+-]*`)

// copyTree returns what the build files in a tree name outside it.
func (c *Copy) copyTree(top string) (named []string, err error) {
	if _, done := c.stamps[c.InCopy(top)]; done {
		return nil, nil
	}
	if err := os.MkdirAll(filepath.Dir(c.InCopy(top)), 0o755); err != nil {
		return nil, err
	}
	err = filepath.WalkDir(top, func(from string, entry fs.DirEntry, err error) error {
		to := c.InCopy(from)
		switch _, done := c.stamps[to]; {
		case errors.Is(err, fs.ErrPermission) && from != top:
			return nil
		case err != nil:
			return err
		case entry.IsDir() && (done || from != top && isNoPartOfProject(from)):
			return fs.SkipDir
		case entry.IsDir():
			c.stamps[to] = time.Time{}
			return os.MkdirAll(to, 0o755)
		case done || entry.Name() == ".git" || entry.Name() == record.Name || isLeftOver(from):
			return nil
		case entry.Type() == fs.ModeSymlink:
			target, err := filepath.EvalSymlinks(from)
			if err != nil || strings.HasPrefix(entry.Name(), "bazel-") {
				return nil //nolint:nilerr // A dangling link is as good as no file.
			}
			// A link that led out of the copy would let the build write there.
			if c.stamps[to] = (time.Time{}); !Contains(target, c.Original) {
				named = append(named, target)
			}
			return os.Symlink(c.InCopy(target), to)
		case !entry.Type().IsRegular():
			return nil
		}
		text, err := c.copyFile(from, to)
		for _, name := range pathUpwards.FindAllString(text, -1) {
			if name = filepath.Join(filepath.Dir(from), name); Exists(name) && !Contains(name, c.Original) && Contains(c.Original, from) {
				named = append(named, name)
			}
		}
		return err
	})
	return named, err
}

// isNoPartOfProject tells whether a folder is Git's, a Python environment or a build folder of CMake's.
func isNoPartOfProject(dir string) bool {
	has := func(name string) bool { return Exists(filepath.Join(dir, name)) }
	return filepath.Base(dir) == ".git" || has("pyvenv.cfg") || has("conda-meta") ||
		has("CMakeCache.txt") && has("CMakeFiles") && !has("CMakeLists.txt")
}

// isLeftOver tells whether a file is an earlier build's, and would tie this one to that one's tools.
func isLeftOver(name string) bool {
	stem, isDependencies := strings.CutSuffix(name, ".d")
	return filepath.Base(name) == "CMakeCache.txt" || isDependencies && (Exists(stem+".o") || Exists(stem) && filepath.Ext(stem) == ".o")
}

// copyFile returns the text of a build file. Every file gets one time, so that Make remakes nothing that came with
// the project, and what an earlier build left gets an older one, so that Make remakes all of that.
func (c *Copy) copyFile(from, to string) (text string, err error) {
	in, err := os.Open(from)
	if errors.Is(err, fs.ErrPermission) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	defer in.Close()
	info, err := in.Stat()
	if err != nil {
		return "", err
	}
	var content io.Reader = in
	if IsBuildFile(from) || filepath.Ext(from) == ".sh" {
		all, err := io.ReadAll(in)
		if err != nil {
			return "", err
		}
		text = strings.ReplaceAll(strings.TrimPrefix(string(all), "\ufeff"), "\r\n", "\n")
		content = strings.NewReader(c.redirect(text))
	}
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm()|0o600)
	if err != nil {
		return "", err
	}
	_, err = io.Copy(out, content)
	stamp := c.now
	if c.ignored[from] || isCompiled(in) {
		stamp = stamp.Add(-time.Hour)
	}
	c.stamps[to], c.Files = stamp, append(c.Files, to)
	return text, errors.Join(err, out.Close(), os.Chtimes(to, stamp, stamp))
}

func isCompiled(file *os.File) bool {
	head := make([]byte, len(journal.ArchiveMagic))
	// A shorter file matches neither.
	_, _ = file.ReadAt(head, 0)
	return string(head) == journal.ArchiveMagic || bytes.HasPrefix(head, []byte("\x7fELF"))
}

// ignoredByGit returns nothing where there is no Git, or no repository.
func ignoredByGit(dir string) map[string]bool {
	names, _ := exec.Command("git", "-C", dir, "ls-files", "-z", "--others", "--ignored", "--exclude-standard").Output()
	ignored := map[string]bool{}
	for name := range strings.SplitSeq(string(names), "\x00") {
		ignored[filepath.Join(dir, name)] = true
	}
	return ignored
}
