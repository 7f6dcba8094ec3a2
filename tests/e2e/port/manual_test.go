package port

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/docs"
	"github.com/rules-hip/rules_hip/tests/e2e/workspace"
)

func manual(t *testing.T) (pages []docs.Page, starlark []docs.Snippet) {
	pages, err := docs.Pages(os.DirFS("../../.."))
	require.NoError(t, err)
	for _, page := range pages {
		starlark = append(starlark, slices.DeleteFunc(page.Snippets(), func(s docs.Snippet) bool { return s.Language != "starlark" })...)
	}
	require.NotEmpty(t, starlark)
	return pages, starlark
}

// manualSnippet returns the rest of the block that starts with the file's name.
func manualSnippet(t *testing.T, file string) string {
	_, snippets := manual(t)
	for _, snippet := range snippets {
		if text, found := strings.CutPrefix(snippet.Text, "# "+file+"\n"); found {
			return text
		}
	}
	require.FailNow(t, "the manual shows no "+file)
	return ""
}

var (
	ourLabel = regexp.MustCompile("[ `\"](@rules_hip//[\\w/]+(?::\\w+)?)[ `\"\n]")
	ourFlag  = regexp.MustCompile(`--(@rules_hip//[\w/]+:[a-z_0-9]+)=`)
	config   = regexp.MustCompile(`--config=(\w+)`)
)

// testManual has Bazel and Gazelle take every Starlark snippet, and every label, flag and config that a page names.
func testManual(t *testing.T, w *workspace.Workspace) {
	pages, snippets := manual(t)
	for i, snippet := range snippets {
		if snippet.IsModule() {
			continue
		}
		if !strings.Contains(snippet.Text, "load(") {
			snippet.Text = `load("@rules_hip//rules:defs.bzl", "hip_binary", "hip_library", "hip_module", "hip_test")` + "\n" + snippet.Text
		}
		w.Write(t, fmt.Sprintf("manual/%s/%d/BUILD.bazel", snippet.Page, i), snippet.Text)
	}
	var labels []string
	for _, page := range pages {
		for _, match := range slices.Concat(ourFlag.FindAllStringSubmatch(page.Text, -1), ourLabel.FindAllStringSubmatch(page.Text, -1)) {
			// A bare package stands for the targets in it.
			if strings.Contains(match[1], ":") {
				labels = append(labels, match[1])
			}
		}
		for _, match := range config.FindAllStringSubmatch(page.Text, -1) {
			require.Contains(t, w.Read(t, ".bazelrc"), ":"+match[1]+" ", page.Path)
		}
	}
	w.Bazel(t, "query", "//manual/... + "+strings.Join(labels, " + "))
	w.Bazel(t, "run", "//:gazelle", "--", "manual")
	require.NoError(t, os.RemoveAll(w.Path("manual")))

	// An SDK is looked for only when a build needs it, so the made-up paths do no harm.
	for _, snippet := range snippets {
		if snippet.IsModule() && !strings.Contains(snippet.Text, "bazel_dep(") {
			w.WriteModule(t, `rocm = use_extension("@rules_hip//rules:extensions.bzl", "rocm")`+"\n"+
				strings.ReplaceAll(snippet.Text, "rocm = use_extension", "_ = use_extension")+`use_repo(rocm, "rocm_toolchains")`)
			w.Bazel(t, "query", "@rocm_toolchains//:all")
		}
	}
	w.WriteModule(t, "")
}
