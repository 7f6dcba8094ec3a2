package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/resolver/gpus"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
)

// TestMain gives this program the part that its name says. Windows has no shell scripts to play them.
func TestMain(m *testing.M) {
	switch filepath.Base(os.Args[0]) {
	case "runner.exe":
		main()
	case "amdgpu-arch.exe":
		fmt.Print(strings.ReplaceAll(os.Getenv("GPUS"), " ", "\r\n"))
	case "program.exe":
		fmt.Printf("devices %s, arguments %q\r\n", os.Getenv("HIP_VISIBLE_DEVICES"), os.Args[1:])
		_, _ = io.Copy(io.Discard, os.Stdin)
		status, _ := strconv.ParseUint(os.Getenv("STATUS"), 0, 32)
		os.Exit(int(status))
	default:
		os.Exit(m.Run())
	}
}

// machine is a folder with an SDK and a built test.
type machine string

func newMachine(t *testing.T) machine {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	program, err := os.ReadFile(self)
	require.NoError(t, err)
	files := sdktest.Tree{}
	for _, name := range []string{"runner.exe", "my tests/program.exe", "AMD ROCm/bin/amdgpu-arch.exe"} {
		files[name] = string(program)
	}
	return machine(files.Write(t))
}

// test is built for gfx1151, and has only a manifest of its runfiles, as Windows does by default.
func (m machine) test(t *testing.T, verdict config, env ...string) *exec.Cmd {
	t.Helper()
	verdict.Program, verdict.Device, verdict.Archs, verdict.GPUs = "main/program.exe", "gpu", []string{"gfx1151"}, 1
	text, err := json.Marshal(verdict)
	require.NoError(t, err)
	folder := sdktest.Tree{"config.json": string(text)}.Write(t)
	manifest := fmt.Sprintf("main/config.json %s/config.json\r\nmain/program.exe %s/my tests/program.exe\r\n", folder, m)
	sdktest.Tree{"MANIFEST": filepath.ToSlash(manifest)}.WriteTo(t, folder)

	command := exec.CommandContext(t.Context(), filepath.Join(string(m), "runner.exe"), `a "b" c\`)
	command.Env = append([]string{
		configVariable + "=main/config.json",
		gpus.SystemVariable + "=" + string(m),
		"RUNFILES_MANIFEST_FILE=" + filepath.Join(folder, "MANIFEST"),
		"HIP_PATH=" + string(m) + `\AMD ROCm\`,
		"GPUS=gfx1036 gfx1151 gfx1151",
	}, env...)
	return command
}

func TestOutcomes(t *testing.T) {
	m := newMachine(t)
	for name, test := range map[string]struct {
		expected, env string
		status        int
		output        string
	}{
		"the first GPU that matches": {"", "STATUS=0", 0, `devices 1, arguments ["a \"b\" c\\"]`},
		"the user's choice":          {"", "HIP_VISIBLE_DEVICES=2", 0, "devices 2,"},
		"the program's status":       {"", "STATUS=3", 3, "running on GPU 1 (gfx1151)"},
		"a missing DLL":              {"", "STATUS=0xC0000135", 1, "a DLL that it needs was not found"},
		"a line's end":               {`\]$`, "STATUS=0", 0, "devices 1,"},
		"other output":               {"PASSED", "STATUS=0", 1, "nothing in its output matches"},
		"other GPUs":                 {"", "GPUS=gfx1100", 1, "archs=gfx1100"},
		"no driver":                  {"", "GPUS=", 1, "install AMD's display driver"},
	} {
		t.Run(name, func(t *testing.T) {
			command := m.test(t, config{ExpectedOutput: test.expected}, test.env)
			output, err := command.CombinedOutput()
			require.NotNil(t, command.ProcessState, err)
			assert.Equal(t, test.status, command.ProcessState.ExitCode())
			assert.Contains(t, string(output), test.output)
		})
	}
}

func TestACrashIsNeverExpected(t *testing.T) {
	m := newMachine(t)
	for status, passes := range map[string]bool{"3": true, "0xFFFFFFFF": true, "0xC0000005": false} {
		output, err := m.test(t, config{ExpectedExit: "nonzero"}, "STATUS="+status).CombinedOutput()
		assert.Equal(t, passes, err == nil, "%s: %s", status, output)
	}
}

func TestGPUsAreSharedOutAndOutliveNoRunner(t *testing.T) {
	m := newMachine(t)
	first := launch(t, m.test(t, config{}))
	first.await(t, "devices 1,")
	second := launch(t, m.test(t, config{}))
	second.await(t, "devices 2,")
	third := launch(t, m.test(t, config{}))
	third.await(t, "waiting for 1 of")

	require.NoError(t, first.Process.Kill())
	// The output ends only once the program has gone too.
	assert.False(t, first.output.Scan())
	require.Error(t, first.Wait())
	third.await(t, "devices 1,")
	second.finish(t)
	third.finish(t)
}
