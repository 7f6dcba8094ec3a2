package port

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/docs"
	"github.com/rules-hip/rules_hip/tests/e2e/workspace"
)

// testTutorial types the tutorial's commands in order, and compares their output with the page's. The workspace
// becomes the reader's copy of the project.
func testTutorial(t *testing.T, w *workspace.Workspace) {
	empty(t, w)
	pages, _ := manual(t)
	page := pages[slices.IndexFunc(pages, func(p docs.Page) bool { return p.Path == "docs/tutorial.md" })]
	page.Text = strings.NewReplacer("~/scale", w.Dir, "/home/me/scale", w.Dir).Replace(page.Text)

	var steps []docs.Step
	for _, snippet := range page.Snippets() {
		if snippet.Language == "console" {
			steps = append(steps, snippet.Steps()...)
		}
	}
	require.NotEmpty(t, steps)
	dir := workspace.Checkout(t)
	for _, step := range steps {
		if folder, found := strings.CutPrefix(step.Command, "cd "); found {
			dir = folder
			continue
		}
		result := runCommand(t, w, dir, step.Command)
		fails := strings.Contains(strings.Join(step.Shown, ""), "FAILED")
		require.Equal(t, fails, result.ExitCode != 0, "%s\n%s", step.Command, result.Output())
		// Progress goes to the standard error, before the result.
		assert.Empty(t, step.Missing(result.Stderr+result.Stdout), "%s\n%s", step.Command, result.Output())
	}
}
