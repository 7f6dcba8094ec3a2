package distill

import (
	"time"

	"github.com/rules-hip/rules_hip/tools/import/journal"
	"github.com/rules-hip/rules_hip/tools/import/record"
	"github.com/rules-hip/rules_hip/tools/import/scratch"
	"github.com/rules-hip/rules_hip/tools/import/standin"
)

// Trace is all that was seen of a project's builds. Its paths are absolute, and in the copy.
type Trace struct {
	Copy    *scratch.Copy
	Toolkit standin.Toolkit
	// Env is the environment that the builds were started in.
	Env    []string
	Builds []*Build
	// Unasked are the folders whose builds could not be asked.
	Unasked []string
}

// Build is what was seen of one build. The embedded Dir is absolute too.
type Build struct {
	record.Build
	// BuildFiles describe it.
	BuildFiles []string
	Entries    []journal.Entry
	// Names has the project's own names, by the paths of the files that they make.
	Names map[string]Name
	// Origins has the project's folders, by those of a separate build tree that stand for them.
	Origins map[string]string
	// Needs has the names of the targets that each is declared to need, or is nil if the build does not tell.
	Needs map[string][]string
	// Tests are those that the build lists, and Trials the runs of commands that may be tests.
	Tests  []Test
	Trials []Trial
	// Tried is when the first trial started.
	Tried time.Time
}

// Name is what a build calls one of its targets.
type Name struct {
	Dir, Name string
	// Kind is set where the files do not tell it.
	Kind string
}

// Test is a test as a build lists it. Of the embedded fields, those that say what to run are empty.
type Test struct {
	record.Test
	// Commands set the test up, and the last is the test.
	Commands [][]string
}

// Trial is what a goal such as `make test` did, with programs that do nothing and succeed.
type Trial struct {
	Name    string
	Entries []journal.Entry
	// Prerequisites are the goal's, relative to the build's folder.
	Prerequisites []string
	// Guessed tells that only its name suggests a test.
	Guessed bool
}
