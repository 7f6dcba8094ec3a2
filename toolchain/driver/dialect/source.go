package dialect

import (
	"bytes"
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/clang"
	"github.com/rules-hip/rules_hip/toolchain/driver/dialect/syntax"
)

// firstFlags come after the user's, so that -Wall does not undo them.
var firstFlags = []string{
	// These are to be mended.
	"-Werror=" + overloadWarning, "-Werror=" + shiftWarning,
	// nvcc says nothing of `float4 v = {1}`, and knows its own pragmas.
	"-Wno-missing-field-initializers", "-Wno-missing-braces", "-Wno-unknown-pragmas",
}

// A Source is one pass over one file, with all that has been respelled for it. The zero value has nothing.
type Source struct {
	Files
	flags    []string
	onDevice bool
	// isNative tells that a warp is a whole wave.
	isNative bool
	// current is the project at the revision surveyed.
	current  *project
	surveyed int
	// cautious is the revision after the precautions.
	cautious int
	// merged has the names of the device functions that have a declaration without a space. To nvcc they have both.
	merged       map[string]bool
	hasVariables bool
}

// edit runs some changes on the project as it is now, and tells whether they changed anything.
func (s *Source) edit(command clang.Command, change func(*editor)) bool {
	if s.current == nil || s.surveyed != s.revision {
		s.current, s.surveyed = survey(command, &s.Files, s.current), s.revision
	}
	e := &editor{project: s.current, Source: s, edits: map[*syntax.File][]Edit{}, made: map[placedEdit]bool{}}
	change(e)
	e.commit()
	return s.surveyed != s.revision
}

// isCUDA tells whether a command is for nvcc's dialect, and not for plain HIP.
func isCUDA(command clang.Command) bool { return command.Has("-DRULES_HIP_PRELUDE=1") }

// ShowsVariables takes the precautions for a host pass, and tells whether its text has a variable of the device.
func (s *Source) ShowsVariables(command clang.Command) bool {
	s.takePrecautions(command)
	return s.hasVariables
}

// HasVariables tells the same for certain, from the object that the pass has written.
func (s *Source) HasVariables(object []byte) bool {
	return s.hasVariables || s.current != nil && bytes.Contains(object, []byte("__hipRegisterVar"))
}

func (s *Source) takePrecautions(command clang.Command) {
	if !isCUDA(command) || s.current != nil && s.cautious == s.revision {
		return
	}
	if s.current == nil {
		s.onDevice, s.merged = command.Has("--cuda-device-only"), map[string]bool{}
		s.isNative, s.flags = command.Has("-DRULES_HIP_COMPAT_NATIVE=1"), slices.Clone(firstFlags)
	}
	for _, each := range precautions {
		s.edit(command, each)
	}
	s.cautious = s.revision
}

// mend tells whether it has changed anything.
func (s *Source) mend(command clang.Command, failure clang.Result) bool {
	if !isCUDA(command) {
		return false
	}
	return s.edit(command, func(e *editor) {
		if overloads := e.faults(failure, overloadMessage); overloads != nil {
			mergeOverloads(e, overloads)
		}
		e.run(mends, failure)
	}) || s.edit(command, func(e *editor) { e.run(laterMends, failure) })
}
