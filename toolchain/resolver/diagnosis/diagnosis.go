// Package diagnosis examines an SDK and the host's GPUs, and says what is wrong with them and how to mend it.
package diagnosis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/resolver/gpus"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdk"
)

// Report is all that was found. Where there is no SDK, the fields about one are empty.
type Report struct {
	Root string `json:"root"`
	// Source is what named the SDK, or "" if it is in a usual place.
	Source       string    `json:"source"`
	Version      string    `json:"version"`
	HIPVersion   string    `json:"hip_version"`
	Clang        string    `json:"clang"`
	ClangVersion string    `json:"clang_version"`
	DeviceLibs   string    `json:"device_libs"`
	Libraries    []Library `json:"libraries"`
	GPUs         []GPU     `json:"gpus"`
	// Compiled are the architectures that the trial kernel compiled for.
	Compiled []string `json:"compiled"`
	// Tried are the places that were passed over.
	Tried []sdk.Attempt `json:"tried"`
	// Problems stop builds, or tests on the GPUs that are there. Warnings may not.
	Problems []sdk.Problem `json:"problems"`
	Warnings []sdk.Problem `json:"warnings"`
}

// Library is a component of ROCm.
type Library struct {
	Name string `json:"name"`
	// Path is the file that is linked with, or "".
	Path string `json:"path"`
	// Missing says why the component cannot be used on a GPU, or is "".
	Missing string `json:"missing"`
}

// GPU is a device, and whether the user's variables leave it visible.
type GPU struct {
	gpus.GPU
	Visible bool `json:"visible"`
}

// oldestTested is the oldest HIP that this project's own tests compile with.
var oldestTested = sdk.Version{Major: 6, Minor: 4}

// Examine runs every check that the result of a search allows.
func Examine(result sdk.Result, host gpus.Host) Report {
	// The lists are empty rather than null in JSON.
	report := Report{
		Libraries: []Library{},
		GPUs:      []GPU{},
		Compiled:  []string{},
		Tried:     append([]sdk.Attempt{}, result.Tried...),
		Problems:  []sdk.Problem{},
		Warnings:  []sdk.Problem{},
	}
	archs := report.examineGPUs(host)
	found := result.SDK
	if found == nil {
		report.Problems = append(report.Problems, *result.Problem())
		return report
	}

	report.Root, report.Source = found.Root, result.Source
	report.Version, report.HIPVersion = found.Release, found.HIP.String()
	report.Clang, report.DeviceLibs = found.Compiler.Clang, found.DeviceLibs.Dir
	report.Problems = append(report.Problems, found.Mismatches...)
	if cmp.Or(found.HIP.Major-oldestTested.Major, found.HIP.Minor-oldestTested.Minor) < 0 {
		report.warn(fmt.Sprintf("HIP %s is older than any that rules_hip is tested with.", found.HIP),
			fmt.Sprintf("If a CUDA header does not compile, use ROCm %d.%d or later.", oldestTested.Major, oldestTested.Minor))
	}
	if strings.HasPrefix(found.Root, "/tmp/") {
		report.warn("The SDK is under /tmp, which Bazel's sandbox empties, so its files may not be found.",
			"Move it, or build with --sandbox_add_mount_pair=/tmp.")
	}
	report.examineLibraries(found, archs)
	if report.examineCompiler(found) && len(found.Mismatches) == 0 {
		report.compileTrial(found, archs, host.Getenv)
	}
	return report
}

func (r *Report) fail(what, fix string) {
	if problem := (sdk.Problem{What: what, Fix: fix}); !slices.Contains(r.Problems, problem) {
		r.Problems = append(r.Problems, problem)
	}
}

func (r *Report) warn(what, fix string) {
	r.Warnings = append(r.Warnings, sdk.Problem{What: what, Fix: fix})
}
