package plan

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWrongVerdicts(t *testing.T) {
	for code, want := range map[string]string{
		`puts(ok ? "Correct" : "Incorrect");`:                                                     `(^|\W)Incorrect\W*$`,
		`if (bad) printf("Results differ at %d (%f)\n", i, x); else puts("Verified");`:            `Results differ at`,
		`if (same) { cout << "Results match" << endl; } else { cout << "Results do not match"; }`: `Results do not match`,
		`puts(ok ? "PASS" : "FAIL");`:                                                             "",
		`printf("errors: %d\n", n); puts("ok");`:                                                  "",
		`if (fast) puts("no errors, ok"); else puts("error checking");`:                           "",
		`/* ok ? "pass" : "wrong" */`:                                                             "",
	} {
		assert.Equal(t, want, strings.Join(wrongVerdicts([]byte(code)), "|"), code)
	}
}
