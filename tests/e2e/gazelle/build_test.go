package gazelle_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/e2e/workspace"
)

var passed = regexp.MustCompile(`(?m)^//.* PASSED in `)

// The projects take turns in one workspace, since a Bazel server takes longer to start than they take to build.
func TestGoldenFilesBuildAndPass(t *testing.T) {
	w := workspace.New(t)
	w.WriteModule(t, `bazel_dep(name = "rules_cc", version = "0.2.14")`)
	for _, p := range projects(t) {
		t.Run(p.name, func(t *testing.T) {
			content := p.input.with(p.want)
			delete(content, "tool/"+buildFile) // It is Go's, and the workspace has no rules_go.
			content.write(t, w.Dir)
			defer func() {
				for name := range content {
					top, _, _ := strings.Cut(name, "/")
					require.NoError(t, os.RemoveAll(filepath.Join(w.Dir, top)))
				}
			}()
			if _, replaced := content[buildFile]; !replaced {
				w.Write(t, buildFile, "")
			}

			tests := 0
			for _, text := range p.want {
				tests += strings.Count(text, "\nhip_test(")
			}
			command := "test"
			if tests == 0 {
				command = "build"
			}
			assert.Len(t, passed.FindAllString(w.Bazel(t, command, "//...", "--config=cpu").Output(), -1), tests)
		})
	}
}
