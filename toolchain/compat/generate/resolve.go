package main

import (
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/catalog/names"
)

// resolve decides the fate of every name. The result is ordered by table, then by name.
func resolve(rocm sdks, wrapped map[string]bool) []names.Name {
	mapping := map[string]string{}
	for name := range wrapped {
		mapping[name] = ""
	}
	maps.Copy(mapping, rocm.hipify)
	maps.Copy(mapping, corrections)

	var all []names.Name
	for _, cuda := range slices.Sorted(maps.Keys(mapping)) {
		t := ownerOf(cuda)
		if t == nil {
			continue
		}
		name := names.Name{CUDA: cuda, Table: t.name}
		hip := counterpart(cuda, mapping[cuda], rocm.declared[t.name])
		declaredOfOld := rocm.declaredOfOld[t.name]
		// CUDA's headers give many names a twin with a version suffix.
		base := strings.TrimSuffix(cuda, "_v2")
		switch {
		case wrapped[cuda]:
			name.Fate = names.Wrapped
		case wrapped[base] && mapping[base] == mapping[cuda]:
			name.Fate, name.HIP = names.Renamed, base
		case hip == "" && t.isStatus(cuda):
			name.Fate = names.Unreturned
		case hip == "":
			name.Fate = names.Missing
		// An SDK without the whole library says nothing about the age of a name.
		case len(declaredOfOld) > 0 && !declaredOfOld[hip]:
			name.Fate, name.HIP = names.Newer, hip
		default:
			name.Fate, name.HIP = names.Renamed, hip
		}
		all = append(all, name)
	}
	noteEnums(all, rocm.signatures)
	slices.SortStableFunc(all, func(a, b names.Name) int { return strings.Compare(a.Table, b.Table) })
	return all
}

// wrappedNames returns the CUDA names that hand-written headers define. compat holds the include roots.
func wrappedNames(compat fs.FS) (map[string]bool, error) {
	defined, err := scan(compat, []string{"rules_hip/api/*.h"}, definition)
	maps.DeleteFunc(defined, func(name string, _ bool) bool { return ownerOf(name) == nil })
	return defined, err
}

// counterpart returns the declared HIP name that a CUDA name stands for, or "". mapped is hipify-perl's answer.
func counterpart(cuda, mapped string, declared map[string]bool) string {
	if mismapped.MatchString(cuda) {
		return ""
	}
	if declared[mapped] {
		return mapped
	}
	for _, r := range respellings {
		if rest, ok := strings.CutPrefix(cuda, r.cuda); ok && declared[r.hip+rest] {
			return r.hip + rest
		}
	}
	return ""
}
