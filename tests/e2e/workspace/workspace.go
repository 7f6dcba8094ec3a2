// Package workspace runs real Bazel, through bazelw, in scratch workspaces that use this checkout as a user would.
package workspace

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bazelbuild/rules_go/go/runfiles"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tools/port/scaffold"
)

// Workspace is a scratch workspace with a Bazel server of its own. Starting one takes many seconds, so a test
// makes one and goes through it in subtests.
type Workspace struct {
	// Dir is the workspace's root.
	Dir string
	// Env holds NAME=VALUE pairs that are added to the environment of later commands.
	Env []string

	checkout, bazelw string
}

// Checkout returns the root of this checkout. It skips the test unless e2e_test runs it.
func Checkout(t *testing.T) string {
	t.Helper()
	if os.Getenv("TEST_SRCDIR") == "" {
		t.Skip("end-to-end tests run under `./bazelw test`")
	}
	path, err := runfiles.Rlocation(os.Getenv("RULES_HIP_CHECKOUT"))
	require.NoError(t, err, "declare this test with e2e_test")
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	root, _, _ := strings.Cut(string(text), "\n")
	return root
}

// Provide returns the folder of one of bazelw's parts, such as "rocm".
func Provide(t *testing.T, part string) string {
	t.Helper()
	command := exec.Command(filepath.Join(Checkout(t), "tools/provision/provide"), part)
	command.Stderr = os.Stderr
	output, err := command.Output()
	require.NoError(t, err)
	return strings.TrimSpace(string(output))
}

// Empty makes a folder with no file in it. Its server stops, and it is deleted, when the test ends.
func Empty(t *testing.T) *Workspace {
	t.Helper()
	checkout := Checkout(t)
	// Outside Bazel's own folders, where it would find the enclosing workspace.
	top, err := os.MkdirTemp("/tmp", "rules_hip_e2e")
	require.NoError(t, err)
	w := &Workspace{Dir: filepath.Join(top, "workspace"), checkout: checkout, bazelw: filepath.Join(top, "bazelw")}
	require.NoError(t, os.WriteFile(w.bazelw, []byte(bazelwScript), 0o755))
	require.NoError(t, os.Symlink(filepath.Join(checkout, "tools"), filepath.Join(top, "tools"))) // They lie beside bazelw.
	require.NoError(t, os.Mkdir(w.Dir, 0o755))
	t.Cleanup(func() {
		if _, err := os.Stat(filepath.Join(top, "output")); err == nil {
			w.Try(t, "shutdown")
		}
		require.NoError(t, removeAll(top))
	})
	return w
}

// New makes a workspace with the MODULE.bazel, .bazelrc and //:gazelle that `port` gives a project.
func New(t *testing.T) *Workspace {
	t.Helper()
	w := Empty(t)
	_, _, err := scaffold.Add(w.Dir, w.checkout)
	require.NoError(t, err)
	return w
}

// WriteModule writes a MODULE.bazel that uses this checkout, followed by more lines.
func (w *Workspace) WriteModule(t *testing.T, more string) {
	t.Helper()
	w.Write(t, "MODULE.bazel", scaffold.Module(w.checkout)+more+"\n")
}

// Path returns the absolute path of a file in the workspace.
func (w *Workspace) Path(name string) string { return filepath.Join(w.Dir, name) }

// Write makes a file and the folders above it.
func (w *Workspace) Write(t *testing.T, name, content string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(w.Path(name)), 0o755))
	require.NoError(t, os.WriteFile(w.Path(name), []byte(content), 0o644))
}

// Read returns a file's content.
func (w *Workspace) Read(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(w.Path(name))
	require.NoError(t, err)
	return string(content)
}

// Copy copies a folder's files into the workspace's folder `to`. It follows links, which runfiles are.
func (w *Workspace) Copy(t *testing.T, from, to string) {
	t.Helper()
	source := os.DirFS(from)
	require.NoError(t, fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(source, name)
		if err == nil {
			w.Write(t, filepath.Join(to, name), string(content))
		}
		return err
	}))
}

// Result is how a command ended.
type Result struct {
	Stdout, Stderr string
	ExitCode       int
}

// Output returns both streams.
func (r Result) Output() string { return r.Stdout + r.Stderr }

// Try runs Bazel, which may fail.
func (w *Workspace) Try(t *testing.T, args ...string) Result {
	t.Helper()
	return w.run(t, nil, w.bazelw, args)
}

// Tool runs a program of the test's data as `bazel run` would in this workspace. It may fail.
func (w *Workspace) Tool(t *testing.T, rlocationPath string, args ...string) Result {
	t.Helper()
	program, err := runfiles.Rlocation(rlocationPath)
	require.NoError(t, err)
	env, err := runfiles.Env()
	require.NoError(t, err)
	env = append(env, "BUILD_WORKSPACE_DIRECTORY="+w.Dir, "BUILD_WORKING_DIRECTORY="+w.Dir, "RULES_HIP_BAZELW="+w.bazelw)
	return w.run(t, env, program, args)
}

// Shell runs a command line in a folder. It may fail.
func (w *Workspace) Shell(t *testing.T, dir, line string) Result {
	t.Helper()
	return w.run(t, nil, "sh", []string{"-c", `cd "$0" && ` + line, dir})
}

// The idle limit ends the server of a test that was killed. No server lives long enough to repay the JVM's
// optimising compiler.
const bazelwScript = `#!/bin/sh
exec "$E2E_CHECKOUT/bazelw" --nohome_rc --max_idle_secs=300 --host_jvm_args=-XX:TieredStopAtLevel=1 \
  "--output_base=${0%/*}/output" "$@"
`

func (w *Workspace) run(t *testing.T, env []string, program string, args []string) Result {
	t.Helper()
	command := exec.Command(program, args...)
	command.Dir = w.Dir
	command.Env = slices.Concat(Environment(), []string{"E2E_CHECKOUT=" + w.checkout}, env, w.Env)
	var stdout, stderr strings.Builder
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); !errors.As(err, new(*exec.ExitError)) {
		require.NoError(t, err)
	}
	return Result{Stdout: stdout.String(), Stderr: stderr.String(), ExitCode: command.ProcessState.ExitCode()}
}

// Bazel runs Bazel, and ends the test if it fails.
func (w *Workspace) Bazel(t *testing.T, args ...string) Result {
	t.Helper()
	result := w.Try(t, args...)
	require.Zero(t, result.ExitCode, "bazel %s:\n%s", strings.Join(args, " "), result.Output())
	return result
}

// Fail runs Bazel, and ends the test if it succeeds.
func (w *Workspace) Fail(t *testing.T, args ...string) Result {
	t.Helper()
	result := w.Try(t, args...)
	require.NotZero(t, result.ExitCode, "bazel %s should have failed:\n%s", strings.Join(args, " "), result.Output())
	return result
}

// Environment returns the test's environment without what Bazel set for the test itself.
func Environment() []string { return slices.DeleteFunc(os.Environ(), isOfOuterBazel) }

func isOfOuterBazel(variable string) bool {
	return slices.ContainsFunc([]string{"TEST_", "RUNFILES_", "JAVA_RUNFILES=", "PYTHON_RUNFILES=", "BAZEL_TEST=", "XML_OUTPUT_FILE=", "TMPDIR=", "GO_TEST_"},
		func(prefix string) bool { return strings.HasPrefix(variable, prefix) })
}

// removeAll also removes the read-only folders that Bazel and Go make.
func removeAll(top string) error {
	err := filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			return os.Chmod(path, 0o700)
		}
		return err
	})
	return errors.Join(err, os.RemoveAll(top))
}
