package main

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

var forwardedSignals = []os.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGUSR1, syscall.SIGUSR2}

// start ties the program to the runner. If the runner is killed, which frees its locks, so is the program.
func start(command *exec.Cmd) error {
	// The signal is sent when the starting thread ends, so that thread must last.
	runtime.LockOSThread()
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return command.Start()
}

// exitStatus reports death by a signal as a shell does.
func exitStatus(state *os.ProcessState) (_ int, crashed bool) {
	if status := state.Sys().(syscall.WaitStatus); status.Signaled() {
		say("the program was ended by signal %d (%v)", status.Signal(), status.Signal())
		return 128 + int(status.Signal()), true
	}
	return state.ExitCode(), false
}
