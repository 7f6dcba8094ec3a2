package sdk

import (
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const versionHeader = "include/hip/hip_version.h"

// Version is a release of HIP.
type Version struct{ Major, Minor, Patch int }

func (v Version) String() string { return fmt.Sprintf("%d.%d.%d", v.Major, v.Minor, v.Patch) }

func readHIPVersion(root fs.FS) (Version, error) {
	text, err := fs.ReadFile(root, versionHeader)
	if err != nil {
		return Version{}, fmt.Errorf("it has no %s", versionHeader)
	}
	var fields [3]int
	for i, name := range []string{"MAJOR", "MINOR", "PATCH"} {
		match := regexp.MustCompile(`#\s*define\s+HIP_VERSION_` + name + `\s+(\d+)`).FindSubmatch(text)
		if match == nil {
			return Version{}, fmt.Errorf("its %s does not define HIP_VERSION_%s", versionHeader, name)
		}
		fields[i], _ = strconv.Atoi(string(match[1]))
	}
	return Version{fields[0], fields[1], fields[2]}, nil
}

// readRelease prefers ROCm's release number, which only AMD's own builds record, to HIP's version.
func readRelease(root fs.FS, hip Version) string {
	text, _ := fs.ReadFile(root, ".info/version")
	if release := regexp.MustCompile(`^\d+(\.\d+)+`).FindString(strings.TrimSpace(string(text))); release != "" {
		return release
	}
	return hip.String()
}

var digits = regexp.MustCompile(`\d+`)

func numbersIn(text string) []int {
	var numbers []int
	for _, field := range digits.FindAllString(text, -1) {
		number, _ := strconv.Atoi(field)
		numbers = append(numbers, number)
	}
	return numbers
}

// newestFirst orders paths by the numbers in them: rocm-10.0 is newer than rocm-7.14.
func newestFirst(paths []string) []string {
	slices.SortStableFunc(paths, func(a, b string) int { return slices.Compare(numbersIn(b), numbersIn(a)) })
	return paths
}
