package port

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/e2e/workspace"
)

// testRelease runs the smoke module with rules_hip from a release, and from a git URL.
func testRelease(t *testing.T, w *workspace.Workspace) {
	checkout := workspace.Checkout(t)
	if _, err := os.Stat(filepath.Join(checkout, ".git")); err != nil {
		t.Skip("a release is made from a git checkout, and this is none")
	}
	release := func() (folder, digest string) {
		folder = t.TempDir()
		w.Env = []string{"BUILD_WORKSPACE_DIRECTORY=" + checkout}
		result := w.Tool(t, os.Getenv("RELEASE"), folder)
		w.Env = []string{noGPU}
		require.Zero(t, result.ExitCode, result.Output())
		return folder, strings.Fields(result.Stdout)[0]
	}
	folder, digest := release()
	_, again := release()
	assert.Equal(t, digest, again, "the archive is not reproducible")

	commit, err := exec.Command("git", "-C", checkout, "rev-parse", "HEAD").Output()
	require.NoError(t, err)

	empty(t, w)
	w.Copy(t, filepath.Join(checkout, "tests/smoke"), ".")
	for _, file := range []string{"MODULE.bazel", "BUILD.bazel"} {
		for paragraph := range strings.SplitSeq(manualSnippet(t, file), "\n\n") {
			assert.Contains(t, w.Read(t, file), paragraph, "the manual's lines are not the smoke module's")
		}
	}

	module, _, _ := strings.Cut(w.Read(t, "MODULE.bazel"), "local_path_override")
	for name, source := range map[string]struct{ override, flag string }{
		"archive": {flag: "--registry=file://" + folder + "/registry"},
		"git URL": {override: fmt.Sprintf(`git_override(module_name = "rules_hip", remote = "file://%s", commit = "%s")`, checkout, bytes.TrimSpace(commit))},
	} {
		t.Run(name, func(t *testing.T) {
			w.Write(t, "MODULE.bazel", module+source.override)
			bazel := func(command string, args ...string) string {
				return w.Bazel(t, append(strings.Fields(command+" "+source.flag), args...)...).Output()
			}
			bazel("run", "//:gazelle", "--", "-mode=diff")
			output := bazel("test", "//...", "--@rules_hip//rules:archs=gfx90a", "--@rules_hip//rules:device=cpu", "--strip=never")
			assert.Regexp(t, `//:blocks_test .*PASSED`, output)
			assert.Regexp(t, `//:warps_test .*PASSED`, output)
		})
	}
}
