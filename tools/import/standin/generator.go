package standin

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/catalog/flags"
	"github.com/rules-hip/rules_hip/tools/import/journal"
	"github.com/rules-hip/rules_hip/tools/import/record"
)

// runGenerator builds a program for real and runs it, since the build wants what it writes. One with GPU code, and
// a test that is asked to list its cases, do nothing: what then goes missing fails the build by name.
func (t tool) runGenerator(id string, args []string) error {
	if slices.ContainsFunc(args, func(arg string) bool {
		return strings.HasPrefix(arg, "--gtest_list") || strings.HasPrefix(arg, "--list")
	}) {
		return nil
	}
	entries, _, err := t.Journal().Read(0)
	if err != nil {
		return err
	}
	objects, links := map[string]*journal.Object{}, map[string]*journal.Link{}
	for _, e := range entries {
		if e.Object != nil {
			objects[e.Object.ID] = e.Object
		} else if e.Link != nil {
			links[e.Link.ID] = e.Link
		}
	}
	var needed []*journal.Object
	var libraries []string
	for inputs := links[id].Inputs; len(inputs) > 0; inputs = inputs[1:] {
		in := inputs[0]
		if len(in.Marks) == 0 && in.Path != "" {
			libraries = append(libraries, in.Path)
		} else if len(in.Marks) == 0 {
			libraries = append(libraries, "-l"+in.Library)
		}
		for _, mark := range in.Marks {
			if link := links[mark]; link != nil {
				inputs = append(inputs, link.Inputs...)
			} else if objects[mark].Language == record.CUDA {
				return t.note(journal.Entry{Run: &journal.Run{Link: id, Dir: t.dir, Args: args}})
			} else if !slices.Contains(needed, objects[mark]) {
				needed = append(needed, objects[mark])
			}
		}
	}
	program := filepath.Join(string(t.Toolkit), "generator-"+id)
	if _, err := os.Stat(program); err != nil {
		if err := t.buildGenerator(program, needed, libraries); err != nil {
			return fmt.Errorf("building %s, which the build runs: %v", filepath.Base(links[id].Output), err) //nolint:errorlint // Not an exit status to pass on.
		}
	}
	return attached(program, args...).Run()
}

func (t tool) buildGenerator(program string, objects []*journal.Object, libraries []string) error {
	// Another recipe may be building it too.
	own := fmt.Sprint(program, "-", os.Getpid())
	compile := func(args ...string) error {
		c := attached(t.Bin("c++"), args...)
		c.Env, c.Stdin, c.Stdout = append(os.Environ(), Probing+"=1"), nil, os.Stderr
		return c.Run()
	}
	link := []string{"-o", own, "-pthread", "-fopenmp", "-L" + filepath.Join(string(t.Toolkit), "lib64")}
	for i, o := range objects {
		link = append(link, fmt.Sprint(own, "-", i, ".o"))
		args := slices.Concat(flags.Translate(o.Options.Flags, o.NVCC, false).Copts, optionArguments(o.Options))
		if err := compile(append(args, "-x", o.Language, "-c", o.Source, "-o", link[len(link)-1])...); err != nil {
			return err
		}
	}
	if err := compile(append(link, libraries...)...); err != nil {
		return err
	}
	return os.Rename(own, program)
}

// optionArguments returns the macros and the include path as the host compiler takes them.
func optionArguments(o record.Options) (args []string) {
	for i, values := range [][]string{o.Defines, o.QuoteIncludes, o.Includes, o.SystemIncludes, o.ForcedIncludes} {
		for _, value := range values {
			args = append(args, [...]string{"-D", "-iquote", "-I", "-isystem", "-include"}[i], value)
		}
	}
	return args
}
