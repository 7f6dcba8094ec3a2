package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/resolver/gpus"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
)

// TestMain makes this program the runner when it is started as one.
func TestMain(m *testing.M) {
	if os.Getenv(configVariable) != "" {
		main()
	}
	os.Exit(m.Run())
}

// hipTest is a test as the runner meets it. Its program is a shell script.
type hipTest struct {
	config
	script string
	// machine is the root of a made-up device tree.
	machine   string
	args, env []string
}

func onGPUs(machine string, count int, script string) hipTest {
	return hipTest{config: config{Device: "gpu", Archs: []string{"gfx90a", "gfx11-generic"}, GPUs: count}, machine: machine, script: script}
}

func onCPU(script string) hipTest {
	return hipTest{config: config{Device: "cpu", Archs: []string{"gfx942"}, GPUs: 2}, script: script}
}

func (h hipTest) command(t *testing.T) *exec.Cmd {
	t.Helper()
	h.Program = "main/my program"
	text, err := json.Marshal(h.config)
	require.NoError(t, err)
	runfiles := sdktest.Tree{"main/config.json": string(text), h.Program: "#!/bin/sh\n" + h.script, "main/data/input": "42"}.Write(t)
	runner, err := os.Executable()
	require.NoError(t, err)
	command := exec.CommandContext(t.Context(), runner, h.args...)
	command.Env = append([]string{
		"PATH=" + os.Getenv("PATH"), "RUNFILES_DIR=" + runfiles, configVariable + "=main/config.json", gpus.SystemVariable + "=" + h.machine,
	}, h.env...)
	return command
}

// run returns the exit status and the output.
func (h hipTest) run(t *testing.T) (int, string) {
	t.Helper()
	command := h.command(t)
	output, err := command.CombinedOutput()
	require.NotNil(t, command.ProcessState, err)
	return command.ProcessState.ExitCode(), string(output)
}

func (h hipTest) start(t *testing.T) running {
	t.Helper()
	return launch(t, h.command(t))
}
