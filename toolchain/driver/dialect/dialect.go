// Package dialect respells what nvcc accepts and clang does not.
//
// But for a few precautions, nothing is respelled until clang has refused a file as it is. Clang then reads other
// bytes under the file's own name. A respelling adds and removes no line, so that messages, __LINE__ and debug information stay true.
package dialect

import (
	"github.com/rules-hip/rules_hip/toolchain/driver/clang"
)

// A respelling looks at a run of clang that failed, and edits the files if it knows the cause.
type respelling func(failure clang.Result, files *Files)

// After each failure, the first of these that changes something has its turn. The faults that later ones would
// see may only follow from those that earlier ones mend.
var respellings = []respelling{
	decodeUTF16,
	dropEndOfFileMark,
	correctIncludes,
	joinChevrons,
	acceptBothCompilersElsewhere,
}

// maxRounds bounds the runs of clang. It stops at 20 errors, so one run may not show every place.
const maxRounds = 64

// laterErrorLimit saves rounds for a file that has shown that it needs respelling.
const laterErrorLimit = "500"

// Compile runs the command, and again for as long as respelling gets it further. It returns the last result.
// The source keeps its edits, so that a later command starts from those.
func (s *Source) Compile(command clang.Command, scratch string) (clang.Result, error) {
	for round := 1; ; round++ {
		s.takePrecautions(command)
		flags, err := s.remapFlags(scratch)
		if err != nil {
			return clang.Result{}, err
		}
		if round > 1 {
			flags = append(flags, "-ferror-limit", laterErrorLimit)
		}
		result, err := command.WithInternal(s.flags...).WithInternal(flags...).Run(scratch)
		if err != nil || !result.Failed || round == maxRounds || !respell(result, &s.Files) && !s.mend(command, result) {
			return result, err
		}
	}
}

func respell(failure clang.Result, files *Files) bool {
	before := files.revision
	for _, each := range respellings {
		if each(failure, files); files.revision != before {
			return true
		}
	}
	return false
}

// blamedFiles returns the files in which the errors and their notes lie, each once.
func blamedFiles(failure clang.Result) []string {
	var paths []string
	seen := map[string]bool{"": true}
	for _, diagnostic := range failure.Diagnostics {
		if !diagnostic.IsError() {
			continue
		}
		for _, each := range append([]clang.Diagnostic{diagnostic}, diagnostic.Notes...) {
			if !seen[each.File] {
				seen[each.File] = true
				paths = append(paths, each.File)
			}
		}
	}
	return paths
}
