package standin

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/tools/import/command"
	"github.com/rules-hip/rules_hip/tools/import/journal"
)

// trialFile matches the files on which CMake, Autoconf and Meson try a compiler out.
var trialFile = regexp.MustCompile(`/CMakeFiles/(CMakeScratch|CMakeTmp|[\d.]+[^/]*/CompilerId\w+|_\w+|Find\w+)/|/conftest[^/]*$|/meson-private/`)

func (t tool) compile() error {
	c, err := command.Parse(t.name, t.dir, t.args)
	if err != nil {
		return err
	}
	isTrial := os.Getenv(Probing) != "" || trialFile.MatchString(t.dir+"/") || c.Output == os.DevNull ||
		slices.ContainsFunc(c.Inputs, func(in command.Input) bool { return in.Path == "-" || strings.Contains(in.Path, "/conftest") })
	if isTrial || c.Stage == command.Preprocess || len(c.Inputs) == 0 && c.Output == "" {
		return t.probe(c)
	}
	var marks string
	link := journal.Link{Dir: t.dir, Output: cmp.Or(c.Output, filepath.Join(t.dir, "a.out")), NVCC: c.NVCC, Shared: c.Shared, Flags: c.Options.Flags}
	for _, in := range c.Inputs {
		if in.Path != "" {
			if _, err := os.Stat(in.Path); err != nil {
				return err
			}
		}
		if c.Stage == command.Assembly || c.Stage == command.Dependencies || in.Language == "" && c.Stage == command.Compile {
			continue
		}
		input, err := t.input(c, in)
		if err != nil {
			return err
		}
		link.Inputs = append(link.Inputs, input)
		// What a device link makes is linked beside its inputs, and Bazel does that itself.
		if c.Stage != command.Combine || !c.NVCC {
			marks += markAll(input.Marks)
		}
		if c.Output == "" && in.Language != "" && c.Stage != command.Link {
			err = os.WriteFile(t.defaultOutput(c, in), []byte(markAll(input.Marks)), 0o644)
		}
		if err != nil {
			return err
		}
	}
	if c.DependencyFile != "" {
		if err := os.WriteFile(c.DependencyFile, nil, 0o644); err != nil {
			return err
		}
	}
	switch c.Stage {
	case command.Link:
		return t.link(link, c.Run)
	case command.Archive:
		marks = journal.ArchiveMagic + marks
	}
	if c.Output == "" {
		return nil
	}
	return os.WriteFile(c.Output, []byte(marks), 0o644)
}

func markAll(ids []string) (marks string) {
	for _, id := range ids {
		marks += journal.Mark(id)
	}
	return marks
}

func (t tool) defaultOutput(c command.Command, source command.Input) string {
	extension := ".o"
	for _, kind := range []string{"ptx", "cubin", "fatbin"} {
		if slices.Contains(t.args, "-"+kind) || slices.Contains(t.args, "--"+kind) {
			extension = "." + kind
		}
	}
	if c.Stage == command.Combine {
		return filepath.Join(t.dir, "a_dlink.o")
	}
	return filepath.Join(t.dir, filetype.Stem(source.Path)+extension)
}

// input compiles a source, or says what a file or a library holds.
func (t tool) input(c command.Command, in command.Input) (journal.Input, error) {
	if in.Language != "" {
		object := journal.Object{
			Dir: t.dir, Source: in.Path, Output: cmp.Or(c.Output, t.defaultOutput(c, in)), Language: in.Language, NVCC: c.NVCC, Options: c.Options, DeviceCode: c.Stage == command.DeviceCode,
		}
		object.ID = journal.ID(object)
		return journal.Input{Marks: []string{object.ID}}, t.note(journal.Entry{Object: &object})
	}
	input := journal.Input{Path: in.Path, Library: in.Library, Whole: in.Whole}
	if in.Library != "" {
		input.Path = findLibrary(in.Library, c.LibraryDirs)
	}
	if input.Path != "" {
		input.Marks, input.Archive = journal.Marks(input.Path)
	}
	return input, nil
}

func findLibrary(name string, dirs []string) string {
	files := []string{"lib" + name + ".so", "lib" + name + ".a"}
	if file, exact := strings.CutPrefix(name, ":"); exact {
		files = []string{file}
	}
	for _, dir := range dirs {
		for _, file := range files {
			if _, err := os.Stat(filepath.Join(dir, file)); err == nil {
				return filepath.Join(dir, file)
			}
		}
	}
	return ""
}

func (t tool) link(link journal.Link, run bool) error {
	link.ID = journal.ID(link)
	script := fmt.Sprintf("#!/bin/sh\n%sexec %s %s \"$@\"\n", journal.Mark(link.ID), command.Quote(t.Bin(linked)), link.ID)
	// A program from an earlier build may be there, with another mode.
	_ = os.Remove(link.Output)
	if err := errors.Join(t.note(journal.Entry{Link: &link}), os.WriteFile(link.Output, []byte(script), 0o755)); err != nil || !run {
		return err
	}
	if os.Getenv(Testing) == "" {
		return nil
	}
	return t.runLinked(link.ID, nil)
}
