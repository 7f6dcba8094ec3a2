package clex

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each token is its kind's initial and its bytes in the file.
var texts = map[string]string{
	"k<<<g,b>>>(a->b);":            "I:k P:<<< I:g P:, I:b P:>>> P:( I:a P:-> I:b P:) P:;",
	"1'000 1e+5f .5 0x1p-2+x":      "N:1'000 N:1e+5f N:.5 N:0x1p-2 P:+ I:x",
	`L"a\"" u8'b' R"x()")x" R"a"`:  `S:L"a\"" C:u8'b' S:R"x()")x" I:R S:"a"`,
	"it's\nx":                      "I:it U:'s L:\n I:x",
	"a // b \\\r\n c\r\nd /*\n*/e": "I:a L:\n I:d I:e",
	"na\\\nme \\ \n+":              "I:na\\\nme P:+",
	"R\"(a)\\\n\")\" b":            "S:R\"(a)\\\n\")\" I:b",
	"größe\x1a /* open":            "I:größe",
}

func TestTokens(t *testing.T) {
	for file, want := range texts {
		source := New([]byte(file))
		var got []string
		for token := range source.Tokens() {
			start, end := source.FileSpan(token)
			got = append(got, string("PINCSUL"[token.Kind])+":"+file[start:end])
		}
		assert.Equal(t, want, strings.Join(got, " "))
	}
}

func TestWithoutComments(t *testing.T) {
	assert.Equal(t, "  a \"/*\" \n\tb", string(New([]byte("  a/* x\n*/\"/*\" // y\n\tb")).WithoutComments()))
}

func FuzzTokens(f *testing.F) {
	for file := range texts {
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		source := New(file)
		end := 0
		for token := range source.Tokens() {
			require.Equal(t, token.Start, SkipBlanks(source.Text, end))
			require.Greater(t, token.End, token.Start)
			require.Equal(t, source.Text[token.Start], file[source.FileOffset(token.Start)])
			end = token.End
		}
		require.Len(t, source.Text, SkipBlanks(source.Text, end))
	})
}
