package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMetadata(t *testing.T) {
	const filled = `{"homepage": "https://example.org", "maintainers": [{"name": "First"}], "repository": ["https://example.org/files"]}`
	second := []maintainer{{GitHub: "second", GitHubUserID: 2}}
	for name, c := range map[string]struct {
		template  string
		publisher publisher
		want      metadata
		lacks     []string
	}{
		"nothing is made up": {
			template:  "{}",
			publisher: publisher{url: "file:///dist/a.tar.gz"},
			lacks:     []string{"-url", "-homepage", "-maintainer"},
		},
		"a release on GitHub": {
			template:  "{}",
			publisher: publisher{"https://github.com/owner/name/releases/download/v1/a.tar.gz", "https://example.com", second},
			want:      metadata{Homepage: "https://example.com", Maintainers: second, Repository: []string{"github:owner/name"}},
		},
		"another host": {
			template:  "{}",
			publisher: publisher{url: "https://example.com/files/a.tar.gz?v=1"},
			want:      metadata{Repository: []string{"https://example.com/files"}},
			lacks:     []string{"-homepage", "-maintainer"},
		},
		"flags replace only their part of the template": {
			template:  filled,
			publisher: publisher{url: "https://example.org/files/1/a.tar.gz", maintainers: second},
			want:      metadata{Homepage: "https://example.org", Maintainers: second, Repository: []string{"https://example.org/files"}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := c.publisher.metadata([]byte(c.template), "1.2.3")
			require.NoError(t, err)
			c.want.Versions = []string{"1.2.3"}
			assert.Equal(t, c.want, got)
			assert.Equal(t, c.lacks, got.lacks())
		})
	}
}

func TestBadInput(t *testing.T) {
	var p publisher
	for _, text := range []string{"", "name", "name:", "name:0", "a b:1", ":1", "name:1x"} {
		assert.ErrorContains(t, p.addMaintainer(text), "NAME:ID", text)
	}
	require.NoError(t, p.addMaintainer("a-b:12"))
	assert.Equal(t, []maintainer{{GitHub: "a-b", GitHubUserID: 12}}, p.maintainers)

	_, err := publisher{url: "dist/a.tar.gz"}.metadata([]byte("{}"), "1")
	assert.ErrorContains(t, err, "whole URL")
	_, err = publisher{url: "https://example.com/a.tar.gz"}.metadata([]byte("{"), "1")
	assert.ErrorContains(t, err, metadataTemplate)
}
