package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/report"
	"github.com/rules-hip/rules_hip/tools/bazelcli"
	"github.com/rules-hip/rules_hip/tools/port/events"
)

// Bazel's exit codes after which the build events tell what happened.
const (
	buildFailed = 1
	testsFailed = 3
	noTests     = 4
)

type steps struct {
	bazel bazelcli.Bazel
	// flags are the user's, for Bazel.
	flags            []string
	gazelle, scratch string
}

func (s steps) run(result *outcome) (err error) {
	log.Print("running Gazelle")
	if result.gazelle, err = s.runGazelle(); err != nil {
		return err
	}
	defer func() {
		_, stopErr := s.bazel.Run("shutdown")
		err = errors.Join(err, stopErr)
	}()

	log.Print("building for the GPU, and testing there if this machine has one")
	// With no test, `bazel test` would end in an error.
	command := "build"
	if tests, err := s.query(`tests(//...) except attr(tags, "\bmanual\b", //...)`); err != nil || len(tests) > 0 {
		command = "test"
	}
	if result.gpu, err = s.build(command, "gpu", []string{"//..."}); err != nil {
		return err
	}
	if result.hostTests, err = s.query(`tests(//...) except attr(gpus, "[1-9]", //...)`); err != nil && result.ok() {
		return err
	}

	var waiting []string
	for _, target := range result.gpu {
		if target.Skipped && target.Kind == "hip_test" {
			waiting = append(waiting, target.Label)
		}
	}
	if len(waiting) > 0 {
		log.Printf("this machine has no GPU for %s, so the CPU device stands in", count(len(waiting), "test"))
		result.cpu, err = s.build("test", "cpu", waiting)
		return err
	}
	return nil
}

// query returns the labels that it could find, also with an error.
func (s steps) query(expression string) ([]string, error) {
	// A query takes none of a build's flags but those that say where modules come from.
	sources := slices.DeleteFunc(slices.Clone(s.flags), func(flag string) bool {
		return !strings.HasPrefix(flag, "--registry=") && !strings.HasPrefix(flag, "--override_")
	})
	labels, err := bazelcli.Bazel{Dir: s.bazel.Dir}.Run(append([]string{"query", "--keep_going", expression}, sources...)...)
	return strings.Fields(labels), err
}

// runGazelle runs port's own Gazelle, so the project's BUILD files need no gazelle target.
func (s steps) runGazelle() (report.Report, error) {
	path := filepath.Join(s.scratch, "gazelle.json")
	command := exec.Command(s.gazelle, "-repo_root="+s.bazel.Dir, "-hip_report="+path)
	command.Dir, command.Stdout, command.Stderr = s.bazel.Dir, os.Stderr, os.Stderr
	command.Env = append(os.Environ(), "BUILD_WORKSPACE_DIRECTORY="+s.bazel.Dir)
	if err := command.Run(); err != nil {
		return report.Report{}, fmt.Errorf("running Gazelle: %w. Its message is above", err)
	}
	return report.Read(path)
}

// build runs `bazel build` or `bazel test`.
func (s steps) build(command, device string, patterns []string) ([]events.Target, error) {
	patternFile, eventFile := filepath.Join(s.scratch, device+".txt"), filepath.Join(s.scratch, device+".json")
	if err := os.WriteFile(patternFile, []byte(strings.Join(patterns, "\n")), 0o666); err != nil {
		return nil, err
	}
	// Flags, not configs: the project may have a .bazelrc of its own.
	_, runErr := s.bazel.Run(slices.Concat([]string{command}, s.flags, []string{
		"--keep_going", "--skip_incompatible_explicit_targets", "--@rules_hip//rules:device=" + device,
		"--target_pattern_file=" + patternFile, "--build_event_json_file=" + eventFile,
	})...)
	var exit *exec.ExitError
	if runErr != nil && (!errors.As(runErr, &exit) || !slices.Contains([]int{buildFailed, testsFailed, noTests}, exit.ExitCode())) {
		return nil, runErr
	}

	stream, err := os.Open(eventFile)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	targets, err := events.Read(stream)
	if err == nil && runErr != nil && exit.ExitCode() == buildFailed && !slices.ContainsFunc(targets, failedToBuild) {
		// A BUILD file that does not load, for example, belongs to no target.
		return nil, errors.New("the build failed outside any target. Bazel's message is above")
	}
	return targets, err
}
