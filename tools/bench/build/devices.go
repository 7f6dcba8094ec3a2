package main

import "fmt"

const shuffleFiles = 8

// compareDevices times the device passes of kernels with many shuffles, for a GPU and for the CPU device.
func compareDevices(b *bazel, dir string) error {
	edits := 0
	s := scenario{target: "shuffles", archs: []string{"gfx90a"}, prepare: func(builder, string) error {
		edits++
		for index := range shuffleFiles {
			if err := writeKernel(dir, "shuffles", index, 1000+edits); err != nil {
				return err
			}
		}
		return nil
	}}
	var costs []cost
	// The first build for each makes the precompiled headers.
	for _, device := range []string{"gpu", "gpu", "cpu", "cpu"} {
		passes := *b
		passes.flags = []string{"--output_groups=device_code", "--@rules_hip//rules:device=" + device}
		each, err := measure(s, &passes, dir)
		if err != nil {
			return err
		}
		costs = append(costs, each)
	}
	gpu, cpu := costs[1], costs[3]
	fmt.Printf("\n| Build | For gfx90a | For the CPU device | Times slower |\n|---|---|---|---|\n"+
		"| %d kernels of 265 shuffles | %.2f s, %.2f s | %.2f s, %.2f s | %.2f, %.2f |\n", shuffleFiles,
		gpu.wall, gpu.processor, cpu.wall, cpu.processor, cpu.wall/gpu.wall, cpu.processor/gpu.processor)
	return nil
}
