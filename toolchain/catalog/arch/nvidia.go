package arch

import (
	"strconv"
	"strings"
)

// IsNVIDIA tells whether a target ID is one of NVIDIA's, such as sm_80.
func IsNVIDIA(targetID string) bool { return strings.HasPrefix(targetID, "sm_") }

// runsOnNVIDIA is as in nvidia.bzl, which gives the reasons.
func runsOnNVIDIA(targetID, gpu string) bool {
	built, err := strconv.Atoi(strings.TrimRight(strings.TrimPrefix(targetID, "sm_"), "af"))
	has, gpuErr := strconv.Atoi(strings.TrimPrefix(gpu, "sm_"))
	switch {
	case err != nil || gpuErr != nil || has < built:
		return false
	case strings.HasSuffix(targetID, "a"):
		return has == built
	case strings.HasSuffix(targetID, "f"):
		return has/10 == built/10
	}
	return true
}
