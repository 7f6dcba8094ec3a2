package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const cmakeLists = `cmake_minimum_required(VERSION 3.28)
project(bench HIP)
foreach(set small cub thrust)
  file(GLOB sources ${set}/*.hip)
  add_library(${set} STATIC ${sources})
endforeach()
`

type cmake struct {
	dir, bin string
	jobs     int
	settings []string
	// archs are those that the build folder is configured for.
	archs []string
}

// newCMake sets CMake up with the SDK that Bazel uses.
func newCMake(dir, checkout string, ours *bazel, jobs int) (*cmake, error) {
	report, err := ours.Run("run", "@rules_hip//toolchain:doctor", "--", "--json")
	if err != nil {
		return nil, err
	}
	var sdk struct {
		Root       string `json:"root"`
		Clang      string `json:"clang"`
		DeviceLibs string `json:"device_libs"`
	}
	if err := json.Unmarshal([]byte(report), &sdk); err != nil {
		return nil, fmt.Errorf("reading the doctor's report: %w", err)
	}
	packages, err := filepath.Glob(filepath.Join(sdk.Root, "lib*/*/cmake/hip-lang"))
	if err != nil {
		return nil, err
	}
	libraries := filepath.Join(sdk.Root, "lib")
	if len(packages) > 0 {
		libraries = filepath.Dir(filepath.Dir(packages[0]))
	}
	prefix, err := command(checkout, filepath.Join(checkout, "tools/provision/provide"), "cmake")
	if err != nil {
		return nil, err
	}

	c := &cmake{dir: dir, bin: filepath.Join(strings.TrimSpace(prefix), "bin"), jobs: jobs}
	c.settings = []string{
		"-GNinja", "-DCMAKE_MAKE_PROGRAM=" + filepath.Join(c.bin, "ninja"), "-DCMAKE_BUILD_TYPE=Release",
		"-DCMAKE_HIP_PLATFORM=amd", "-DCMAKE_HIP_STANDARD=17", "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
		"-DCMAKE_HIP_COMPILER=" + sdk.Clang, "-DCMAKE_HIP_COMPILER_ROCM_ROOT=" + sdk.Root, "-DCMAKE_HIP_COMPILER_ROCM_LIB=" + libraries,
		fmt.Sprintf("-DCMAKE_HIP_FLAGS=%q %q", "--rocm-path="+sdk.Root, "--rocm-device-lib-path="+sdk.DeviceLibs),
	}
	return c, os.WriteFile(filepath.Join(dir, "CMakeLists.txt"), []byte(cmakeLists), 0o644)
}

func (c *cmake) configure(archs []string) error {
	c.archs = archs
	args := append([]string{"-S.", "-Bout", "-DCMAKE_HIP_ARCHITECTURES=" + strings.Join(archs, ";")}, c.settings...)
	_, err := command(c.dir, filepath.Join(c.bin, "cmake"), args...)
	return err
}

// clean also configures, so that CMake's first look at the compiler is not timed.
func (c *cmake) clean() error {
	if err := c.configure(bothWaves); err != nil {
		return err
	}
	return c.ninja("clean")
}

func (c *cmake) build(target string, archs []string) error {
	if !slices.Equal(archs, c.archs) {
		if err := c.configure(archs); err != nil {
			return err
		}
	}
	return c.ninja(target)
}

func (*cmake) background() (time.Duration, error) { return 0, nil }

func (c *cmake) ninja(target string) error {
	_, err := command(c.dir, filepath.Join(c.bin, "ninja"), "-Cout", fmt.Sprint("-j", c.jobs), target)
	return err
}

func command(dir, program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return string(output), nil
}
