package main

import (
	"bufio"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
)

const (
	// expectedFaultsVariable tells the CPU device's runtime which faults do not fail the program.
	expectedFaultsVariable = "RULES_HIP_CPU_EXPECTED_FAULTS"
	// printedFailure is the one kind of fault that the runner finds itself.
	printedFailure = "printed_failure"
)

// expectFaults adds the test's expected faults to those that the environment has.
func (p *program) expectFaults(faults []string) {
	faults = append(faults, strings.FieldsFunc(os.Getenv(expectedFaultsVariable), func(r rune) bool { return r == ',' })...)
	p.mayPrintFailure = slices.Contains(faults, printedFailure)
	faults = slices.DeleteFunc(faults, func(fault string) bool { return fault == printedFailure })
	p.env = append(p.env, expectedFaultsVariable+"="+strings.Join(faults, ","))
}

var (
	// A verdict is a word in capitals, a line that is only the word, or the word right after what was judged.
	failureVerdict = regexp.MustCompile(`\bFAIL(ED|URE)?\b|(?i:^\W*fail(ed|ure)?\W*$|` +
		`\b(tests?|checks?|verification|validation|comparison|results?|status)\W+(has |have )?fail(ed|ure)?\b)`)
	// These count no failure, name both outcomes, or tell of one that was meant.
	noVerdict = regexp.MustCompile(`(?i)(^\W*|[,;:=(|]\s*)0( \w+)? fail|\b(no|none|zero)( \w+)? fail|fail\w*( \w+)?\s*[:=(]\s*0($|[^\w.]|\.$)|` +
		`fail\w* 0($|[,;)])|pass\w*\s*(/|or)\s*fail|as expected|as it should|expected(ly| to)? fail|\(expected\)|should fail`)
	colours = regexp.MustCompile("\x1b\\[[0-9;]*m")
	// Most lines have no such word, and this is quick to see.
	mentionsFailure = regexp.MustCompile(`(?i)fail`)
)

func isFailure(line string) bool {
	if !mentionsFailure.MatchString(line) || strings.HasPrefix(line, "rules_hip CPU device: ") || strings.Contains(line, "Device-side assertion") {
		return false
	}
	line = colours.ReplaceAllString(line, "")
	return failureVerdict.MatchString(line) && !noVerdict.MatchString(line)
}

// firstFailure returns the first line in which a program says that it failed, or "". A line that the test's
// expected_output asks for does not count.
func firstFailure(output io.Reader, expected *expectation) string {
	// A longer line is read in pieces.
	for lines := bufio.NewReaderSize(output, 1<<16); ; {
		text, _, err := lines.ReadLine()
		if err != nil {
			return ""
		}
		line := string(text)
		if isFailure(line) && (expected == nil || !mentionsFailure.MatchString(expected.pattern.FindString(line))) {
			return line
		}
	}
}
