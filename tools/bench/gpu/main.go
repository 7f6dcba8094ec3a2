// Command gpu counts the instructions, registers and spills of CUDA kernels beside those of ports by hand.
// It needs no GPU, and so says nothing of time.
//
//	./bazelw run //tools/bench/gpu
package main

import (
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/tools/bazelcli"
)

// archs has one GPU of each kind of matrix core. BUILD.bazel builds for the same.
var archs = []string{"gfx90a", "gfx942", "gfx1100", "gfx1201"}

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	checkout, err := bazelcli.CallerWorkspace()
	if err != nil {
		return err
	}
	provide := exec.Command(filepath.Join(checkout, "tools/provision/provide"), "rocm")
	provide.Stderr = os.Stderr
	sdk, err := provide.Output()
	if err != nil {
		return fmt.Errorf("providing LLVM's tools: %w", err)
	}
	fmt.Println("Each figure is ours, and then the port's.\n\n| GPU | Kernel | Instructions | Ratio | Vector registers | Spills |\n|---|---|---|---|---|---|")
	for _, arch := range archs {
		ours, errOurs := read(strings.TrimSpace(string(sdk)), "tools/bench/gpu/code_warp32", arch)
		port, errPort := read(strings.TrimSpace(string(sdk)), "tools/bench/gpu/code_off", arch)
		if err := errors.Join(errOurs, errPort); err != nil {
			return err
		}
		for _, name := range slices.Sorted(maps.Keys(ours)) {
			a, b := ours[name], port[name]
			fmt.Printf("| %s | %s | %d, %d | %.2f | %d, %d | %d, %d |\n", arch, name, a.instructions, b.instructions,
				float64(a.instructions)/float64(b.instructions), a.registers, b.registers, a.spills, b.spills)
		}
	}
	return nil
}

// read counts the kernels of a folder's code objects for one GPU.
func read(sdk, folder, arch string) (map[string]counts, error) {
	tools, errTools := filepath.Glob(filepath.Join(sdk, "usr/lib/llvm-*/bin"))
	objects, errObjects := filepath.Glob(filepath.Join(folder, "*."+arch+".*"))
	if err := errors.Join(errTools, errObjects); err != nil {
		return nil, err
	}
	if len(tools) == 0 || len(objects) == 0 {
		return nil, fmt.Errorf("found no LLVM in %s, or no code for %s in %s: start this with `./bazelw run`", sdk, arch, folder)
	}
	kernels := map[string]counts{}
	for _, object := range objects {
		if err := countKernels(tools[0], object, kernels); err != nil {
			return nil, err
		}
	}
	return kernels, nil
}
