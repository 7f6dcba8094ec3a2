// Command resolver finds and describes a ROCm SDK for the rocm module extension and for bazelw.
//
// A repository rule builds it before any action can run, so it uses only Go's standard library.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/rules-hip/rules_hip/toolchain/resolver/gpus"
	"github.com/rules-hip/rules_hip/toolchain/resolver/repository"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdk"
	"github.com/rules-hip/rules_hip/toolchain/resolver/watch"
)

const usage = `usage: resolver COMMAND
  find           print the root of the SDK that a workspace with no configuration uses
  gpus           print the architecture of each GPU that the host lets this user see
  plan IN OUT    search as the JSON in IN says, and write the plan of an SDK repository to OUT`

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
	case len(args) == 3 && args[0] == "plan":
		return plan(args[1], args[2])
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

func printGPUs() error {
	host := gpus.Host{LookupEnv: os.LookupEnv}
	devices, err := host.All()
	for _, device := range host.Visible(devices) {
		fmt.Println(device.Arch)
	}
	return err
}

// plan speaks through files, which are the one way that Bazel passes any path's bytes unchanged.
func plan(searchFile, planFile string) error {
	search, err := sdk.ReadSearch(searchFile)
	if err != nil {
		return err
	}
	var log watch.Log
	contents := repository.New(search.Run(&log), &log)
	answer, err := json.Marshal(struct {
		repository.Plan
		Watch watch.Log `json:"watch"`
	}{contents, log})
	if err != nil {
		return err
	}
	return os.WriteFile(planFile, answer, 0o644)
}
