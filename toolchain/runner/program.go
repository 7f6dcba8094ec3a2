package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"time"
)

// strayOutputDelay bounds the wait for processes that the program leaves behind with its output open.
const strayOutputDelay = 2 * time.Second

// program is the test itself. Bazel's own variables, such as those for sharding, reach it in env.
type program struct {
	path, dir       string
	args, env       []string
	expected        *expectation
	mayPrintFailure bool
}

// run returns the status for the runner to exit with: the program's, if that failed.
func (p program) run() (int, error) {
	command := exec.Command(p.path, p.args...)
	command.Dir, command.Env = p.dir, p.env
	matcher, matched := watch(func(output io.Reader) bool { return p.expected == nil || p.expected.matches(output) })
	scanner, failure := watch(func(output io.Reader) string { return firstFailure(output, p.expected) })
	// One writer for both keeps their lines in order.
	command.Stdin, command.Stdout = os.Stdin, io.MultiWriter(os.Stdout, matcher, scanner)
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
	if exit := new(exec.ExitError); errors.As(err, &exit) {
		return exitStatus(exit.ProcessState), nil
	} else if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return 0, err
	}
	if !matched() {
		return 0, fmt.Errorf("the program succeeded, but nothing in its output matches expected_output: %s", p.expected.text)
	}
	if line := failure(); line != "" && !p.mayPrintFailure {
		return 0, fmt.Errorf("the program exited with 0, but it printed %q. If that is no verdict, give the test expected_faults = [%q]", line, printedFailure)
	}
	return 0, nil
}
