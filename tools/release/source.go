package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"os/exec"

	"github.com/bazelbuild/buildtools/build"
)

const metadataTemplate = ".bcr/metadata.template.json"

// source is what a release takes from the commit HEAD.
type source struct {
	name, version                        string
	archive, module, presubmit, template []byte
}

// prefix is the archive's name, and the one folder in it.
func (s source) prefix() string { return s.name + "-" + s.version }

func readSource(checkout string) (s source, err error) {
	for path, content := range map[string]*[]byte{"MODULE.bazel": &s.module, ".bcr/presubmit.yml": &s.presubmit, metadataTemplate: &s.template} {
		if *content, err = git(checkout, "show", "HEAD:"+path); err != nil {
			return s, err
		}
	}
	if s.name, s.version, err = identify(s.module); err != nil {
		return s, err
	}
	s.archive, err = makeArchive(checkout, s.prefix())
	return s, err
}

func identify(module []byte) (name, version string, err error) {
	file, err := build.ParseModule("MODULE.bazel", module)
	if err != nil {
		return "", "", err
	}
	for _, call := range file.Rules("module") {
		name, version = call.AttrString("name"), call.AttrString("version")
	}
	if name == "" || version == "" {
		return "", "", errors.New("MODULE.bazel gives no name and version. Add them to module() and commit")
	}
	return name, version, nil
}

// makeArchive compresses by itself, since git's gzip differs between releases.
func makeArchive(checkout, prefix string) ([]byte, error) {
	tar, err := git(checkout, "-c", "tar.umask=022", "-c", "core.autocrlf=false", "archive", "--format=tar", "--prefix="+prefix+"/", "HEAD")
	if err != nil {
		return nil, err
	}
	var archive bytes.Buffer
	writer := gzip.NewWriter(&archive)
	_, err = writer.Write(tar)
	err = errors.Join(err, writer.Close())
	return archive.Bytes(), err
}

func git(checkout string, args ...string) ([]byte, error) {
	command := exec.Command("git", args...)
	command.Dir, command.Stderr = checkout, os.Stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("git %v: %w. A release is made from a commit of a git checkout", args, err)
	}
	return output, nil
}
