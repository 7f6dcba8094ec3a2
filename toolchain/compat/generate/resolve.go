package main

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/compat/names"
)

// resolve decides the fate of every name. compat is the folder of the include roots.
func resolve(sdk, oldest, compat fs.FS) ([]names.Name, error) {
	script, err := fs.ReadFile(sdk, "bin/hipify-perl")
	if err != nil {
		return nil, fmt.Errorf("reading the SDK's hipify-perl: %w", err)
	}
	mapping, err := parseHipify(string(script))
	if err != nil {
		return nil, err
	}
	maps.Copy(mapping, corrections)
	wrapped, err := wrappedNames(compat)
	if err != nil {
		return nil, err
	}
	for name := range wrapped {
		if _, known := mapping[name]; !known {
			mapping[name] = ""
		}
	}
	owned := map[*table][]string{}
	for _, name := range slices.Sorted(maps.Keys(mapping)) {
		owner := ownerOf(name)
		owned[owner] = append(owned[owner], name)
	}

	var all []names.Name
	for i := range tables {
		t := &tables[i]
		declared, err := scan(sdk, t.targets, identifier)
		if err != nil {
			return nil, err
		}
		if len(declared) == 0 && len(t.targets) > 0 {
			return nil, fmt.Errorf("the SDK lacks %s, which the %s table needs", t.targets[0], t.name)
		}
		declaredOfOld, err := scan(oldest, t.targets, identifier)
		if err != nil {
			return nil, err
		}
		for _, cuda := range owned[t] {
			name := names.Name{CUDA: cuda, Table: t.name}
			hip := counterpart(cuda, mapping[cuda], declared)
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
	}
	return all, nil
}

// wrappedNames returns the CUDA names that hand-written headers define.
func wrappedNames(compat fs.FS) (map[string]bool, error) {
	defined, err := scan(compat, []string{"*/rules_hip/api/*.h"}, definition)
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
