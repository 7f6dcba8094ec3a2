package settings

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Pattern is a glob over files. One with no slash matches their names, and any other their paths from the
// folder of its directive.
type Pattern struct{ dir, glob string }

func newPattern(dir, glob string) (Pattern, error) {
	if !doublestar.ValidatePattern(glob) {
		return Pattern{}, fmt.Errorf("%s is not a valid glob", glob)
	}
	return Pattern{dir, glob}, nil
}

// Matches tells whether the pattern matches a file in or below the folder of its directive.
func (p Pattern) Matches(file string) bool {
	if !strings.Contains(p.glob, "/") {
		file = path.Base(file)
	} else if p.dir != "" {
		file = strings.TrimPrefix(file, p.dir+"/")
	}
	return doublestar.MatchUnvalidated(p.glob, file)
}

var defaultTests = []Pattern{
	{glob: "test[_-]*"}, {glob: "*[_-]{test,tests,unittest}.*"}, {glob: "{test,tests}.*"}, {glob: "**/{test,tests}/**"},
}

func globs(patterns []Pattern) string {
	var words []string
	for _, pattern := range patterns {
		words = append(words, pattern.glob)
	}
	return strings.Join(words, " ")
}

// NamesTest tells whether a program in the given file is a test.
func (s *Settings) NamesTest(file string) bool {
	patterns := s.Tests
	if patterns == nil {
		patterns = defaultTests
	}
	return slices.ContainsFunc(patterns, func(p Pattern) bool { return p.Matches(file) })
}
