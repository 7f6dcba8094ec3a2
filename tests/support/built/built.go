// Package built finds the files that Bazel built for a test.
package built

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

// Path checks that a file or folder of the test's `data` is there, and returns its name, which is relative to
// the test's package. Under plain `go test` it skips the test.
func Path(t *testing.T, name string) string {
	t.Helper()
	if os.Getenv("TEST_SRCDIR") == "" {
		t.Skip("this test reads what Bazel built; run it with `./bazelw test`")
	}
	_, err := os.Stat(name)
	require.NoError(t, err)
	return name
}
