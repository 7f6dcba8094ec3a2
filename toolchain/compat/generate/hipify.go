package main

import (
	"errors"
	"regexp"
	"strings"
)

var (
	substitution = regexp.MustCompile(`subst\("(\w+)", "([^"]*)"`)
	quotedName   = regexp.MustCompile(`"(\w+)"`)
)

// parseHipify returns the HIP name of each CUDA name that the hipify-perl script knows. It is empty for a
// name that the script lists as unsupported.
func parseHipify(script string) (map[string]string, error) {
	mapping := map[string]string{}
	unsupported := quotedName.FindAllStringSubmatch(between(script, "\n@HipOnlyUnsupportedFunctions = (", "\n);"), -1)
	for _, match := range unsupported {
		mapping[match[1]] = ""
	}
	// The script's other subroutines map to rocBLAS and MIOpen, whose signatures are not CUDA's.
	body := between(script, "\nsub simpleSubstitutions {", "\n}") + between(script, "\nsub experimentalSubstitutions {", "\n}")
	renames := substitution.FindAllStringSubmatch(body, -1)
	for _, match := range renames {
		mapping[match[1]] = match[2]
	}
	if len(unsupported) == 0 || len(renames) == 0 {
		return nil, errors.New("hipify-perl has no simpleSubstitutions or no @HipOnlyUnsupportedFunctions: its format has changed")
	}
	return mapping, nil
}

// between returns the text after the first open, up to the next end.
func between(text, open, end string) string {
	_, rest, _ := strings.Cut(text, open)
	inner, _, _ := strings.Cut(rest, end)
	return inner
}
