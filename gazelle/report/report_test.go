package report

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestJSON(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report.json")
	r := Report{SetAside: []SetAside{{Target: "//a:b", File: "a/b.cu", Line: 3, Reason: "why"}}}
	require.NoError(t, r.Write(path))
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.JSONEq(t, `{"set_aside": [{"target": "//a:b", "file": "a/b.cu", "line": 3, "reason": "why"}],
		"targets": [], "skipped": [], "vendored": [], "switches": [], "notes": []}`, string(text))

	read, err := Read(path)
	require.NoError(t, err)
	assert.Equal(t, r.SetAside, read.SetAside)
}

func TestManyTargetsWithOneCauseMakeOneLine(t *testing.T) {
	many := slices.Repeat([]SetAside{{Target: "//:a", File: "a.h", Line: 1, Reason: "why"}}, shownPerCause+1)
	r := Report{SetAside: append(many, SetAside{Target: "//:b", File: "b.h", Line: 2, Reason: "why"})}
	assert.Equal(t, []string{"a.h:1: set aside //:a and 10 more: why", "b.h:2: set aside //:b: why"}, r.Lines())
}

func TestManySwitchesMakeOneShortLine(t *testing.T) {
	assert.Empty(t, Report{}.Lines())
	lines := Report{Switches: slices.Repeat([]Switch{{"A", "a.h", 1}}, shownSwitches+5)}.Lines()
	require.Len(t, lines, 1)
	assert.Contains(t, lines[0], "A (a.h:1), and 5 more")
}

func TestManySkippedFilesWithOneCauseAreCut(t *testing.T) {
	lines := Report{Skipped: slices.Repeat([]Skipped{{Path: "a\nb.cu", Reason: "why"}}, 100)}.Lines()
	require.Len(t, lines, shownPerCause+1)
	assert.Equal(t, `"a\nb.cu": warning: why`, lines[0])
}

func TestGlobMatchesJustItsPaths(t *testing.T) {
	paths := []string{"a/b.cu", "odd [1], {2}*.cu", "données/\"q\".cu"}
	for _, chosen := range [][]string{paths[:1], paths[1:2], paths} {
		glob := Glob(chosen...)
		assert.NotRegexp(t, `[ "]`, glob)
		for _, name := range append(paths, "odd 1, 2.cu") {
			assert.Equal(t, slices.Contains(chosen, name), doublestar.MatchUnvalidated(glob, name), "%s against %s", name, glob)
		}
	}
}
