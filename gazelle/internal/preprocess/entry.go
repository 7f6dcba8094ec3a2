package preprocess

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/internal/macro"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
)

// CaseMacros open a test case in GoogleTest, Boost.Test, Catch2 or doctest.
var CaseMacros = strings.Fields(`TEST TEST_F TEST_P TYPED_TEST TYPED_TEST_P GTEST_TEST BOOST_AUTO_TEST_CASE BOOST_AUTO_TEST_CASE_TEMPLATE
	BOOST_DATA_TEST_CASE BOOST_FIXTURE_TEST_CASE TEST_CASE TEST_CASE_METHOD TEMPLATE_TEST_CASE SCENARIO`)

// BenchmarkMain is the macro by which Google Benchmark defines main.
const BenchmarkMain = "BENCHMARK_MAIN"

// entryNames are those that make a program of the source that defines them.
var entryNames = append([]string{"main", BenchmarkMain}, CaseMacros...)

var entryName = regexp.MustCompile(`\b(` + strings.Join(entryNames, "|") + `)\b`)

func mentionsEntry(text string) bool {
	// The pattern is slow, and few macros get as far as it.
	return slices.ContainsFunc([]string{"main", "MAIN", "TEST", "SCENARIO"}, func(part string) bool { return strings.Contains(text, part) }) &&
		entryName.MatchString(text)
}

// findEntryMacros returns the project's macros that may expand to one of entryNames.
func findEntryMacros(files []*file, bodies map[string][]string) map[string]bool {
	var queue []string
	for name, texts := range bodies {
		if slices.ContainsFunc(texts, mentionsEntry) {
			queue = append(queue, name)
		}
	}
	for _, f := range files {
		for i := 0; f != nil && i < len(f.items); i++ {
			if it := &f.Outline.Items[i]; it.Kind == scan.Invocation && mentionsEntry(it.Text[len(it.Name):]) {
				queue = append(queue, it.Name)
			}
		}
	}
	if queue == nil {
		return nil
	}
	users := map[string][]string{}
	for name, texts := range bodies {
		for _, text := range texts {
			for inner := range macro.Names(text) {
				users[inner] = append(users[inner], name)
			}
		}
	}
	found := map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		// A framework's own macros stay as they are, though the project has a copy of it.
		if name := queue[0]; !found[name] && !slices.Contains(entryNames, name) {
			found[name] = true
			queue = append(queue, users[name]...)
		}
	}
	return found
}

// entryScope has only the macros on the way to main or to a test case.
type entryScope struct{ *walk }

func (s entryScope) Lookup(name string) *macro.Macro {
	if !s.macros.entries[name] {
		return nil
	}
	return s.walk.Lookup(name)
}

// invoke gives a source the main or the test cases that a macro makes in it.
func (w *walk) invoke(it *scan.Item) {
	if !w.macros.entries[it.Name] {
		return
	}
	w.effects++
	code, err := macro.Expand(it.Text, entryScope{w})
	if err != nil || !w.unit.Compiled {
		return
	}
	// The macro may leave the body to its caller.
	outline, err := w.expansions.Scan([]byte(code + " {}"))
	if err != nil {
		return
	}
	for _, made := range outline.Items {
		if made.Kind == scan.Definition && slices.Contains(entryNames, made.Name) {
			made.Line = it.Line
			w.unit.Code = append(w.unit.Code, &made)
		}
	}
}
