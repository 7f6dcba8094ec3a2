package nvcc

import (
	"strconv"
	"strings"
)

// The macros in which the rules give a target's claims to the compat headers.
const (
	ArchClaim     = "RULES_HIP_CUDA_ARCH"
	VersionClaim  = "RULES_HIP_CUDA_VERSION"
	FastMathClaim = "RULES_HIP_FAST_MATH"
)

// A Macro is one that nvcc defines in a CUDA file.
type Macro struct {
	Name string
	// Value is a constant expression, which may name Claim.
	Value string
	// Claim, unless it is empty, leaves the macro undefined where the claim is 0.
	Claim string
	// DeviceOnly leaves it undefined in the host pass.
	DeviceOnly bool
}

// Macros is what the prelude defines, and what Gazelle assumes that it does.
var Macros = []Macro{
	{Name: "__CUDACC__", Value: "1"},
	{Name: "__NVCC__", Value: "1"},
	// Clang always allows what nvcc's --extended-lambda and --expt-relaxed-constexpr do.
	{Name: "__CUDACC_EXTENDED_LAMBDA__", Value: "1"},
	{Name: "__CUDACC_RELAXED_CONSTEXPR__", Value: "1"},
	{Name: "__CUDACC_VER_MAJOR__", Value: "(" + VersionClaim + " / 1000)", Claim: VersionClaim},
	{Name: "__CUDACC_VER_MINOR__", Value: "(" + VersionClaim + " % 1000 / 10)", Claim: VersionClaim},
	{Name: "__CUDACC_VER_BUILD__", Value: "0", Claim: VersionClaim},
	{Name: "__CUDA_ARCH_LIST__", Value: ArchClaim, Claim: ArchClaim},
	{Name: "__CUDA_ARCH__", Value: ArchClaim, Claim: ArchClaim, DeviceOnly: true},
	{Name: "__USE_FAST_MATH__", Value: "1", Claim: FastMathClaim},
}

// Defines returns the Macros of a pass without fast math, each as NAME=VALUE.
func (c Claims) Defines(device bool) []string {
	claims := map[string]int{ArchClaim: c.Arch, VersionClaim: c.Version}
	var defines []string
	for _, m := range Macros {
		switch claim := claims[m.Claim]; {
		case m.DeviceOnly && !device:
		case m.Claim == "":
			defines = append(defines, m.Name+"="+m.Value)
		case claim != 0:
			defines = append(defines, m.Name+"="+strings.ReplaceAll(m.Value, m.Claim, strconv.Itoa(claim)))
		}
	}
	return defines
}
