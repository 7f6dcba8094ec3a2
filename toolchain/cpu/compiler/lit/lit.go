// Package lit runs tests in the manner of LLVM's: each is a file of IR with its expectations in comments.
//
//	; OPTIONS: words     are handed to the transformation
//	; CHECK: text        a later line of the output holds the text
//	; CHECK-NEXT: text   the next line does
//	; CHECK-NOT: text    no line between the neighbouring checks does
//	; ERROR: text        the transformation fails with a message that holds the text
//
// In a text, ... stands for anything.
package lit

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

var directive = regexp.MustCompile(`(?m)^\s*; (OPTIONS|ERROR|CHECK[-A-Z]*): (.*)$`)

// A Transformation returns the text to check.
type Transformation func(m *ir.Module, hasOption func(string) bool) (string, error)

// Run makes a subtest of each file that matches the pattern.
func Run(t *testing.T, files fs.FS, pattern string, transform Transformation) {
	names, err := fs.Glob(files, pattern)
	if err != nil || len(names) == 0 {
		t.Fatalf("no tests match %s: %v", pattern, err)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			text, err := fs.ReadFile(files, name)
			if err == nil {
				err = Verify(string(text), transform)
			}
			if err != nil {
				t.Fatal(err)
			}
		})
	}
}

type check struct{ kind, text string }

func (c check) matches(line string) bool {
	return regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(c.text), `\.\.\.`, ".*")).MatchString(line)
}

// Verify runs one test.
func Verify(text string, transform Transformation) error {
	var options string
	var checks []check
	for _, match := range directive.FindAllStringSubmatch(text, -1) {
		if match[1] == "OPTIONS" {
			options = match[2]
		} else {
			checks = append(checks, check{match[1], match[2]})
		}
	}
	if len(checks) == 0 {
		return errors.New("the test expects nothing")
	}
	m, err := ir.Parse(text)
	if err != nil {
		return err
	}
	output, err := transform(m, ir.Set(options))
	switch wantsError := checks[0].kind == "ERROR"; {
	case wantsError && err == nil:
		return errors.New("the transformation succeeded")
	case wantsError:
		output = err.Error()
	case err != nil:
		return err
	}
	if err := match(checks, strings.Split(output, "\n")); err != nil {
		return fmt.Errorf("%w in:\n%s", err, output)
	}
	return nil
}

func match(checks []check, lines []string) error {
	var forbidden []check
	pass := func(count int) error {
		for _, c := range forbidden {
			if slices.ContainsFunc(lines[:count], c.matches) {
				return fmt.Errorf("found the forbidden %q", c.text)
			}
		}
		forbidden = nil
		return nil
	}
	for _, c := range checks {
		if c.kind == "CHECK-NOT" {
			forbidden = append(forbidden, c)
			continue
		}
		at := slices.IndexFunc(lines, c.matches)
		if at < 0 || c.kind == "CHECK-NEXT" && at > 0 {
			return fmt.Errorf("%s: did not find %q", c.kind, c.text)
		}
		if err := pass(at); err != nil {
			return err
		}
		lines = lines[at+1:]
	}
	return pass(len(lines))
}
