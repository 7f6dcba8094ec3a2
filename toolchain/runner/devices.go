package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/catalog/arch"
	"github.com/rules-hip/rules_hip/toolchain/resolver/gpus"
)

const useCPU = "To run it without a GPU, pass --@rules_hip//rules:device=cpu"

// chooseDevices returns the GPUs that a program built for archs may use, or says why they are too few.
// Left to itself, the program would take the first GPU and fail with "invalid device function".
func chooseDevices(host gpus.Vendor, archs []string, needed int) ([]gpus.GPU, error) {
	if fault := host.CheckDriver(); fault != nil {
		return nil, fmt.Errorf("this test needs a GPU. %s %s\n%s", fault.What, fault.Fix, useCPU)
	}
	all, err := host.All()
	if err != nil {
		return nil, err
	}
	unbuilt := func(device gpus.GPU) bool {
		return !slices.ContainsFunc(archs, func(id string) bool { return arch.RunsOn(id, device.Arch) })
	}
	visible := host.Visible(all)
	usable := slices.DeleteFunc(slices.Clone(visible), unbuilt)
	if len(usable) >= needed {
		return usable, nil
	}

	fix := useCPU
	if len(slices.DeleteFunc(slices.Clone(all), unbuilt)) >= needed {
		fix = "Some are hidden by " + strings.Join(host.VisibilitySettings(), " and ") + "; show more of them"
	} else if len(visible) >= needed {
		fix = "Build for them with --@rules_hip//rules:archs=" + strings.Join(gpus.Archs(visible), ",")
	}
	return nil, fmt.Errorf("the test needs %d GPU(s) that run code for %s, and found %d. This machine has %s.\n%s",
		needed, strings.Join(archs, ", "), len(usable), gpus.Describe(all), fix)
}
