package settings

import (
	"fmt"
	"path"
	"regexp"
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
	return doublestar.MatchUnvalidated(strings.TrimPrefix(p.glob, "./"), file)
}

var (
	// testWord matches a name with "test" for one of its words: test_add, testAdd, MulTest, add.test, UNIT_TESTS, but not latest.
	testWord = regexp.MustCompile(`(^|[^A-Za-z])(?i:(unit|self|smoke|g)?test)|[a-z]T(est|EST)|[A-Z]Test`)
	// testFolder matches a path with a folder whose name ends in that word.
	testFolder = regexp.MustCompile(`((^|[^A-Za-z])(?i:(unit|self|smoke|g)?test)|[a-z]T(est|EST)|[A-Z]Test)(?i:s|ing|[_-]?suites?|[_-]?cases)?[0-9]*(/|$)`)
)

// IsTestFolder tells whether a folder, or one above it, is named as those of tests are.
func IsTestFolder(dir string) bool {
	return strings.Contains(strings.ToLower(dir), "test") && testFolder.MatchString(dir)
}

// NamesTest tells whether a program in the given file is a test.
func (s *Settings) NamesTest(file string) bool {
	if s.Tests == nil {
		return strings.Contains(strings.ToLower(file), "test") && (testWord.MatchString(path.Base(file)) || IsTestFolder(path.Dir(file)))
	}
	return slices.ContainsFunc(s.Tests, func(p Pattern) bool { return p.Matches(file) })
}
