package main

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// metadata is a module's metadata.json, as the Bazel Central Registry defines it.
type metadata struct {
	Homepage       string            `json:"homepage"`
	Maintainers    []maintainer      `json:"maintainers"`
	Repository     []string          `json:"repository"`
	Versions       []string          `json:"versions"`
	YankedVersions map[string]string `json:"yanked_versions"`
}

type maintainer struct {
	Name         string `json:"name,omitempty"`
	Email        string `json:"email,omitempty"`
	GitHub       string `json:"github,omitempty"`
	GitHubUserID int64  `json:"github_user_id,omitempty"`
	DoNotNotify  bool   `json:"do_not_notify,omitempty"`
}

// publisher is what only those who publish a release know. Each field that is set replaces the template's.
type publisher struct {
	url, homepage string
	maintainers   []maintainer
}

var githubAccount = regexp.MustCompile(`^([-a-zA-Z0-9]+):([1-9][0-9]{0,17})$`)

func (p *publisher) addMaintainer(text string) error {
	match := githubAccount.FindStringSubmatch(text)
	if match == nil {
		return errors.New("give a GitHub user's name and numeric ID, as NAME:ID")
	}
	id, err := strconv.ParseInt(match[2], 10, 64)
	p.maintainers = append(p.maintainers, maintainer{GitHub: match[1], GitHubUserID: id})
	return err
}

func (p publisher) metadata(template []byte, version string) (metadata, error) {
	var m metadata
	if err := json.Unmarshal(template, &m); err != nil {
		return m, fmt.Errorf("%s: %w", metadataTemplate, err)
	}
	m.Homepage, m.Versions = cmp.Or(p.homepage, m.Homepage), []string{version}
	if p.maintainers != nil {
		m.Maintainers = p.maintainers
	}
	address, err := url.Parse(p.url)
	if err != nil || !address.IsAbs() {
		return m, fmt.Errorf("-url is %q. Give the whole URL of the archive", p.url)
	}
	if len(m.Repository) == 0 && address.Scheme == "https" {
		m.Repository = []string{repositoryOf(address)}
	}
	return m, nil
}

// repositoryOf returns the place from which the registry will accept this and later archives.
func repositoryOf(archive *url.URL) string {
	if parts := strings.Split(archive.Path, "/"); archive.Host == "github.com" && len(parts) > 3 {
		return "github:" + parts[1] + "/" + parts[2]
	}
	return (&url.URL{Scheme: archive.Scheme, Host: archive.Host, Path: path.Dir(archive.Path)}).String()
}

// lacks returns the flags that the Bazel Central Registry would still need.
func (m metadata) lacks() (flags []string) {
	if len(m.Repository) == 0 {
		flags = append(flags, "-url")
	}
	if m.Homepage == "" {
		flags = append(flags, "-homepage")
	}
	if len(m.Maintainers) == 0 {
		flags = append(flags, "-maintainer")
	}
	return flags
}

// registryFiles returns the files of a registry with one entry, by their paths in it.
func registryFiles(s source, address string, m metadata) map[string][]byte {
	digest := sha256.Sum256(s.archive)
	module := path.Join("modules", s.name)
	return map[string][]byte{
		"bazel_registry.json":                         toJSON(map[string]any{"mirrors": []string{}}),
		path.Join(module, "metadata.json"):            toJSON(m),
		path.Join(module, s.version, "MODULE.bazel"):  s.module,
		path.Join(module, s.version, "presubmit.yml"): s.presubmit,
		path.Join(module, s.version, "source.json"): toJSON(map[string]any{
			"integrity":    "sha256-" + base64.StdEncoding.EncodeToString(digest[:]),
			"strip_prefix": s.prefix(),
			"url":          address,
		}),
	}
}

// toJSON takes only values that can be encoded.
func toJSON(value any) []byte {
	text, _ := json.MarshalIndent(value, "", "    ")
	return append(text, '\n')
}
