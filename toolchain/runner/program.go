package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"time"
)

// strayOutputDelay bounds the wait for processes that the program leaves behind with its output open.
const strayOutputDelay = 2 * time.Second

// program is the test itself. Bazel's own variables, such as those for sharding, reach it in env.
type program struct {
	path, dir           string
	args, env           []string
	expected, forbidden *expectation
	expectedExit        string
	mayPrintFailure     bool
}

// run returns the status for the runner to exit with: the program's, if that failed.
func (p program) run() (int, error) {
	command := exec.Command(p.path, p.args...)
	command.Dir, command.Env = p.dir, p.env
	matcher, matched := watch(func(output io.Reader) bool { return p.expected == nil || p.expected.matches(output) })
	scanner, failure := watch(func(output io.Reader) string { return firstFailure(output, p.expected) })
	guard, matchedForbidden := watch(func(output io.Reader) bool { return p.forbidden != nil && p.forbidden.matches(output) })
	device, faulted := watch(func(output io.Reader) bool { return p.mayFail() && deviceFault.MatchReader(bufio.NewReader(output)) })
	// One writer for both keeps their lines in order.
	command.Stdin, command.Stdout = os.Stdin, io.MultiWriter(os.Stdout, matcher, scanner, guard, device)
	command.Stderr, command.WaitDelay = command.Stdout, strayOutputDelay

	signals := make(chan os.Signal, len(forwardedSignals))
	signal.Notify(signals, forwardedSignals...)
	if err := start(command); err != nil {
		return 0, fmt.Errorf("cannot start the test's program: %w", err)
	}
	go func() {
		for received := range signals {
			// The program may have just ended.
			_ = command.Process.Signal(received)
		}
	}()
	err := command.Wait()
	status, crashed := 0, false
	if exit := new(exec.ExitError); errors.As(err, &exit) {
		status, crashed = exitStatus(exit.ProcessState)
	} else if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return 0, err
	}
	switch {
	case status != 0 && (!p.mayFail() || crashed || isScriptsCrash(status) || faulted()):
		return status, nil
	case status == 0 && p.expectedExit == "nonzero":
		return 0, errors.New("the program succeeded, but expected_exit says that it must fail")
	case !matched():
		return 0, fmt.Errorf("the program exited with %d, but nothing in its output matches expected_output: %s", status, p.expected.text)
	case matchedForbidden():
		return 0, fmt.Errorf("the program exited with %d, but its output matches forbidden_output: %s", status, p.forbidden.text)
	}
	if line := failure(); line != "" && !p.mayPrintFailure && p.expectedExit != "nonzero" {
		return 0, fmt.Errorf("the program exited with %d, but it printed %q. If that is no verdict, give the test expected_faults = [%q]", status, line, printedFailure)
	}
	return 0, nil
}

// mayFail tells whether a status other than 0 can pass. That of a crash, or of a fault on the CPU device, never does.
func (p program) mayFail() bool { return p.expectedExit == "nonzero" || p.expectedExit == "any" }

var deviceFault = regexp.MustCompile(`rules_hip CPU device: error`)

// isScriptsCrash tells whether a status is a shell's for a command that it could not run, or that a signal ended.
func isScriptsCrash(status int) bool { return 126 <= status && status < 160 }
