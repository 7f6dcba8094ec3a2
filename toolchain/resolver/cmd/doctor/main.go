// Command doctor shows the SDK, compiler, libraries and GPUs that a build uses, and what is wrong with them.
// It exits with status 1 if it finds a problem.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"

	"github.com/rules-hip/rules_hip/toolchain/resolver/chosen"
	"github.com/rules-hip/rules_hip/toolchain/resolver/diagnosis"
	"github.com/rules-hip/rules_hip/toolchain/resolver/gpus"
)

func main() {
	asJSON := flag.Bool("json", false, "print the report as JSON")
	flag.Parse()
	if flag.NArg() > 0 {
		fmt.Fprintf(os.Stderr, "doctor takes no argument but --json, and got %q. To examine another SDK, set ROCM_PATH.\n", flag.Arg(0))
		os.Exit(2)
	}
	healthy, err := run(*asJSON)
	if err != nil {
		fmt.Fprintln(os.Stderr, "doctor:", err)
	}
	if err != nil || !healthy {
		os.Exit(1)
	}
}

func run(asJSON bool) (healthy bool, err error) {
	result, err := chosen.SDK()
	if err != nil {
		return false, err
	}
	report := diagnosis.Examine(result, gpus.Host{LookupEnv: os.LookupEnv})
	if asJSON {
		encoder := json.NewEncoder(os.Stdout)
		encoder.SetIndent("", "  ")
		err = encoder.Encode(report)
	} else {
		_, err = fmt.Print(report)
	}
	return len(report.Problems) == 0, err
}
