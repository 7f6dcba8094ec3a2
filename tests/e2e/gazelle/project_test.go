// Package gazelle_test runs Gazelle on the projects in testdata.
//
// The BUILD.in files of the project "released" are the first release's output, with edits by hand: leave them as they are.
//
// In a project, BUILD.in is a BUILD file before the run and BUILD.out is one after it, and report.txt is what the
// run prints. To rewrite the last two:
//
//	./bazelw run //tests/e2e/gazelle:gazelle_test -- -test.run=TestGolden -update
package gazelle_test

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bazelbuild/rules_go/go/runfiles"
	"github.com/stretchr/testify/require"
)

const (
	buildFile  = "BUILD.bazel"
	reportFile = "report.txt"
	// besideOthers is the project that runs with the Go language and a C++ language too.
	besideOthers = "beside_others"
)

// files is the content of files, by their paths.
type files map[string]string

func readFiles(t *testing.T, dir string, keep func(name string) bool) files {
	t.Helper()
	found := files{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !keep(name) {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		found[name] = string(content)
		return err
	}))
	return found
}

func (f files) write(t *testing.T, dir string) {
	t.Helper()
	for name, content := range f {
		require.NoError(t, os.MkdirAll(filepath.Join(dir, path.Dir(name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
}

func (f files) with(more files) files {
	all := maps.Clone(f)
	maps.Copy(all, more)
	return all
}

type project struct {
	name string
	// input is the project before the run, and want is its BUILD files after it.
	input, want files
	report      string
}

func projects(t *testing.T) []project {
	t.Helper()
	entries, err := os.ReadDir("testdata")
	require.NoError(t, err)
	var all []project
	for _, entry := range entries {
		p := project{name: entry.Name(), input: files{}, want: files{}}
		for name, content := range readFiles(t, filepath.Join("testdata", p.name), func(string) bool { return true }) {
			switch path.Base(name) {
			case "BUILD.in":
				p.input[path.Join(path.Dir(name), buildFile)] = content
			case "BUILD.out":
				p.want[path.Join(path.Dir(name), buildFile)] = content
			case reportFile:
				p.report = content
			default:
				p.input[name] = content
			}
		}
		all = append(all, p)
	}
	return all
}

// scratch is a folder in which to run a Gazelle binary, without Bazel.
type scratch struct{ dir, binary string }

func newScratch(t *testing.T, name string, content files) scratch {
	t.Helper()
	binary := os.Getenv("GAZELLE_HIP")
	if name == besideOthers {
		binary = os.Getenv("GAZELLE_BESIDE_OTHERS")
	}
	if os.Getenv("TEST_SRCDIR") != "" {
		var err error
		binary, err = runfiles.Rlocation(binary)
		require.NoError(t, err)
	} else if binary == "" {
		t.Skip("Bazel builds the Gazelle binaries; use `./bazelw test`")
	}
	s := scratch{t.TempDir(), binary}
	content.with(files{"MODULE.bazel": ""}).write(t, s.dir)
	return s
}

// try returns what Gazelle printed. The headers of this machine are kept out of it.
func (s scratch) try(args ...string) (string, error) {
	command := exec.Command(s.binary, append([]string{"-repo_root=" + s.dir, "-hip_system_includes="}, args...)...)
	command.Dir = s.dir
	command.Env = append(os.Environ(), "BUILD_WORKSPACE_DIRECTORY="+s.dir)
	output, err := command.CombinedOutput()
	return strings.ReplaceAll(string(output), s.dir+string(filepath.Separator), ""), err
}

func (s scratch) run(t *testing.T, args ...string) string {
	t.Helper()
	output, err := s.try(args...)
	require.NoError(t, err, output)
	return output
}

func (s scratch) buildFiles(t *testing.T) files {
	t.Helper()
	return readFiles(t, s.dir, func(name string) bool { return path.Base(name) == buildFile })
}
