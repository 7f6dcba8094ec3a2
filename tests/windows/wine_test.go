// Package windows_test checks builds for Windows from Linux, with the stand-ins in standins/ and with Wine.
package windows_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/e2e/workspace"
)

func wineProgram(t *testing.T) string {
	t.Helper()
	return filepath.Join(workspace.Provide(t, "wine"), "wine")
}

// wine runs a Windows program, and returns its output with the line ends of Linux.
func wine(t *testing.T, program string) (string, error) {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), wineProgram(t), program).CombinedOutput()
	return strings.ReplaceAll(string(output), "\r\n", "\n"), err
}

// goForWindows runs the go command in the checkout.
func goForWindows(t *testing.T, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Dir = workspace.Checkout(t)
	command.Env = append(workspace.Environment(), "GOOS=windows", "GOARCH=amd64", "GOWORK=off")
	output, err := command.CombinedOutput()
	require.NoError(t, err, string(output))
	return string(output)
}

func TestGoProgramsPassTheirTestsUnderWine(t *testing.T) {
	output := goForWindows(t, "test", "-count=1", "-vet=off", "-v", "-exec", "'"+wineProgram(t)+"'", "./toolchain/resolver/...", "./toolchain/runner/...")
	for _, test := range []string{"TestSearch", "TestWindowsLayouts", "TestOutcomes"} {
		assert.Contains(t, output, "--- PASS: "+test+" ")
	}
}

func TestGazelleBuildsForWindows(t *testing.T) {
	goForWindows(t, "build", "./gazelle/...")
}
