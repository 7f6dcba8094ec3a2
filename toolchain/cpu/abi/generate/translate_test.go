package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheGoSideIsCurrent(t *testing.T) {
	want, err := generate(os.DirFS(".."))
	require.NoError(t, err)
	got, err := os.ReadFile("../../compiler/abi/abi.go")
	require.NoError(t, err)
	assert.Equal(t, string(want), string(got), "run: go generate ./toolchain/cpu/abi/generate")
}

var translations = map[string]struct{ header, want, err string }{
	"an enumeration":    {header: "enum Word : uint32_t { kA, kB = 7, kWordCount };", want: "WordCount = 8"},
	"padding":           {header: "struct S {\n uint8_t a[3];\n void* b_c;  // Text.\n};", want: "SBC  = 8"},
	"a table":           {header: "struct S { const char* name; uint16_t size; };", want: "Name Address\n\tSize uint16"},
	"a service":         {header: "void* rules_hip_cpu_take(uint64_t size,\n  const S* s);", want: `{"ptr", "@rules_hip_cpu_take", "i64, ptr"}`},
	"an unknown type":   {header: "struct S { float x; };", err: `"float" is not`},
	"a computed number": {header: "inline constexpr uint32_t kA = 1 << 2;", err: "neither a plain number"},
}

func TestTranslate(t *testing.T) {
	for name, test := range translations {
		t.Run(name, func(t *testing.T) {
			source, err := translate(test.header)
			if test.err != "" {
				assert.ErrorContains(t, err, test.err)
				return
			}
			require.NoError(t, err)
			assert.Contains(t, string(source), test.want)
		})
	}
}

func FuzzTranslate(f *testing.F) {
	for _, test := range translations {
		f.Add(test.header)
	}
	f.Fuzz(func(t *testing.T, header string) {
		source, err := translate(header)
		assert.True(t, err != nil || len(source) > 0)
	})
}
