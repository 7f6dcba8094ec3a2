package main

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"unsafe"
)

// The console sends an interrupt to the program too. Catching it lets the runner outlast the program.
var forwardedSignals = []os.Signal{os.Interrupt}

// jobLimits is JOBOBJECT_EXTENDED_LIMIT_INFORMATION.
type jobLimits struct {
	_     [2]int64
	flags uint32
	_     [124]byte
}

// start ties the program to the runner: Windows ends a job's processes when the last handle to the job
// closes, which is also when the runner's locks come free.
func start(command *exec.Cmd) error {
	const extendedLimitInformation, killOnJobClose = 9, 0x2000
	kernel := syscall.NewLazyDLL("kernel32.dll")
	job, _, err := kernel.NewProc("CreateJobObjectW").Call(0, 0)
	if job == 0 {
		return fmt.Errorf("CreateJobObject: %w", err)
	}
	limits := jobLimits{flags: killOnJobClose}
	if ok, _, err := kernel.NewProc("SetInformationJobObject").Call(job, extendedLimitInformation, uintptr(unsafe.Pointer(&limits)), unsafe.Sizeof(limits)); ok == 0 {
		return fmt.Errorf("SetInformationJobObject: %w", err)
	}
	// The runner joins the job itself, so that the program is in it from its first instruction.
	self, _ := syscall.GetCurrentProcess()
	if ok, _, err := kernel.NewProc("AssignProcessToJobObject").Call(job, uintptr(self)); ok == 0 {
		return fmt.Errorf("AssignProcessToJobObject: %w", err)
	}
	return command.Start()
}

// exitStatus names the codes with which Windows itself ends a program, since it prints nothing.
func exitStatus(state *os.ProcessState) (_ int, crashed bool) {
	// A program's own exit(-1) starts with 0xF.
	const systemError = 0xC
	code := uint32(state.ExitCode())
	if code>>28 != systemError {
		return state.ExitCode(), false
	}
	causes := map[uint32]string{
		0xC0000005: ": an access violation",
		0xC00000FD: ": a stack overflow",
		0xC0000135: ": a DLL that it needs was not found",
		0xC0000139: ": a DLL lacks a function that it needs",
	}
	say("the program was ended with status 0x%X%s", code, causes[code])
	return 1, true
}
