// Package apigen writes the parts of the CPU device's libraries that follow from an SDK's headers, so that
// they match whichever ROCm release is in use.
package apigen

import (
	"regexp"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/clex"
)

// Function is a C function that a header declares and does not define.
type Function struct {
	Name string
	// Parameters are declarations such as "void* dst", without default values.
	Parameters []string
}

var (
	directivePattern = regexp.MustCompile(`(?m)^[ \t]*#.*`)
	// HIP writes a default value as __dparm(value), which is empty in C.
	defaultPattern    = regexp.MustCompile(`\s*__dparm\([^()]*\)`)
	enumeratorPattern = regexp.MustCompile(`(?:^|,)\s*(\w+)`)
)

// code is the header's text with every branch of its conditionals, and no comments or directives.
func code(header string) string {
	return directivePattern.ReplaceAllString(string(clex.New([]byte(header)).WithoutComments()), "")
}

// Functions lists, once each, the functions that header declares with the given result type.
func Functions(header, result string) []Function {
	pattern := regexp.MustCompile(`\b` + regexp.QuoteMeta(result) + `\s+(?:[A-Z_]+\s+)?(\w+)\s*\(([^;{}]*)\)\s*;`)
	var functions []Function
	seen := map[string]bool{}
	for _, match := range pattern.FindAllStringSubmatch(code(header), -1) {
		if name := match[1]; !seen[name] {
			seen[name] = true
			functions = append(functions, Function{name, parameters(match[2])})
		}
	}
	return functions
}

func parameters(list string) []string {
	var all []string
	for _, parameter := range strings.Split(defaultPattern.ReplaceAllString(list, ""), ",") {
		if parameter = strings.Join(strings.Fields(parameter), " "); parameter != "" && parameter != "void" {
			all = append(all, parameter)
		}
	}
	return all
}

// Enumerators lists the enumerators of the enum that header gives the typedef name.
func Enumerators(header, name string) []string {
	pattern := regexp.MustCompile(`\benum\b[^;{}]*\{([^{}]*)\}\s*` + regexp.QuoteMeta(name) + `\s*;`)
	body := pattern.FindStringSubmatch(code(header))
	if body == nil {
		return nil
	}
	var names []string
	for _, match := range enumeratorPattern.FindAllStringSubmatch(body[1], -1) {
		names = append(names, match[1])
	}
	return names
}
