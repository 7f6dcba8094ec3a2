// Command release makes the source archive of HEAD, and a Bazel registry that holds its entry.
//
//	./bazelw run //tools/release -- [-url URL] [-homepage URL] [-maintainer NAME:ID]... FOLDER
//
// The same commit gives the same bytes.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/rules-hip/rules_hip/tools/bazelcli"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("release: ")
	var p publisher
	flag.StringVar(&p.url, "url", "", "where the archive will be published; by default, where it is written")
	flag.StringVar(&p.homepage, "homepage", "", "the project's home page")
	flag.Func("maintainer", "a maintainer's GitHub account, as `NAME:ID`; give it once for each", p.addMaintainer)
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: release [-url URL] [-homepage URL] [-maintainer NAME:ID]... FOLDER")
	}
	checkout, checkoutErr := bazelcli.CallerWorkspace()
	folder, folderErr := bazelcli.CallerPath(flag.Arg(0))
	if err := errors.Join(checkoutErr, folderErr); err != nil {
		log.Fatal(err)
	}
	if err := release(checkout, folder, p); err != nil {
		log.Fatal(err)
	}
}

func release(checkout, folder string, p publisher) error {
	s, err := readSource(checkout)
	if err != nil {
		return err
	}
	if changes, _ := git(checkout, "status", "--porcelain"); len(changes) > 0 {
		log.Print("the checkout has changes that are not committed; they are left out")
	}
	archive := filepath.Join(folder, s.prefix()+".tar.gz")
	if p.url == "" {
		p.url = (&url.URL{Scheme: "file", Path: filepath.ToSlash(archive)}).String()
	}
	m, err := p.metadata(s.template, s.version)
	if err != nil {
		return err
	}
	if flags := m.lacks(); flags != nil {
		log.Printf("Bazel can use this entry, but the Bazel Central Registry needs %s too", strings.Join(flags, ", "))
	}

	err = write(archive, s.archive)
	for path, content := range registryFiles(s, p.url, m) {
		err = errors.Join(err, write(filepath.Join(folder, "registry", path), content))
	}
	if err == nil {
		fmt.Printf("%x  %s\n", sha256.Sum256(s.archive), archive)
	}
	return err
}

func write(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o666)
}
