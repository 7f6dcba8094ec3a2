// Command resolver finds and describes a ROCm SDK or a CUDA toolkit for the rocm module extension and for bazelw.
//
// A repository rule builds it before any action can run, so it uses only Go's standard library.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/rules-hip/rules_hip/toolchain/resolver/cuda"
	"github.com/rules-hip/rules_hip/toolchain/resolver/gpus"
	"github.com/rules-hip/rules_hip/toolchain/resolver/installed"
	"github.com/rules-hip/rules_hip/toolchain/resolver/repository"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdk"
	"github.com/rules-hip/rules_hip/toolchain/resolver/watch"
)

const usage = `usage: resolver COMMAND
  find           print the root of the SDK that a workspace with no configuration uses
  gpus           print the architecture of each GPU that the host lets this user see
  installed DIR  print as JSON the headers and libraries that the workspace in DIR can use
  plan IN OUT    search as the JSON in IN says, and write the plan of an SDK repository to OUT
  find-cuda, plan-cuda IN OUT    the same for NVIDIA's toolkit`

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	switch {
	case len(args) == 1 && args[0] == "find":
		return find()
	case len(args) == 1 && args[0] == "gpus":
		return printGPUs()
	case len(args) == 2 && args[0] == "installed":
		return printInstalled(args[1])
	case len(args) == 3 && args[0] == "plan":
		return plan(args[1], args[2])
	case len(args) == 1 && args[0] == "find-cuda":
		return findCUDA()
	case len(args) == 3 && args[0] == "plan-cuda":
		return planCUDA(args[1], args[2])
	}
	return errors.New(usage)
}

func find() error {
	result := sdk.Search{Env: sdk.Environment()}.Run(new(watch.Log))
	if problem := result.Problem(); problem != nil {
		return errors.New(problem.String())
	}
	fmt.Println(result.SDK.Root)
	return nil
}

func findCUDA() error {
	toolkit, err := cuda.ProcessEnvironment().Find(new(watch.Log))
	if err == nil {
		fmt.Println(toolkit.Root)
	}
	return err
}

func printGPUs() error {
	host := gpus.Host{LookupEnv: os.LookupEnv}
	err := printVisible(host)
	// Without a toolkit nothing can be built for NVIDIA's, so `native` must not stand for them.
	if nvidia := (gpus.NVIDIA{Host: host}); err == nil && nvidia.CheckDriver() == nil {
		if _, missing := cuda.ProcessEnvironment().Find(new(watch.Log)); missing == nil {
			err = printVisible(nvidia)
		}
	}
	return err
}

func printVisible(vendor gpus.Vendor) error {
	devices, err := vendor.All()
	for _, device := range vendor.Visible(devices) {
		fmt.Println(device.Arch)
	}
	return err
}

func printInstalled(workspace string) error {
	memory, err := installed.Recall(workspace)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(struct {
		*installed.Machine
		Memory string `json:"memory"`
	}{installed.Search(memory, os.Getenv, installed.DefaultIncludes), installed.MemoryFile(workspace)})
}

// plan speaks through files, which are the one way that Bazel passes any path's bytes unchanged.
func plan(searchFile, planFile string) error {
	search, err := sdk.ReadSearch(searchFile)
	if err != nil {
		return err
	}
	var log watch.Log
	return writePlan(planFile, repository.New(search.Run(&log), &log), &log)
}

func planCUDA(searchFile, planFile string) error {
	text, err := os.ReadFile(searchFile)
	if err != nil {
		return err
	}
	var env cuda.Environment
	if err := json.Unmarshal(text, &env); err != nil {
		return err
	}
	var log watch.Log
	contents, err := repository.NewCUDA(env, &log)
	if err != nil {
		return err
	}
	return writePlan(planFile, contents, &log)
}

func writePlan(planFile string, contents repository.Plan, log *watch.Log) error {
	answer, err := json.Marshal(struct {
		repository.Plan
		Watch *watch.Log `json:"watch"`
	}{contents, log})
	if err != nil {
		return err
	}
	return os.WriteFile(planFile, answer, 0o644)
}
