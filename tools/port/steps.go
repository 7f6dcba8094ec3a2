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
	flags []string
	// options are the project's own, for its build.
	options []string
	// importer is empty if the build is not to be asked.
	importer, gazelle, scratch string
}

// run takes the steps in order. Each adds to the outcome.
func (s steps) run(result *outcome) error {
	all := []struct {
		title string
		run   func(*outcome) error
	}{
		{"asking the project's own build", s.runImport},
		{"writing the BUILD files", s.runGazelle},
		{"building and testing", s.runBazel},
	}
	for i, step := range all {
		log.Printf("step %d of %d: %s", i+1, len(all), step.title)
		if err := step.run(result); err != nil {
			return err
		}
	}
	return nil
}

func (s steps) runBazel(result *outcome) (err error) {
	defer func() {
		_, stopErr := s.bazel.Run("shutdown")
		err = errors.Join(err, stopErr)
	}()
	log.Printf("the project has %s to compile for the GPU; Bazel's progress follows", count(len(sourcesOf(result.gazelle.Targets)), "source file"))

	// With no test, `bazel test` would end in an error.
	command, patterns := "build", []string{"//..."}
	tests, err := s.query(`tests(//...) except attr(tags, "\bmanual\b", //...)`)
	for _, test := range tests {
		if result.isVendored(test) {
			patterns = append(patterns, "-"+test)
		}
	}
	if err != nil || len(tests) >= len(patterns) {
		command = "test"
	}
	if result.gpu, err = s.build(command, "gpu", patterns); err != nil {
		return err
	}
	var hostErr, manualErr error
	result.hostTests, hostErr = s.query(`tests(//...) except attr(gpus, "[1-9]", //...)`)
	result.manual, manualErr = s.query(`attr(tags, "\bmanual\b", //...)`)
	if err := errors.Join(hostErr, manualErr); err != nil && !slices.ContainsFunc(result.gpu, failed) {
		return err
	}

	var waiting []string
	for _, target := range result.gpu {
		if target.Skipped && target.Kind == "hip_test" {
			waiting = append(waiting, target.Label)
		}
	}
	if len(waiting) == 0 {
		return nil
	}
	log.Printf("this machine has no GPU for %s, so the CPU device stands in", count(len(waiting), "test"))
	result.cpu, err = s.build("test", "cpu", waiting)
	return err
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
// What it has to say is in the closing report.
func (s steps) runGazelle(result *outcome) error {
	path := filepath.Join(s.scratch, "gazelle.json")
	command := exec.Command(s.gazelle, "-repo_root="+s.bazel.Dir, "-hip_report="+path)
	command.Dir = s.bazel.Dir
	command.Env = append(os.Environ(), "BUILD_WORKSPACE_DIRECTORY="+s.bazel.Dir)
	output, err := command.CombinedOutput()
	if err != nil {
		return fmt.Errorf("running Gazelle: %w\n%s", err, output)
	}
	result.gazelle, err = report.Read(path)
	return err
}

// build runs `bazel build` or `bazel test`.
func (s steps) build(command, device string, patterns []string) ([]events.Target, error) {
	patternFile, eventFile := filepath.Join(s.scratch, device+".txt"), filepath.Join(s.scratch, device+".json")
	if err := os.WriteFile(patternFile, []byte(strings.Join(patterns, "\n")), 0o666); err != nil {
		return nil, err
	}
	flags := s.flags
	if device == "cpu" {
		// Its reports take their lines from debug information.
		flags = append([]string{"--strip=never"}, flags...)
	}
	// Flags, not configs: the project may have a .bazelrc of its own.
	_, runErr := s.bazel.Run(slices.Concat([]string{command}, flags, []string{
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
