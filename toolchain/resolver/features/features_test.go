package features

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/compat"
)

func TestHeader(t *testing.T) {
	include := fstest.MapFS{
		"hip/a.h":        {Data: []byte("int other();")},
		"hip/b.h":        {Data: []byte("T reduce(T value);")},
		"hip/detail/c.h": {Data: []byte("T scan(T value);")},
	}
	header, err := Header(include, []compat.Probe{
		{Name: "REDUCE", Headers: []string{"absent/*.h", "hip/*"}, Pattern: `\breduce\(`},
		{Name: "SCAN", Headers: []string{"hip/*"}, Pattern: `\bscan\(`},
	})
	require.NoError(t, err)
	assert.Contains(t, header, "#define RULES_HIP_SDK_HAS_REDUCE 1\n#define RULES_HIP_SDK_HAS_SCAN 0\n")

	_, err = Header(include, []compat.Probe{{Name: "BAD", Pattern: "("}})
	assert.ErrorContains(t, err, "probe BAD")
}

func TestOurProbesAreWellFormed(t *testing.T) {
	seen := map[string]bool{}
	for _, probe := range compat.Probes() {
		assert.Regexp(t, `^[A-Z0-9_]+$`, probe.Name)
		assert.NotEmpty(t, probe.Headers, probe.Name)
		assert.False(t, seen[probe.Name], "%s is there twice", probe.Name)
		seen[probe.Name] = true
	}
	_, err := Header(fstest.MapFS{}, compat.Probes())
	assert.NoError(t, err)
}

func TestIdentifiers(t *testing.T) {
	tests := map[string]struct {
		text string
		want []string
	}{
		"directives":               {"#if defined(NDEBUG) && _X1", []string{"NDEBUG", "_X1", "defined", "if"}},
		"comments":                 {"a // b\nc /* d\ne */ f /* g", []string{"a", "c", "f"}},
		"numbers":                  {"0x1F + 1e5f + n", []string{"n"}},
		"no comment in a string":   {`"/*" a "\"//" b '"' // c`, []string{"a", "b"}},
		"a lone apostrophe":        {"#error can't\n/* a */ b", []string{"b", "can", "error"}},
		"a name across two lines":  {"ND\\\nEBUG", []string{"NDEBUG"}},
		"a comment on a next line": {"// a \\\r\nb\nc", []string{"c"}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			identifiers := Identifiers{}
			require.NoError(t, identifiers.AddFiles(fstest.MapFS{"hip/detail/a.h": {Data: []byte(test.text)}, "other.h": {Data: []byte("z")}}, "hip"))
			assert.Equal(t, test.want, identifiers.Sorted())
		})
	}
}
