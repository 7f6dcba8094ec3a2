package main

import (
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
)

func TestProgram(t *testing.T) {
	tests := map[string]struct {
		script, expected, dir string
		args, env             []string
		status                int
		output                string
	}{
		"the CPU device names itself": {script: `echo "$RULES_HIP_CPU_DEVICES"`, output: "the CPU device as gfx942, not on a GPU\n2\n"},
		"the user's CPU devices":      {script: `echo "$RULES_HIP_CPU_DEVICES"`, env: []string{"RULES_HIP_CPU_DEVICES=5"}, output: "\n5\n"},
		"arguments":                   {script: `printf '[%s]' "$@"`, args: []string{"a b", "", "$HOME"}, output: "[a b][][$HOME]"},
		"sharding":                    {script: `echo "shard $TEST_SHARD_INDEX"`, env: []string{"TEST_SHARD_INDEX=3"}, output: "shard 3"},
		"exit status":                 {script: "exit 77", status: 77},
		"a crash":                     {script: "kill -SEGV $$", status: 139, output: "signal 11 (segmentation fault)"},
		"a working directory":         {script: "cat input", dir: "main/data", output: "42"},
		"no such directory":           {dir: "main/none", status: 1, output: "main/none is not among the test's runfiles"},
		"expected output":             {script: "echo one; echo PASSED >&2; echo two", expected: "^PASSED$", output: "one\nPASSED\ntwo\n"},
		"across lines":                {script: `printf 'a\r\nb\r\n'`, expected: `^a\nb$`},
		"early in much output":        {script: "echo OK; head -c 1000000 /dev/zero", expected: "OK"},
		"unexpected output":           {script: "echo NOT PASSED", expected: "^PASSED", status: 1, output: "matches expected_output: ^PASSED"},
		"our own words do not count":  {expected: "CPU device", status: 1},
		"a match excuses no failure":  {script: "echo PASSED; exit 3", expected: "PASSED", status: 3},
		"a printed failure":           {script: "echo PASSED; echo Test FAILED", expected: "PASSED", status: 1, output: `it printed "Test FAILED"`},
		"a failure that is asked for": {script: "echo Test FAILED", expected: "FAILED$"},
		"an expected failure":         {script: `echo "FAILED [$RULES_HIP_CPU_EXPECTED_FAULTS]"`, env: []string{"RULES_HIP_CPU_EXPECTED_FAULTS=race,printed_failure"}, output: "[race]"},
		"a bad pattern":               {expected: "(", status: 1, output: "expected_output is not a regular expression"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			h := onCPU(test.script)
			h.ExpectedOutput, h.Dir, h.args, h.env = test.expected, test.dir, test.args, test.env
			status, output := h.run(t)
			assert.Equal(t, test.status, status)
			assert.Contains(t, output, test.output)
		})
	}
}

func TestVerdictsOfOtherKinds(t *testing.T) {
	for name, test := range map[string]struct {
		script, exit, forbidden string
		status                  int
	}{
		"an expected failure":       {"exit 255", "nonzero", "", 0},
		"an unexpected success":     {"true", "nonzero", "", 1},
		"a crash is never expected": {"kill -ABRT $$", "nonzero", "", 134},
		"nor is a missing command":  {"./absent", "any", "", 127},
		"nor a fault of the device": {"echo 'rules_hip CPU device: error [bounds]'; exit 1", "nonzero", "", 1},
		"a failure that says so":    {"echo FAILED; exit 1", "nonzero", "", 0},
		"any status":                {"exit 3", "any", "", 0},
		"forbidden output":          {"echo mismatch >&2", "zero", "^mis", 1},
		"other output":              {"echo match", "zero", "^mis", 0},
	} {
		h := onCPU(test.script)
		h.ExpectedExit, h.ForbiddenOutput = test.exit, test.forbidden
		status, output := h.run(t)
		assert.Equal(t, test.status, status, "%s: %s", name, output)
	}
}

func TestSignalsArePassedOn(t *testing.T) {
	test := onCPU(`trap 'echo terminated; exit 9' TERM; echo ready; read -r _`).start(t)
	test.await(t, "ready")
	require.NoError(t, test.Process.Signal(syscall.SIGTERM))
	test.await(t, "terminated")
	require.Error(t, test.Wait())
	assert.Equal(t, 9, test.ProcessState.ExitCode())
}

func TestChoiceOfDevices(t *testing.T) {
	mixed := sdktest.Machine(sdktest.GFX1036, sdktest.GFX90a, sdktest.GFX942, sdktest.GFX1100)
	tests := map[string]struct {
		machine sdktest.Tree
		gpus    int
		env     []string
		status  int
		output  string
	}{
		"not the integrated GPU":  {mixed, 1, nil, 0, "devices=1 hip=\n"},
		"a generic target's GPU":  {mixed, 2, nil, 0, "devices=1,3 hip=\n"},
		"the user's choice":       {mixed, 1, []string{"ROCR_VISIBLE_DEVICES=1,2,3", "HIP_VISIBLE_DEVICES=1,2"}, 0, "devices=3 hip=\n"},
		"the user's order":        {mixed, 2, []string{"HIP_VISIBLE_DEVICES=3,1"}, 0, "devices=3,1 hip=\n"},
		"a test that needs none":  {sdktest.Tree{}, 0, nil, 0, "devices=-1 hip=\n"},
		"too few":                 {mixed, 5, nil, 1, "needs 5 GPU(s) that run code for gfx90a, gfx11-generic, and found 2"},
		"hidden":                  {mixed, 1, []string{"CUDA_VISIBLE_DEVICES=0"}, 1, "hidden by CUDA_VISIBLE_DEVICES=0"},
		"an architecture omitted": {sdktest.Machine(sdktest.GFX942), 1, nil, 1, "--@rules_hip//rules:archs=gfx942"},
		"no driver":               {sdktest.Tree{}, 1, nil, 1, "dev/kfd: no such file"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			h := onGPUs(test.machine.Write(t), test.gpus, `echo "devices=$ROCR_VISIBLE_DEVICES hip=$HIP_VISIBLE_DEVICES"`)
			h.env = test.env
			status, output := h.run(t)
			assert.Equal(t, test.status, status)
			assert.Contains(t, output, test.output)
			assert.Equal(t, status == 0, strings.Contains(output, "devices="), "whether the program ran")
		})
	}
}
