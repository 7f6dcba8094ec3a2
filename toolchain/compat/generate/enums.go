package main

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/rules-hip/rules_hip/toolchain/catalog/names"
)

// An enum is a type of CUDA's whose HIP twin has other numbers. Programs test, cast and log those numbers, so the
// headers define the type anew, and convert at each call.
type enum struct {
	// name is the one that programs use. Its aliases are the names with a suffix in aliasSuffixes.
	name        string
	enumerators []enumerator
}

type enumerator struct{ name, number string }

var aliasSuffixes = []string{"", "_t", "_enum"}

//go:embed numbers.tsv
var numberList string

// numbers returns the enums of numbers.tsv, and CUDA's number for each status code whose type stays HIP's.
var numbers = sync.OnceValues(func() (enums []*enum, codes map[string]string) {
	codes = map[string]string{}
	for line := range strings.Lines(numberList) {
		switch columns := strings.Fields(line); columns[0] {
		case "#":
		case "-":
			codes[columns[1]] = columns[2]
		default:
			if len(enums) == 0 || enums[len(enums)-1].name != columns[0] {
				enums = append(enums, &enum{name: columns[0]})
			}
			last := enums[len(enums)-1]
			last.enumerators = append(last.enumerators, enumerator{columns[1], columns[2]})
		}
	}
	return enums, codes
})

// Statuses that ROCm's libraries have and CUDA's lack, by the ends of their names.
var statusStandIns = [][2]string{{"HANDLE_IS_NULLPTR", "NOT_INITIALIZED"}, {"INVALID_ENUM", "INVALID_VALUE"}}

// renumbering is what the enums of one table need to know of its names.
type renumbering struct {
	table  *table
	byName map[string]names.Name
}

// defines tells whether a name is that of an enum, or of an enumerator that has a twin.
func (r renumbering) defines(n names.Name) bool {
	enums, _ := numbers()
	return slices.ContainsFunc(enums, func(e *enum) bool {
		return slices.Contains(r.aliases(e), n.CUDA) ||
			n.Fate != names.Missing && slices.ContainsFunc(e.enumerators, func(each enumerator) bool { return each.name == n.CUDA })
	})
}

func (r renumbering) aliases(e *enum) (aliases []string) {
	for _, suffix := range aliasSuffixes {
		if name := strings.TrimSuffix(e.name, "_t") + suffix; r.byName[name].HIP != "" {
			aliases = append(aliases, name)
		}
	}
	return aliases
}

// render defines each enum of the table, with the functions that convert it to HIP's and back.
func (r renumbering) render() string {
	var out strings.Builder
	enums, _ := numbers()
	for _, e := range enums {
		hip := r.byName[e.name].HIP
		if hip == "" {
			continue
		}
		fmt.Fprintf(&out, "typedef enum %s {\n", e.name)
		for _, each := range e.enumerators {
			fmt.Fprintf(&out, "  %s = %s,\n", each.name, each.number)
		}
		fmt.Fprintf(&out, "} %s;\n\n", strings.Join(r.aliases(e), ", "))
		// Only our own device functions take this one.
		if e.name == "cudaSurfaceBoundaryMode" {
			continue
		}

		if r.byName[e.name].Fate == names.Newer {
			out.WriteString(ifROCm7)
		}
		fmt.Fprintf(&out, "static inline %s rulesHipOf_%s(%[2]s value) {\n%s  return (%[1]s)rulesHipNoTwin();\n}\n",
			hip, e.name, r.eachTwin(e, "  if (value == %s) return %s;\n"))
		fmt.Fprintf(&out, "static inline %s rulesHipAs_%[1]s(%s value) {\n%s}\n", e.name, hip, r.back(e))
		if !r.table.sharesTypes() {
			fmt.Fprintf(&out, "RULES_HIP_RENUMBERED(%s, %s)\n", e.name, hip)
		}
		if r.byName[e.name].Fate == names.Newer {
			out.WriteString("#endif\n")
		}
		out.WriteString("\n")
	}
	return out.String()
}

// back returns the statements that give CUDA's enumerator for HIP's.
func (r renumbering) back(e *enum) string {
	success := r.byName[e.enumerators[0].name]
	if !r.table.isStatus(success.CUDA) {
		return r.eachTwin(e, "  if (value == %[2]s) return %[1]s;\n") + "  return (" + e.name + ")rulesHipNoTwin();\n"
	}
	cuda, hip := strings.TrimSuffix(success.CUDA, "SUCCESS"), strings.TrimSuffix(success.HIP, "SUCCESS")
	body := r.eachTwin(e, "  if (value == %[2]s) return %[1]s;\n")
	for _, pair := range statusStandIns {
		body += fmt.Sprintf("  if (value == %s) return %s;\n", hip+pair[0], cuda+pair[1])
	}
	return body + "  return " + cuda + "INTERNAL_ERROR;\n"
}

// eachTwin formats each enumerator that has a twin, and that twin.
func (r renumbering) eachTwin(e *enum, format string) string {
	var always, newer strings.Builder
	for _, each := range e.enumerators {
		switch n := r.byName[each.name]; n.Fate {
		case names.Renamed:
			fmt.Fprintf(&always, format, n.CUDA, n.HIP)
		case names.Newer:
			fmt.Fprintf(&newer, format, n.CUDA, n.HIP)
		}
	}
	if newer.Len() == 0 {
		return always.String()
	}
	return always.String() + ifROCm7 + newer.String() + "#endif\n"
}

// converting returns the macro with which C calls a function that takes or returns renumbered enums.
func converting(n names.Name) string {
	result, parameters, _ := strings.Cut(n.Enums, "(")
	var formal, actual []string
	for i, name := range strings.Split(strings.TrimSuffix(parameters, ")"), ",") {
		formal = append(formal, fmt.Sprint("a", i))
		if actual = append(actual, formal[i]); name != "" {
			actual[i] = fmt.Sprintf("rulesHipOf_%s(%s)", name, formal[i])
		}
	}
	// The rest pass as they are.
	for len(actual) > 0 && actual[len(actual)-1] == formal[len(formal)-1] {
		formal, actual = formal[:len(formal)-1], actual[:len(actual)-1]
	}
	if len(actual) <= strings.Count(parameters, ",") {
		formal, actual = append(formal, "..."), append(actual, "__VA_ARGS__")
	}
	call := fmt.Sprintf("%s(%s)", n.HIP, strings.Join(actual, ", "))
	if result != "" {
		call = fmt.Sprintf("rulesHipAs_%s(%s)", result, call)
	}
	return fmt.Sprintf("#define %s(%s) %s\n", n.CUDA, strings.Join(formal, ", "), call)
}
