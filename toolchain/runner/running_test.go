package main

import (
	"bufio"
	"io"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// running is a started test. Its program can wait for the end of its input.
type running struct {
	*exec.Cmd
	input  io.WriteCloser
	output *bufio.Scanner
}

func launch(t *testing.T, command *exec.Cmd) running {
	t.Helper()
	input, err := command.StdinPipe()
	require.NoError(t, err)
	output, err := command.StdoutPipe()
	require.NoError(t, err)
	command.Stderr = command.Stdout
	require.NoError(t, command.Start())
	return running{command, input, bufio.NewScanner(output)}
}

// await reads up to a line that holds text, and returns that line.
func (r running) await(t *testing.T, text string) string {
	t.Helper()
	var seen []string
	for r.output.Scan() {
		if seen = append(seen, r.output.Text()); strings.Contains(r.output.Text(), text) {
			return r.output.Text()
		}
	}
	require.Failf(t, "the output ended", "wanted %q, got %q", text, seen)
	return ""
}

func (r running) finish(t *testing.T) {
	t.Helper()
	require.NoError(t, r.input.Close())
	require.NoError(t, r.Wait())
}
