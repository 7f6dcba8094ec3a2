// Command generate writes the compat headers' name tables and docs/cuda-support.md. Run it in the
// repository's root after changing a header in a rules_hip/api folder, or to take in a new ROCm release:
//
//	go run ./toolchain/compat/generate \
//	    -sdk "$(tools/provision/provide rocm)/usr" -oldest "$(tools/provision/provide rocm6)/usr"
//
// It works in two steps. resolve decides each name's fate from hipify-perl's mapping, the headers of both
// SDKs and our hand-written headers; the outcome is toolchain/catalog/names/names.tsv. render makes every
// other file from that list alone, so a test can check them exactly whatever SDK is at hand.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
)

const (
	includeDir = "toolchain/compat/include"
	listPath   = "toolchain/catalog/names/names.tsv"
)

func main() {
	sdk := flag.String("sdk", "", "root of the newest ROCm SDK, with bin/hipify-perl")
	oldest := flag.String("oldest", "", "root of a ROCm 6 SDK")
	flag.Parse()
	if err := run(*sdk, *oldest); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

func run(sdk, oldest string) error {
	if sdk == "" || oldest == "" {
		return errors.New("give both -sdk and -oldest")
	}
	if _, err := os.Stat(includeDir); err != nil {
		return fmt.Errorf("run this in the repository's root: %w", err)
	}
	rocm, err := readSDKs(os.DirFS(sdk), os.DirFS(oldest))
	if err != nil {
		return err
	}
	wrapped, err := wrappedNames(os.DirFS(includeDir))
	if err != nil {
		return err
	}
	for path, text := range render(resolve(rocm, wrapped), rocm.digest()) {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}
