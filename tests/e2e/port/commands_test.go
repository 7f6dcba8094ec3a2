package port

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/e2e/workspace"
)

// notRun gives the reason for each of the manual's commands that this test cannot run, by a part of the command.
var notRun = map[string]string{
	"./bazelw test //...": "it is what runs this test",
	"//tools/bench/":      "a benchmark needs an idle machine",
	"gpu_tests=always":    "it needs a GPU",
	"//tools/import":      "this workspace has no build to ask; see tests/e2e/import",
	"--config=cuda_sm":    "only a build that asks for it downloads CUDA; see tests/nvidia",
	"archs=sm_":           "as for --config=cuda_sm",
	"rocprofv3":           "the provided ROCm has no profiler",
	"gdb -ex":             "gdb is not provided",
}

// The checkout's Bazel server is busy with this test, so its tools come from the test's data.
var tools = map[string]string{"//:port": "PORT", "//tools/release": "RELEASE"}

// testCommands runs every line of every shell snippet: Bazel's in a user's workspace, and the others in the checkout.
func testCommands(t *testing.T, w *workspace.Workspace) {
	checkout, standIns := workspace.Checkout(t), workspace.Provide(t, "windows-stand-ins")
	w.Write(t, ".bazelrc", w.Read(t, ".bazelrc")+"\ncommon:windows --repo_env=RULES_HIP_WINDOWS_SYSROOT="+filepath.Join(standIns, "microsoft")+
		" --repo_env=RULES_HIP_WINDOWS_ROCM="+filepath.Join(standIns, "rocm"))

	pages, _ := manual(t)
	done := map[string]bool{}
	for _, page := range pages {
		for _, snippet := range page.Snippets() {
			if snippet.Language != "sh" {
				continue
			}
			for _, command := range snippet.Commands() {
				if done[command] {
					continue
				}
				done[command] = true
				t.Run(command, func(t *testing.T) {
					for part, reason := range notRun {
						if strings.Contains(command, part) {
							t.Skip(reason)
						}
					}
					result := runCommand(t, w, checkout, command)
					require.Zero(t, result.ExitCode, result.Output())
					assert.NotEmpty(t, result.Output())
				})
			}
		}
	}
}

// runCommand runs `bazel` in the workspace, and any other command in dir.
func runCommand(t *testing.T, w *workspace.Workspace, dir, command string) workspace.Result {
	words := strings.Fields(strings.NewReplacer("[DIR]", w.Dir, "[PROJECT OPTION...]", "", "[ARG...]", "", "[BAZEL FLAG...]", "--config=rocm_gfx90a", " dist", " "+t.TempDir()).Replace(command))
	switch words[0] {
	case "bazel":
		return w.Try(t, words[1:]...)
	case "./bazelw":
		require.Contains(t, tools, words[2])
		defer func(env []string) { w.Env = env }(w.Env)
		w.Env = append(w.Env, "BUILD_WORKSPACE_DIRECTORY="+dir, "TMPDIR="+t.TempDir())
		return w.Tool(t, os.Getenv(tools[words[2]]), words[min(4, len(words)):]...)
	default:
		return w.Shell(t, dir, command)
	}
}
