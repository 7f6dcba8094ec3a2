package settings

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func apply(t *testing.T, s *Settings, directives ...string) *Settings {
	t.Helper()
	for _, directive := range directives {
		key, value, _ := strings.Cut(directive, " ")
		var err error
		s, err = s.Apply("lib", key, value)
		require.NoError(t, err)
	}
	return s
}

func TestDefinesAccumulateAndLeaveTheParentAlone(t *testing.T) {
	parent := apply(t, Default(), `hip_defines A B=1 C="x y"`)
	assert.Equal(t, []string{`C="x y"`, "B=2"}, apply(t, parent, "hip_defines B=2 !A").Compile.Defines)
	assert.Empty(t, apply(t, parent, "hip_defines").Compile.Defines)
	assert.Equal(t, []string{"A", "B=1", `C="x y"`}, parent.Compile.Defines)
}

func TestNamesTest(t *testing.T) {
	custom := apply(t, Default(), "hip_test_patterns check_* qa/*.cu ./top.cu")
	for file, want := range map[string][2]bool{
		"lib/test_a.cu": {true, false}, "lib/a_test.cpp": {true, false}, "lib/tests/deep/a.cu": {true, false},
		"lib/latest.cu": {false, false}, "lib/fastest.cu": {false, false}, "lib/contest/a.cu": {false, false},
		"lib/TestAdd.cu": {true, false}, "lib/MulTest.cu": {true, false}, "lib/FFTTests.cu": {true, false}, "lib/TEST_ADD.cu": {true, false},
		"lib/testAdd.cu": {true, false}, "lib/add.test.cu": {true, false}, "lib/add_unittest2.cu": {true, false}, "lib/LATEST.cu": {false, false},
		"lib/Tests/a.cu": {true, false}, "lib/UnitTests/a.cu": {true, false}, "lib/testing/a.cu": {true, false}, "lib/gpu-tests/a.cu": {true, false},
		"lib/test_utils/a.cu": {false, false}, "lib/Latest/a.cu": {false, false},
		"lib/top.cu": {false, true}, "lib/x/top.cu": {false, false},
		"lib/x/check_a.cu": {false, true}, "lib/qa/a.cu": {false, true}, "lib/x/qa/a.cu": {false, false},
	} {
		assert.Equal(t, want, [2]bool{Default().NamesTest(file), custom.NamesTest(file)}, file)
	}
}

func TestMalformedDirectives(t *testing.T) {
	for directive, want := range map[string]string{
		"hip_vendored ../up":            "is not a folder below this one",
		"hip_compat warp64":             "want one of warp32, native, off",
		"hip_cuda_arch 80":              "want a number such as 800",
		"hip_cuda_version 12":           "want a number such as 12040",
		"hip_cuda_arch sm_80":           "want a number such as 800",
		"hip_defines -DA":               "with no -D",
		`hip_defines A="b`:              "never closed",
		"hip_define A":                  "there is no directive hip_define",
		"hip_include_roots ../../x":     "not a folder of the workspace",
		"hip_include_roots /usr":        "not a folder of the workspace",
		"hip_set_aside a.cu":            "and then the reason",
		"hip_test_patterns [":           "not a valid glob",
		"hip_third_party":               "want a pattern of headers",
		"hip_third_party zlib.h libz.a": "neither a label nor a flag",
	} {
		key, value, _ := strings.Cut(directive, " ")
		_, err := Default().Apply("lib", key, value)
		assert.ErrorContains(t, err, want, directive)
	}
}

func FuzzApply(f *testing.F) {
	for _, value := range []string{`A B=1 !A C="x y\""`, "./qa/*.cu it is [slow", "zlib.h -lz @z//:z :own", "800"} {
		f.Add(value)
	}
	f.Fuzz(func(t *testing.T, value string) {
		parent := Default()
		for _, name := range DirectiveNames() {
			if changed, err := parent.Apply("lib", name, value); err == nil {
				changed.NamesTest("lib/qa/a.cu")
			}
		}
		assert.Equal(t, Default(), parent)
	})
}
