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
	path, dir string
	args, env []string
	expected  *expectation
	// locks are the held locks of its devices.
	locks []*os.File
}

// run returns the status for the runner to exit with: the program's, if that failed.
func (p program) run() (int, error) {
	command := exec.Command(p.path, p.args...)
	command.Dir, command.Env = p.dir, p.env
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	matched := func() bool { return true }
	if p.expected != nil {
		var matcher io.Writer
		matcher, matched = p.expected.watch()
		// One writer for both keeps their lines in order.
		command.Stdout = io.MultiWriter(os.Stdout, matcher)
		command.Stderr, command.WaitDelay = command.Stdout, strayOutputDelay
	}

	signals := make(chan os.Signal, len(forwardedSignals))
	signal.Notify(signals, forwardedSignals...)
	if err := start(command, p.locks); err != nil {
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
	return 0, nil
}
