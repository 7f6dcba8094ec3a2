package sdk

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/catalog/bzljson"
	"github.com/rules-hip/rules_hip/toolchain/resolver/gpus"
	"github.com/rules-hip/rules_hip/toolchain/resolver/watch"
)

// FallbackVariable names the SDK that bazelw provides. It is the last place tried.
const FallbackVariable = "RULES_HIP_FALLBACK_ROCM"

// Search looks for an SDK.
type Search struct {
	Options
	// Root is the SDK that the user's module names. If it is set, the environment is not read.
	Root string `json:"root,omitempty"`
	// RootSource is the setting that Root came from.
	RootSource string `json:"root_source,omitempty"`
	// Env holds the values of the variables in variables.bzl.
	Env map[string]string `json:"env,omitempty"`
}

//go:embed variables.bzl
var variables string

// Environment returns this process's values of the variables in variables.bzl.
func Environment() map[string]string {
	env := map[string]string{}
	for _, name := range bzljson.Table[[]string]("sdk/variables.bzl", variables) {
		if value := os.Getenv(name); value != "" {
			env[name] = value
		}
	}
	return env
}

// ReadSearch reads the JSON that an SDK repository's rule writes.
func ReadSearch(file string) (Search, error) {
	var search Search
	text, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(text, &search)
	}
	return search, err
}

// Attempt is a place that held no usable SDK.
type Attempt struct {
	Root string `json:"root"`
	// Source is what named the place, or "" for a usual one.
	Source string `json:"source,omitempty"`
	Reason string `json:"reason"`
}

func (a Attempt) String() string {
	if a.Source == "" {
		return fmt.Sprintf("%s: %s", a.Root, a.Reason)
	}
	return fmt.Sprintf("%s (from %s): %s", a.Root, a.Source, a.Reason)
}

// Result is the outcome of a search.
type Result struct {
	// SDK is nil if none was found. It has mismatches only if the user named it.
	SDK *SDK
	// Source is what named the SDK, or "" if it is in a usual place.
	Source string
	Tried  []Attempt
	// named tells that the user said where the SDK is.
	named bool
}

// Problem says why nothing can be built with this result, or returns nil.
func (r Result) Problem() *Problem {
	if r.SDK != nil {
		if len(r.SDK.Mismatches) == 0 {
			return nil
		}
		return &r.SDK.Mismatches[0]
	}
	var what strings.Builder
	what.WriteString("No usable ROCm SDK was found. The places tried:")
	for _, attempt := range r.Tried {
		fmt.Fprintf(&what, "\n  %s", attempt)
	}
	fix := "Install ROCm and, if it is elsewhere, set ROCM_PATH to its root; or choose one in MODULE.bazel with rocm.local or rocm.archive."
	if r.named {
		fix = fmt.Sprintf("Correct %s, or install what is missing there. No other place is searched once one is named.", r.Tried[0].Source)
	}
	return &Problem{What: what.String(), Fix: fix}
}

type place struct{ root, source string }

// Run tries each place in turn. Once the user has named an SDK, no other is taken in its stead.
func (s Search) Run(log *watch.Log) Result {
	if s.Root == "" {
		s.Clang = cmp.Or(s.Clang, s.Env["HIP_CLANG_PATH"])
		s.DeviceLibs = cmp.Or(s.DeviceLibs, s.Env["HIP_DEVICE_LIB_PATH"])
	}
	places := s.namedPlaces()
	result := Result{named: len(places) > 0}
	if !result.named {
		places = s.usualPlaces(log)
	}
	seen := map[string]bool{}
	for _, place := range places {
		if seen[place.root] {
			continue
		}
		seen[place.root] = true
		sdk, err := Open(place.root, s.Options, log)
		if err == nil && (result.named || len(sdk.Mismatches) == 0) {
			result.SDK, result.Source = sdk, place.source
			break
		}
		attempt := Attempt{Root: place.root, Source: place.source}
		if err != nil {
			attempt.Reason = err.Error()
		} else {
			attempt.Reason = sdk.Mismatches[0].What + " " + sdk.Mismatches[0].Fix
		}
		result.Tried = append(result.Tried, attempt)
	}
	return result
}

func (s Search) namedPlaces() []place {
	if s.Root != "" {
		return []place{{filepath.Clean(s.Root), s.RootSource}}
	}
	for _, variable := range []string{"ROCM_PATH", "HIP_PATH"} {
		if value := s.Env[variable]; value != "" {
			places := []place{{filepath.Clean(value), variable}}
			// HIP_PATH named ROOT/hip before ROCm 6, and many shell profiles still say so.
			if variable == "HIP_PATH" && filepath.Base(value) == "hip" {
				places = append(places, place{filepath.Dir(places[0].root), variable})
			}
			return places
		}
	}
	return nil
}

// onSystem places an absolute path on the made-up machine, if there is one. That has a single drive.
func (s Search) onSystem(path string) string {
	if system := s.Env[gpus.SystemVariable]; system != "" {
		return filepath.Join(system, path[len(filepath.VolumeName(path)):])
	}
	return filepath.Clean(path)
}

func (s Search) usualPlaces(log *watch.Log) []place {
	host := layouts[runtime.GOOS]
	var places []place
	for _, dir := range filepath.SplitList(s.Env["PATH"]) {
		if !filepath.IsAbs(dir) {
			continue
		}
		if hipconfig, err := log.Resolve(filepath.Join(s.onSystem(dir), "hipconfig"+host.exe)); err == nil {
			// In a Python environment it is a script, and the SDK lies among the packages.
			prefix := filepath.Dir(filepath.Dir(hipconfig))
			for _, root := range append(matches(prefix, host.wheels, "", log), prefix) {
				places = append(places, place{root, "hipconfig on PATH"})
			}
			break
		}
	}
	for _, install := range host.installs {
		parent, pattern := filepath.Split(s.onSystem(install))
		roots := newestFirst(log.Glob(filepath.Clean(parent), pattern))
		if len(roots) == 0 {
			roots = []string{parent + pattern}
		}
		for _, root := range roots {
			places = append(places, place{root: root})
		}
	}
	if fallback := s.Env[FallbackVariable]; fallback != "" {
		places = append(places, place{filepath.Clean(fallback), FallbackVariable})
	}
	return places
}
