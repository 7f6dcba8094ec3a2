package main

import (
	"encoding/json"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/clang"
	"github.com/rules-hip/rules_hip/toolchain/driver/opening"
)

// disk reads paths as clang does, where os.DirFS would refuse those that are absolute or lead upward.
type disk struct{}

func (disk) Open(name string) (fs.File, error)    { return os.Open(name) }
func (disk) ReadFile(name string) ([]byte, error) { return os.ReadFile(name) }

func searchPath(command clang.Command) (folders []opening.Folder) {
	quoted, plain, system := command.SearchPath()
	for _, path := range quoted {
		folders = append(folders, opening.Folder{Path: path, OnlyQuoted: true})
	}
	for _, path := range append(plain, system...) {
		folders = append(folders, opening.Folder{Path: path, OfToolchain: clang.IsToolchainFolder(path)})
	}
	return folders
}

// openingsCommand lists the openings that a target's sources share. Few edits change that, so few precompile again.
func openingsCommand(flags *flag.FlagSet) func(*action) error {
	var sources []string
	flags.Func("source", "a `file` that the command is for (repeatable)", func(path string) error {
		sources = append(sources, path)
		return nil
	})
	return func(a *action) error {
		var all []opening.Opening
		folders := searchPath(a.arguments)
		for _, source := range sources {
			all = append(all, opening.Read(disk{}, folders, source))
		}
		list, err := json.Marshal(opening.Shared(all))
		if err != nil {
			return err
		}
		return os.WriteFile(a.output, list, 0o666)
	}
}

// precompileCommand fills a folder with N.hip and N.pch for each opening, under the flags of one pass.
func precompileCommand(flags *flag.FlagSet) func(*action) error {
	list := flags.String("openings", "", "the `file` that the command openings wrote")
	return func(a *action) error {
		text, err := os.ReadFile(*list)
		if err != nil {
			return err
		}
		var all []opening.Opening
		if err := json.Unmarshal(text, &all); err != nil {
			return err
		}
		for i, each := range all {
			if err := a.precompile(each, filepath.Join(a.output, strconv.Itoa(i))); err != nil {
				return err
			}
		}
		return nil
	}
}

func (a *action) precompile(headers opening.Opening, stem string) error {
	if err := os.WriteFile(stem+".hip", []byte(headers.Source()), 0o666); err != nil {
		return err
	}
	command := clang.Command(a.arguments).With("-x", "hip", stem+".hip", "-o"+stem+".pch", "-S", "-Qunused-arguments", "-fpch-instantiate-templates")
	result, err := command.WithInternal("-emit-pch", "-fno-pch-timestamp").Run(a.scratch)
	if err == nil && (result.Failed || result.Messages != "") {
		// The passes will then say it, each with the place in its own source.
		return os.RemoveAll(stem + ".pch")
	}
	return err
}

// usePrecompiled has the action's command start from the headers in a folder that its source opens with, if any.
func (a *action) usePrecompiled(folder string) {
	entries, _ := os.ReadDir(folder) // A sandbox leaves out a folder that is empty.
	for _, entry := range entries {
		stem, isHeader := strings.CutSuffix(filepath.Join(folder, entry.Name()), ".pch")
		if !isHeader {
			continue
		}
		own, theirs := opening.Read(disk{}, searchPath(a.arguments), a.source()), opening.Read(disk{}, nil, stem+".hip")
		if own.StartsWith(theirs) {
			// Of two such flags the last counts, and the command has to end in `-x hip SOURCE`.
			a.arguments = slices.Insert(a.arguments, len(a.arguments)-3, "-Xclang", "-include-pch", "-Xclang", stem+".pch")
		}
	}
}
