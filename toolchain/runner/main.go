// Command runner is the executable of every hip_test. It gives the test's program its devices, runs it, and
// checks its output. docs/gpu-tests.md describes what users see.
package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/resolver/gpus"
	"github.com/rules-hip/rules_hip/toolchain/runner/lease"
)

// cpuDevicesVariable tells the CPU device's runtime how many devices to show.
const cpuDevicesVariable = "RULES_HIP_CPU_DEVICES"

func main() {
	status, err := run()
	if err != nil {
		say("%v", err)
		status = 1
	}
	os.Exit(status)
}

func say(format string, args ...any) { fmt.Fprintf(os.Stderr, "rules_hip: "+format+"\n", args...) }

func run() (status int, err error) {
	config, err := loadConfig()
	if err != nil {
		return 0, err
	}
	test := program{path: config.Program, args: os.Args[1:], dir: config.Dir, env: os.Environ()}
	if test.expected, err = compileExpectation("expected_output", config.ExpectedOutput); err != nil {
		return 0, err
	}
	if test.forbidden, err = compileExpectation("forbidden_output", config.ForbiddenOutput); err != nil {
		return 0, err
	}
	test.expectedExit = config.ExpectedExit
	test.expectFaults(config.ExpectedFaults)

	if len(config.Launcher) > 0 {
		command, err := underLauncher(config.Launcher, config.SDKRoot, append([]string{test.path}, test.args...))
		if err != nil {
			return 0, err
		}
		test.path, test.args = command[0], command[1:]
	}

	if config.Device == "launcher" {
		say("running on the launcher's device; built for %s", strings.Join(config.Archs, ", "))
		return test.run()
	}

	if config.Device == "cpu" {
		say("running on the CPU device as %s, not on a GPU", config.Archs[0])
		if os.Getenv(cpuDevicesVariable) == "" {
			test.env = append(test.env, cpuDevicesVariable+"="+strconv.Itoa(config.GPUs))
		}
		return test.run()
	}

	vendor := gpus.Host{LookupEnv: os.LookupEnv}.For(config.Archs[0])
	if config.GPUs == 0 {
		test.env = vendor.Pin(test.env, nil)
		return test.run()
	}

	candidates, err := chooseDevices(vendor, config.Archs, config.GPUs)
	if err != nil {
		return 0, err
	}
	held, err := lease.Acquire(candidates, config.GPUs, func() {
		say("waiting for %d of %s, which other tests are using", config.GPUs, gpus.Describe(candidates))
	})
	if err != nil {
		return 0, err
	}
	defer held.Release()
	say("running on %s; built for %s", gpus.Describe(held.Devices), strings.Join(config.Archs, ", "))
	test.env = vendor.Pin(test.env, held.Devices)
	return test.run()
}
