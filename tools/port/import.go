package main

import (
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/tools/import/record"
)

// noImport is the flag that keeps port from asking the project's build.
const noImport = "--no-import"

// noBuild is the exit status with which tools/import says that there is nothing to ask.
const noBuild = 3

// splitOptions parts the project's own options, such as -DUSE_FOO=ON and PRECISION=64, from port's and Bazel's arguments.
func splitOptions(args []string) (options, others []string) {
	for i, arg := range args {
		isVariable := !strings.HasPrefix(arg, "-") && strings.Contains(arg, "=") && (i > 0 || !strings.Contains(arg, "/"))
		if isVariable || strings.HasPrefix(arg, "-D") || filepath.Base(arg) == "compile_commands.json" {
			options = append(options, arg)
		} else {
			others = append(others, arg)
		}
	}
	return options, slices.DeleteFunc(others, func(arg string) bool { return arg == noImport })
}

// runImport asks the project's build, unless its record is up to date. If it cannot be asked, Gazelle infers.
func (s steps) runImport(result *outcome) error {
	text, readErr := os.ReadFile(filepath.Join(s.bazel.Dir, record.Name))
	result.source = "as the project's own build describes them, in " + record.Name
	if readErr != nil {
		result.source = "inferred from the sources"
	}
	// A record that does not parse may be a newer release's, so it is left for Gazelle to refuse.
	r, err := record.Parse(text)
	if s.importer == "" || readErr == nil && s.options == nil && (err != nil || r.Stale(os.DirFS(s.bazel.Dir), ".") == "") {
		return nil
	}
	command := exec.Command(s.importer, append([]string{s.bazel.Dir}, s.options...)...)
	command.Stdout, command.Stderr = os.Stderr, os.Stderr
	var exit *exec.ExitError
	switch err := command.Run(); {
	case err == nil:
		result.source = "as the project's own build describes them, in " + record.Name
	case !errors.As(err, &exit):
		return err
	case s.options != nil:
		return errors.New("the project's build could not be asked, so its options would have no effect. The cause is above")
	case readErr == nil:
		result.source = "from a STALE " + record.Name + ", since the project's build could not be asked again; the cause is above"
	case exit.ExitCode() != noBuild:
		log.Print("going on without the project's build")
		result.source += ", since the project's own build could NOT be asked; the cause is above, and `" + record.Again + "` shows it again"
	}
	return nil
}
