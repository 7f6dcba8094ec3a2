// Package nvml tells which of NVML's functions nvml.h has.
package nvml

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Advice is for a program that calls another.
const Advice = "Of NVML, HIP has only the devices' names, addresses and memory. Use AMD SMI, or build without this feature."

//go:embed nvml.h
var header string

// function matches the families of NVML's functions, and not what programs call their variables.
var function = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^nvml((Device|System|Unit|[A-Za-z]+Instance|VgpuType)?(Get|Set|Reset|Clear|Register|Query|Validate|On)|EventSet|Gpm)[A-Z][A-Za-z]*(_v\d)?$`)
})

var words = sync.OnceValue(func() []string { return regexp.MustCompile(`\bnvml\w+`).FindAllString(header, -1) })

// Lacks tells whether an identifier is a function of NVML's that the header lacks.
func Lacks(identifier string) bool {
	return strings.HasPrefix(identifier, "nvml") && function().MatchString(identifier) && !slices.Contains(words(), identifier)
}
