package events

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRead(t *testing.T) {
	stderr := filepath.Join(t.TempDir(), "std err")
	require.NoError(t, os.WriteFile(stderr, []byte("In file included from a.cu:1:\na.h:3:1: error: no PTX\n1 error generated.\n"), 0o644))
	stream := `
{"id":{"targetConfigured":{"label":"//:lib"}},"configured":{"targetKind":"hip_library rule"}}
{"id":{"targetCompleted":{"label":"//:lib"}},"children":[{"actionCompleted":{"primaryOutput":"a.o"}}],"completed":{"failureDetail":{"message":"clang failed"}}}
{"id":{"actionCompleted":{"primaryOutput":"a.o"}},"action":{"stderr":{"uri":"file://` + strings.ReplaceAll(stderr, " ", "%20") + `"}}}
{"id":{"targetConfigured":{"label":"//:bad"}},"aborted":{"reason":"ANALYSIS_FAILURE","description":"no such target\nmore"}}
{"id":{"targetConfigured":{"label":"//:gpu_test"}},"configured":{"targetKind":"hip_test rule"}}
{"id":{"targetCompleted":{"label":"//:gpu_test"}},"aborted":{"reason":"SKIPPED","description":"build was skipped"}}
{"id":{"targetConfigured":{"label":"//:test"}},"configured":{"targetKind":"hip_test rule"}}
{"id":{"targetCompleted":{"label":"//:test"}},"completed":{"success":true}}
{"id":{"testResult":{"label":"//:test"}},"testResult":{"testActionOutput":[{"name":"test.log","uri":"file:///logs/test.log"}]}}
{"id":{"testSummary":{"label":"//:test"}},"testSummary":{"overallStatus":"FAILED"}}
{"id":{"buildFinished":{}},"finished":{}}`

	targets, err := Read(strings.NewReader(stream))

	require.NoError(t, err)
	assert.Equal(t, []Target{
		{Label: "//:bad", Cause: "no such target"},
		{Label: "//:gpu_test", Kind: "hip_test", Skipped: true},
		{Label: "//:lib", Kind: "hip_library", Cause: "a.h:3:1: error: no PTX"},
		{Label: "//:test", Kind: "hip_test", Built: true, Test: "FAILED", Log: "/logs/test.log"},
	}, targets)
}

func TestReadRefusesACutStream(t *testing.T) {
	_, err := Read(strings.NewReader(`{"id":{"targetCo`))
	assert.Error(t, err)
}

func TestALinkErrorStartsWithTheSource(t *testing.T) {
	const cause = "a.c:function main: error: undefined reference to 'f'"
	stderr := filepath.Join(t.TempDir(), "stderr")
	require.NoError(t, os.WriteFile(stderr, []byte("bazel-out/k8/bin/_objs/a.pic.o:"+cause+"\n"), 0o644))
	assert.Equal(t, cause, firstError(file{URI: stderr}))
}
