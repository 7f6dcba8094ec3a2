// Command release makes the source archive of HEAD, and a Bazel registry that holds its entry.
//
//	./bazelw run //tools/release -- [-url URL] FOLDER
//
// The same commit gives the same bytes.
package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/bazelbuild/buildtools/build"

	"github.com/rules-hip/rules_hip/tools/bazelcli"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("release: ")
	address := flag.String("url", "", "where the archive will be published; by default, where it is written")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: release [-url URL] FOLDER")
	}
	checkout, checkoutErr := bazelcli.CallerWorkspace()
	folder, folderErr := bazelcli.CallerPath(flag.Arg(0))
	if err := errors.Join(checkoutErr, folderErr); err != nil {
		log.Fatal(err)
	}
	if err := release(checkout, folder, *address); err != nil {
		log.Fatal(err)
	}
}

func release(checkout, folder, address string) error {
	module, err := git(checkout, "show", "HEAD:MODULE.bazel")
	if err != nil {
		return err
	}
	name, version, err := identify(module)
	if err != nil {
		return err
	}
	if changes, _ := git(checkout, "status", "--porcelain"); len(changes) > 0 {
		log.Print("the checkout has changes that are not committed; they are left out")
	}
	prefix := name + "-" + version
	archive, err := makeArchive(checkout, prefix)
	if err != nil {
		return err
	}
	if address == "" {
		address = (&url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(folder, prefix+".tar.gz"))}).String()
	}

	digest := sha256.Sum256(archive)
	entry := filepath.Join("registry", "modules", name)
	for path, content := range map[string][]byte{
		prefix + ".tar.gz":                            archive,
		"registry/bazel_registry.json":                toJSON(map[string]any{"mirrors": []string{}}),
		filepath.Join(entry, "metadata.json"):         toJSON(map[string]any{"versions": []string{version}, "yanked_versions": struct{}{}}),
		filepath.Join(entry, version, "MODULE.bazel"): module,
		filepath.Join(entry, version, "source.json"): toJSON(map[string]any{
			"integrity":    "sha256-" + base64.StdEncoding.EncodeToString(digest[:]),
			"strip_prefix": prefix,
			"url":          address,
		}),
	} {
		path = filepath.Join(folder, path)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, 0o666)); err != nil {
			return err
		}
	}
	fmt.Printf("%x  %s\n", digest, filepath.Join(folder, prefix+".tar.gz"))
	return nil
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

// toJSON takes only values that can be encoded.
func toJSON(value map[string]any) []byte {
	text, _ := json.MarshalIndent(value, "", "    ")
	return append(text, '\n')
}
