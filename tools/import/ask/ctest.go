package ask

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/tools/import/distill"
	"github.com/rules-hip/rules_hip/tools/import/record"
	"github.com/rules-hip/rules_hip/tools/import/scratch"
	"github.com/rules-hip/rules_hip/tools/import/standin"
)

// ctestListing is what `ctest --show-only=json-v1` prints.
type ctestListing struct {
	BacktraceGraph struct {
		Files []string
		Nodes []struct {
			File   int
			Parent *int
		}
	}
	Tests []ctest
}

type ctest struct {
	Name       string
	Command    []string
	Backtrace  *int
	Properties []struct {
		Name  string
		Value any
	}
}

// property returns a property's values, as text.
func (t ctest) property(name string) (values []string) {
	for _, p := range t.Properties {
		if list, isList := p.Value.([]any); p.Name == name && isList {
			for _, value := range list {
				values = append(values, fmt.Sprint(value))
			}
		} else if p.Name == name {
			values = append(values, fmt.Sprint(p.Value))
		}
	}
	return values
}

// listTests fills in the build's tests, and tells whether CTest found the program of each.
func (s *session) listTests(b *distill.Build, out string) (complete bool, err error) {
	if _, err := s.run(out, []string{standin.Testing + "=1"}, "ctest", "--show-only=json-v1"); err != nil {
		return false, err
	}
	// Complaints about missing programs come before the listing.
	text := "\n" + scratch.Read(s.output)
	var listing ctestListing
	if err := json.NewDecoder(strings.NewReader(text[max(strings.Index(text, "\n{"), 0):])).Decode(&listing); err != nil {
		return false, fmt.Errorf("CTest's list of tests: %w", err)
	}
	b.Tests, complete = nil, true
	for _, t := range listing.Tests {
		// Such a test stands for cases that a program was to list, and that program is a test as a whole.
		if strings.Contains(t.Name, "_NOT_BUILT") {
			continue
		}
		test := distill.Test{Test: record.Test{
			Name: t.Name, WorkingDir: scratch.Resolve(out, strings.Join(t.property("WORKING_DIRECTORY"), "")),
			WillFail: slices.Contains(t.property("WILL_FAIL"), "true"), Disabled: slices.Contains(t.property("DISABLED"), "true"),
			PassPatterns: t.property("PASS_REGULAR_EXPRESSION"), FailPatterns: t.property("FAIL_REGULAR_EXPRESSION"), Env: t.environment(),
		}}
		if test.Dir = listing.folderOf(t); test.Dir == "" {
			// The old form of add_test leaves no trace but its folder in the build's.
			test.Dir = strings.Replace(test.WorkingDir, out, b.Dir, 1)
		}
		if complete = complete && len(t.Command) > 0; len(t.Command) > 0 {
			test.Commands = listing.commandsOf(t, map[string]bool{})
		}
		b.Tests = append(b.Tests, test)
	}
	return complete, nil
}

func (t ctest) environment() map[string]string {
	env := map[string]string{}
	for _, variable := range t.property("ENVIRONMENT") {
		name, value, _ := strings.Cut(variable, "=")
		env[name] = value
	}
	for _, change := range t.property("ENVIRONMENT_MODIFICATION") {
		name, operation, _ := strings.Cut(change, "=")
		switch operation, value, _ := strings.Cut(operation, ":"); operation {
		case "set":
			env[name] = value
		case "string_append":
			env[name] += value
		case "string_prepend":
			env[name] = value + env[name]
		case "path_list_append":
			env[name] = strings.Trim(env[name]+":"+value, ":")
		case "path_list_prepend":
			env[name] = strings.Trim(value+":"+env[name], ":")
		}
	}
	return env
}

// commandsOf returns a test's command, after those of the tests that it needs to have run. Bazel runs each test alone.
func (l *ctestListing) commandsOf(t ctest, seen map[string]bool) (commands [][]string) {
	seen[t.Name] = true
	after, fixtures := t.property("DEPENDS"), t.property("FIXTURES_REQUIRED")
	if len(after)+len(fixtures) == 0 {
		return [][]string{t.Command}
	}
	for _, other := range l.Tests {
		setsUp := slices.ContainsFunc(other.property("FIXTURES_SETUP"), func(name string) bool { return slices.Contains(fixtures, name) })
		if (setsUp || slices.Contains(after, other.Name)) && !seen[other.Name] && len(other.Command) > 0 && !slices.Contains(other.property("WILL_FAIL"), "true") {
			commands = append(commands, l.commandsOf(other, seen)...)
		}
	}
	return append(commands, t.Command)
}

// folderOf returns the folder of the CMakeLists.txt that added a test, or "".
func (l *ctestListing) folderOf(t ctest) string {
	graph := l.BacktraceGraph
	for node := t.Backtrace; node != nil; node = graph.Nodes[*node].Parent {
		if dir, found := strings.CutSuffix(graph.Files[graph.Nodes[*node].File], "/"+cmakeFile); found {
			return dir
		}
	}
	return ""
}
