package rtc

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// NamesFlag makes a job's source define what LoweredNames reads.
const NamesFlag = "-DRULES_HIP_LOWERED_NAMES"

// A Job is a request whose files have been written.
type Job struct {
	// Arguments follow a pass's own, and end with the source, where the dialect looks for it.
	Arguments []string
	Output    string
	NameCount int
	folder    string
}

// Prepare writes the request's files. Relative paths in it start from the current folder.
func (r Request) Prepare(scratch string) (Job, error) {
	// Deep enough for a header that is included as ../../name.h.
	folder := filepath.Join(scratch, "program", "in", "a", "folder") + string(filepath.Separator)
	job := Job{Output: filepath.Join(scratch, "module"), NameCount: len(r.Expressions), folder: folder}
	flags, err := translate(r.Options)
	if err != nil {
		return job, err
	}
	name := cmp.Or(r.Files[0].Name, "default_program")
	source := File{filepath.Base(name), r.Files[0].Text + mentions(r.Expressions)}
	pragma := File{defaultDevice, "#pragma clang force_cuda_host_device begin\n"}
	macros, flags := deferMacros(flags)
	for _, file := range slices.Concat(r.Files[1:], []File{source, pragma, macros}) {
		path := filepath.Join(folder, file.Name)
		if inside, err := filepath.Rel(scratch, path); err != nil || !filepath.IsLocal(inside) || filepath.IsAbs(file.Name) {
			return job, fmt.Errorf("the header %s needs a name that is a relative path, at most three folders up", file.Name)
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return job, err
		}
		if err := os.WriteFile(path, []byte(file.Text), 0o666); err != nil {
			return job, err
		}
	}
	job.Arguments = slices.Concat(
		[]string{"-D__CUDACC_RTC__", "-ffile-prefix-map=" + folder + "=", "-I" + folder, "-include", macros.Name}, flags,
		[]string{"-iquote" + absolute(filepath.Dir(name)), "-x", "hip", folder + source.Name})
	return job, nil
}

var (
	macroFlag = regexp.MustCompile(`^-([DU])(\w+)(\([^)\n]*\))?(=.*)?`)
	// forHeaders matches the macros that are meant for the C library or the compat headers.
	forHeaders = regexp.MustCompile(`^(_|RULES_HIP_|NDEBUG$)`)
)

// deferMacros moves the program's macros to a header that follows the C library's. NVRTC has no such library, so
// programs define its names, as in -Dint32_t=int.
func deferMacros(flags []string) (header File, others []string) {
	header.Name = "rules_hip_macros.h"
	for _, flag := range flags {
		match := macroFlag.FindStringSubmatch(flag)
		if match == nil || forHeaders.MatchString(match[2]) {
			others = append(others, flag)
			continue
		}
		header.Text += "#undef " + match[2] + "\n"
		if match[1] == "D" {
			// The empty line ends a value whose last character is a backslash.
			header.Text += "#define " + match[2] + match[3] + " " + cmp.Or(match[4], "=1")[1:] + "\n\n"
		}
	}
	return header, others
}

// Tidy gives the files in a log the names that the program knows.
func (j Job) Tidy(log string) string { return strings.ReplaceAll(log, j.folder, "") }

// mentions is the text that instantiates each expression, as a use in host code does.
func mentions(expressions []string) string {
	var text strings.Builder
	for i, expression := range expressions {
		fmt.Fprintf(&text, `

#line %[1]d "name expressions"
#ifdef RULES_HIP_LOWERED_NAMES
extern "C" { __device__ auto* rules_hip_name_%[1]d = %[2]s; }
#else
__host__ const volatile void* rules_hip_use_%[1]d() { auto* use = %[2]s; return (const volatile void*)use; }
#endif
`, i+1, expression)
	}
	return text.String()
}

// LoweredNames finds the symbol of each expression in the IR that NamesFlag gives.
func LoweredNames(ir string, count int) ([]string, error) {
	names := make([]string, count)
	for i := range names {
		match := regexp.MustCompile(fmt.Sprintf(`(?m)^@rules_hip_name_%d = [^@\n]*@"?([\w.$]+)`, i+1)).FindStringSubmatch(ir)
		if match == nil {
			return nil, fmt.Errorf("name expression %d is neither a kernel nor the address of a device variable", i+1)
		}
		names[i] = match[1]
	}
	return names, nil
}
