package report

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestJSON(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report.json")
	r := Report{SetAside: []SetAside{{"//a:b", "a/b.cu", 3, "why"}}}
	require.NoError(t, r.Write(path))
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.JSONEq(t, `{"set_aside": [{"target": "//a:b", "file": "a/b.cu", "line": 3, "reason": "why"}], "switches": [], "notes": []}`, string(text))

	read, err := Read(path)
	require.NoError(t, err)
	assert.Equal(t, r.SetAside, read.SetAside)
}

func TestManyTargetsWithOneCauseMakeOneLine(t *testing.T) {
	r := Report{SetAside: append(slices.Repeat([]SetAside{{"//:a", "a.h", 1, "why"}}, shownPerCause+1), SetAside{"//:b", "b.h", 2, "why"})}
	assert.Equal(t, []string{"a.h:1: set aside //:a and 10 more: why", "b.h:2: set aside //:b: why"}, r.Lines())
}

func TestManySwitchesMakeOneShortLine(t *testing.T) {
	assert.Empty(t, Report{}.Lines())
	lines := Report{Switches: slices.Repeat([]Switch{{"A", "a.h", 1}}, shownSwitches+5)}.Lines()
	require.Len(t, lines, 1)
	assert.Contains(t, lines[0], "A (a.h:1), and 5 more")
}
