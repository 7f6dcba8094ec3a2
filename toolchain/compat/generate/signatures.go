package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/catalog/names"
)

// prototype matches a declaration whole, and so does scan's one group.
var prototype = regexp.MustCompile(`(\w+[\s*]+hip\w+\s*\([^(){};]*\))\s*;`)

// signatures returns, by function, its result's type and then each parameter as it is declared.
func signatures(prototypes map[string]bool) map[string][]string {
	all := map[string][]string{}
	for text := range prototypes {
		head, parameters, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
		words := identifier.FindAllString(head, -1)
		signature := append(words[:1:1], strings.Split(parameters, ",")...)
		// Of two declarations in the branches of an #if, either will do, but always the same one.
		if old := all[words[1]]; old == nil || slices.Compare(signature, old) < 0 {
			all[words[1]] = signature
		}
	}
	return all
}

// hipSOLVER has names of its own for these types of hipBLAS's.
var solverAlias = strings.NewReplacer("hipsolverOperation_t", "hipblasOperation_t", "hipsolverFillMode_t", "hipblasFillMode_t",
	"hipsolverSideMode_t", "hipblasSideMode_t")

// noteEnums fills in the Enums of each function that needs them. One that cannot be converted becomes Missing, until
// someone wraps it.
func noteEnums(all []names.Name, signatures map[string][]string) {
	enums, _ := numbers()
	cudaTypes := map[string]string{}
	for _, n := range all {
		if slices.ContainsFunc(enums, func(e *enum) bool { return e.name == n.CUDA }) {
			cudaTypes[n.HIP] = n.CUDA
		}
	}
	for i, n := range all {
		var converted []string
		byAddress := false
		for _, part := range signatures[n.HIP] {
			cuda := ""
			for _, word := range identifier.FindAllString(solverAlias.Replace(part), -1) {
				cuda += cudaTypes[word]
			}
			converted = append(converted, cuda)
			byAddress = byAddress || cuda != "" && strings.ContainsAny(part, "*[")
		}
		switch {
		case strings.Join(converted, "") == "":
		case byAddress || ownerOf(n.CUDA).sharesTypes():
			all[i].Fate, all[i].HIP = names.Missing, ""
		default:
			all[i].Enums = converted[0] + "(" + strings.Join(converted[1:], ",") + ")"
		}
	}
}
