package diagnosis

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/catalog/arch"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdk"
)

// String is the report for a person to read.
func (r Report) String() string {
	var text strings.Builder
	// rows prints a title once, beside the first of its values.
	rows := func(title string, values ...string) {
		for _, value := range values {
			fmt.Fprintf(&text, "%-14s%s\n", title, value)
			title = ""
		}
	}
	if r.Root != "" {
		source := ""
		if r.Source != "" {
			source = " (from " + r.Source + ")"
		}
		rows("SDK", r.Root+source, fmt.Sprintf("version %s, HIP %s", r.Version, r.HIPVersion))
		rows("Compiler", r.Clang, cmp.Or(r.ClangVersion, "does not run"))
		rows("Device libs", r.DeviceLibs)
		rows("Libraries", r.libraryRows()...)
	}
	rows("GPUs", r.gpuRows()...)
	if len(r.Compiled) > 0 {
		rows("Trial kernel", "compiled for "+strings.Join(r.Compiled, ", "))
	}

	findings := func(kind string, problems []sdk.Problem) {
		for _, problem := range problems {
			fmt.Fprintf(&text, "\n%s: %s\nFix: %s\n", kind, problem.What, problem.Fix)
		}
	}
	findings("Warning", r.Warnings)
	findings("Problem", r.Problems)
	if len(r.Problems) == 0 {
		text.WriteString("\nNo problem found.\n")
	}
	return text.String()
}

func (r Report) libraryRows() []string {
	var rows []string
	for _, library := range r.Libraries {
		state := cmp.Or(library.Path, "headers")
		if library.Missing != "" {
			state = "absent: " + library.Missing
		}
		rows = append(rows, fmt.Sprintf("%-16s%s", library.Name, state))
	}
	return rows
}

func (r Report) gpuRows() []string {
	if len(r.GPUs) == 0 {
		return []string{"none; builds are for " + arch.Default() + " unless --@rules_hip//rules:archs names others"}
	}
	var rows []string
	for _, device := range r.GPUs {
		row := device.String()
		if !device.Visible {
			row += ", hidden"
		}
		rows = append(rows, row)
	}
	return rows
}
