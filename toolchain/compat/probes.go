// Package compat is the Go view of probes.json: the questions that the compat headers ask about an SDK.
package compat

import (
	_ "embed"
	"encoding/json"
	"sync"
)

// Probe asks whether an SDK has a feature. The answer is the macro RULES_HIP_SDK_HAS_<Name>.
type Probe struct {
	Name string `json:"name"`
	// Headers are glob patterns, relative to the SDK's include folder.
	Headers []string `json:"headers"`
	// Pattern is a regular expression. The SDK has the feature if it matches in any of the headers.
	Pattern string `json:"pattern"`
}

//go:embed probes.json
var source []byte

// Probes returns every probe. Callers must not change them.
var Probes = sync.OnceValue(func() []Probe {
	var probes []Probe
	if err := json.Unmarshal(source, &probes); err != nil {
		panic("toolchain/compat/probes.json: " + err.Error())
	}
	return probes
})
