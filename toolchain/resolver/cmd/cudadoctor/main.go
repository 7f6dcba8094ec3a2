// Command cudadoctor is the doctor of a build for NVIDIA's GPUs. It shows the toolkit, the host compiler and the
// GPUs, and exits with status 1 if it finds a problem.
package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/bazelbuild/rules_go/go/runfiles"

	"github.com/rules-hip/rules_hip/toolchain/driver/nvcc"
	"github.com/rules-hip/rules_hip/toolchain/resolver/gpus"
	"github.com/rules-hip/rules_hip/toolchain/resolver/repository"
)

// findingRunfile is set by the BUILD file.
var findingRunfile string

type report struct {
	repository.Finding
	HostCompiler string     `json:"host_compiler"`
	GPUs         []gpus.GPU `json:"gpus"`
}

func main() {
	asJSON := flag.Bool("json", false, "print the report as JSON")
	hostCompiler := flag.String("host_compiler", "/usr/bin/gcc", "the compiler of the C++ toolchain")
	flag.Parse()
	r, err := examine(*hostCompiler)
	if err == nil && *asJSON {
		encoder := json.NewEncoder(os.Stdout)
		encoder.SetIndent("", "  ")
		err = encoder.Encode(r)
	} else if err == nil {
		_, err = fmt.Print(r)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "doctor:", err)
	}
	if err != nil || r.Problem != "" {
		os.Exit(1)
	}
}

func examine(hostCompiler string) (report, error) {
	r := report{HostCompiler: hostCompiler}
	path, err := runfiles.Rlocation(findingRunfile)
	if err != nil {
		return r, err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return r, err
	}
	if err := json.Unmarshal(text, &r.Finding); err != nil {
		return r, err
	}
	// A compiler that Bazel brings has a path in the execution root, and cannot be tried from here.
	if _, err := os.Stat(hostCompiler); err == nil && r.Problem == "" {
		output, err := exec.Command(r.Toolkit.Tools["nvcc"], "-ccbin", hostCompiler, "-c", "-o", os.DevNull, "-x", "cu", os.DevNull).CombinedOutput()
		if err != nil {
			r.Problem = cmp.Or(nvcc.Advice(string(output), hostCompiler), "nvcc cannot compile an empty file:\n"+string(output))
		}
	}
	r.GPUs, err = gpus.NVIDIA{Host: gpus.Host{LookupEnv: os.LookupEnv}}.All()
	return r, err
}

func (r report) String() string {
	var text strings.Builder
	row := func(name, value string) { fmt.Fprintf(&text, "%-14s %s\n", name, value) }
	if r.Toolkit != nil {
		row("Toolkit", fmt.Sprintf("CUDA %s at %s", r.Toolkit.Version, r.Toolkit.Root))
		row("Libraries", strings.Join(slices.Sorted(maps.Keys(r.Toolkit.Libraries)), " "))
	}
	row("Host compiler", r.HostCompiler)
	row("GPUs", gpus.Describe(r.GPUs))
	row("Problem", cmp.Or(r.Problem, "none"))
	return text.String()
}
