// Package import_test asks real CMake and Make about small projects, and follows the records through Gazelle and port.
package import_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bazelbuild/rules_go/go/runfiles"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/e2e/workspace"
	"github.com/rules-hip/rules_hip/tools/import/record"
)

// files is the content of files, by their paths.
type files map[string]string

const (
	kernel  = "__global__ void kernel() {}\n"
	program = kernel + "int main() {}\n"
)

// project is a folder in which to run the tools, without Bazel.
type project struct {
	dir string
	env []string
}

func newProject(t *testing.T, content files) project {
	t.Helper()
	p := project{dir: filepath.Join(t.TempDir(), "project"), env: []string{"RULES_HIP_CACHE=" + t.TempDir()}}
	p.env = append(p.env, "PATH="+os.Getenv("PATH")+":"+workspace.Provide(t, "cmake")+"/bin:"+workspace.Provide(t, "make")+"/bin")
	p.write(t, files{"MODULE.bazel": ""})
	p.write(t, content)
	return p
}

func (p project) write(t *testing.T, content files) {
	t.Helper()
	for name, text := range content {
		name = filepath.Join(p.dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
		require.NoError(t, os.WriteFile(name, []byte(strings.ReplaceAll(text, "@DIR@", p.dir)), 0o755))
	}
}

func (p project) read(t *testing.T) files {
	t.Helper()
	all := files{}
	require.NoError(t, fs.WalkDir(os.DirFS(p.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(p.dir, name))
		all[name] = string(text)
		return err
	}))
	return all
}

// try runs the tool whose runfiles path is in a variable, and returns what it printed.
func (p project) try(t *testing.T, variable string, args ...string) (string, error) {
	t.Helper()
	tool, err := runfiles.Rlocation(os.Getenv(variable))
	require.NoError(t, err)
	c := exec.Command(tool, args...)
	c.Dir, c.Env = p.dir, slices.Concat(workspace.Environment(), p.env, []string{"BUILD_WORKSPACE_DIRECTORY=" + p.dir})
	output, err := c.CombinedOutput()
	return string(output), err
}

func (p project) run(t *testing.T, variable string, args ...string) string {
	t.Helper()
	output, err := p.try(t, variable, args...)
	require.NoError(t, err, output)
	return output
}

// ask imports the project, and returns its record.
func (p project) ask(t *testing.T, args ...string) *record.Record {
	t.Helper()
	p.run(t, "IMPORT", args...)
	r, err := record.Parse([]byte(p.read(t)[record.Name]))
	require.NoError(t, err)
	return r
}

// outline returns a line for each gap, target, test and file of a record.
func outline(r *record.Record) (lines []string) {
	add := func(words ...[]string) {
		lines = append(lines, strings.Join(strings.Fields(strings.ReplaceAll(strings.Join(slices.Concat(words...), " "), ".:", ":")), " "))
	}
	prefixed := func(prefix string, words []string) (all []string) {
		for _, word := range words {
			all = append(all, prefix+word)
		}
		return all
	}
	for _, b := range r.Builds {
		for _, gap := range b.Gaps {
			add([]string{"gap", gap})
		}
	}
	for _, t := range r.Targets {
		words := []string{t.Kind, t.ID()}
		for _, c := range t.Compiles {
			words = slices.Concat(words, c.Sources, prefixed("-D", c.Defines), prefixed("-I", c.Includes), prefixed("installed:", c.Installed))
		}
		libraries := slices.DeleteFunc(slices.Clone(t.Libraries), regexp.MustCompile(`^(cuda.*|rt|dl|pthread)$`).MatchString)
		add(words, t.Links, prefixed("-l", libraries), t.Prebuilt, map[bool][]string{true: {"whole"}}[t.Whole])
	}
	for _, t := range r.Tests {
		words := []string{"test", t.Name, "in", t.WorkingDir, t.Program}
		if len(t.Env) > 0 {
			words = append(words, fmt.Sprint(t.Env))
		}
		add(words, t.Args, prefixed("$ ", t.Script), t.Uses, t.Files)
	}
	for _, f := range r.Files {
		add([]string{"file", f.Path, f.CopyOf}, f.Lines)
	}
	return lines
}
