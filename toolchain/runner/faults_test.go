package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWhichLinesAreVerdictsOfFailure(t *testing.T) {
	for line, want := range map[string]bool{
		"Test FAILED":                         true,
		"Result = FAIL":                       true,
		"[  FAILED  ] Sum.Small":              true,
		"test 0 FAILED":                       true,
		"Test failed!":                        true,
		"Verification failed at element 0":    true,
		"FAILED: 0.5 is not 1":                true,
		"FAILED: expected 3, got 4":           true,
		"3 passed, 10 tests failed":           true,
		"\x1b[31mFAILED\x1b[0m":               true,
		"  Failed.":                           true,
		"PASSED":                              false,
		"3 PASSED, 0 FAILED":                  false,
		"0 tests failed":                      false,
		"Tests failed: 0":                     false,
		"PASS=12 FAIL=0":                      false,
		"no checks failed":                    false,
		"size   time   PASS/FAIL":             false,
		"the launch FAILED, as expected":      false,
		"status CUBLAS_STATUS_ALLOC_FAILED":   false,
		"cudaMalloc failed, so trying less":   false,
		"rules_hip CPU device: check failed.": false,
	} {
		assert.Equal(t, want, isFailure(line), line)
	}
}
