package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
)

// configVariable holds the runfiles path of the test's config.
const configVariable = "RULES_HIP_TEST_CONFIG"

// config is what hip_test writes for the runner.
type config struct {
	// Program is a runfiles path in the file, and an absolute one once loaded.
	Program string `json:"program"`
	// Device is "gpu", "cpu", or "launcher" if that brings its own.
	Device string `json:"device"`
	// Archs are the target IDs that the program was built for.
	Archs []string `json:"archs"`
	GPUs  int      `json:"gpus"`
	// ExpectedFaults are for the CPU device, but for printedFailure.
	ExpectedFaults []string `json:"expected_faults"`
	// ExpectedOutput and ForbiddenOutput are regular expressions, or "".
	ExpectedOutput  string `json:"expected_output"`
	ForbiddenOutput string `json:"forbidden_output"`
	// ExpectedExit is "nonzero" or "any" if a status other than 0 can pass.
	ExpectedExit string `json:"expected_exit"`
	// Dir is the folder to run in, or "". Like Program, it is a runfiles path until loaded.
	Dir string `json:"dir"`
	// Launcher is the command that the program runs under, if any. It may be in the bin folder of SDKRoot.
	Launcher []string `json:"launcher"`
	SDKRoot  string   `json:"sdk_root"`
}

func loadConfig() (config, error) {
	name := os.Getenv(configVariable)
	if name == "" {
		return config{}, errors.New("this is the launcher of a hip_test. Start it with `bazel test` or `bazel run`; the program itself is the target NAME.bin")
	}
	path, err := findRunfile(name)
	if err != nil {
		return config{}, err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return config{}, err
	}
	var c config
	if err := json.Unmarshal(text, &c); err != nil {
		return config{}, fmt.Errorf("%s: %w", path, err)
	}
	if !slices.Contains([]string{"gpu", "cpu", "launcher"}, c.Device) || len(c.Archs) == 0 || c.GPUs < 0 {
		return config{}, fmt.Errorf("%s needs a device of gpu or cpu, an architecture, and a count of gpus, but holds %s", path, text)
	}
	if c.Dir != "" {
		if c.Dir, err = findRunfile(c.Dir); err != nil {
			return config{}, fmt.Errorf("cannot run in the working_directory: %w. A folder is there only if some of the test's data is in it", err)
		}
	}
	c.Program, err = findRunfile(c.Program)
	return c, err
}
