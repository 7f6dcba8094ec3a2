package record

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const head = `{"format": 1, "builds": [{"dir": ".", "system": "make"}], `

func TestParse(t *testing.T) {
	target := func(more string) string {
		return head + `"targets": [{"dir": ".", "name": "a", "kind": "static"` + more + `}]}`
	}
	for text, want := range map[string]string{
		target(""):                         "",
		"\ufeff" + target("") + "\r\n":     "",
		`{"format": 2, "targets": {}}`:     "format 2, and this release of rules_hip reads up to 1",
		"":                                 "broken",
		"{}":                               "lacks a format",
		"{\n<<<<<<< HEAD":                  "line 2",
		target("") + "{}":                  "text follows",
		target(`, "colour": "red"`):        `unknown field "colour"`,
		target(`, "links": [".:b"]`):       `".:b" is linked`,
		target(`, "links": [".:a"]`):       "links itself",
		target(`, "prebuilt": ["/lib/x"]`): "not a plain relative path",
		head + `"tests": [{"dir": ".", "name": "t", "working_dir": ".", "program": ".:x"}]}`: "is no target",
	} {
		if _, err := Parse([]byte(text)); want == "" {
			assert.NoError(t, err)
		} else {
			assert.ErrorContains(t, err, want)
			assert.ErrorContains(t, err, Again)
		}
	}
}

func TestStale(t *testing.T) {
	for want, change := range map[string]func(fstest.MapFS){
		"":                                       func(files fstest.MapFS) { files["p/Makefile"].Data = []byte("\ufeffall:\r\n") },
		"the project's build files have changed": func(files fstest.MapFS) { files["p/Makefile"].Data = []byte("other:\n") },
		"a.cu is gone":                           func(files fstest.MapFS) { delete(files, "p/a.cu") },
		"b.cu is new":                            func(files fstest.MapFS) { files["p/b.cu"] = &fstest.MapFile{} },
	} {
		files := fstest.MapFS{"p/Makefile": {Data: []byte("all:\n")}, "p/a.cu": {}, "p/old.cu": {}}
		r := Record{BuildFiles: []string{"Makefile"}, Targets: []Target{{Compiles: []Compile{{Sources: []string{"a.cu"}}}}}}
		r.Seal(files, "p")
		require.Equal(t, []string{"old.cu"}, r.Unbuilt)
		change(files)
		assert.Equal(t, want, r.Stale(files, "p"))
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(head + `"targets": [{"dir": ".", "name": "a", "kind": "program", "links": [".:a"]}]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		if r, err := Parse(text); err == nil {
			again, err := r.Marshal()
			require.NoError(t, err)
			_, err = Parse(again)
			assert.NoError(t, err)
		}
	})
}
