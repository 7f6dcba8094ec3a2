package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
)

// hold keeps its devices until its input ends.
const hold = `echo "holding $ROCR_VISIBLE_DEVICES"; read -r _ || true`

// occupy marks its devices with folders, which only one process at a time can make.
const occupy = `cd "$1" || exit
devices=$(echo "$ROCR_VISIBLE_DEVICES" | tr , ' ')
for device in $devices; do mkdir "$device" && echo "$device" >>used || exit; done
sleep 0.05
rmdir $devices`

func TestThirtyTwoTestsNeverShareOneOfFourDevices(t *testing.T) {
	machine := sdktest.Machine(sdktest.GFX90a, sdktest.GFX1100, sdktest.GFX1036, sdktest.GFX90a, sdktest.GFX1100).Write(t)
	marks := t.TempDir()

	// All 32 are waiting before any device is free.
	gate := onGPUs(machine, 4, hold).start(t)
	gate.await(t, "holding 0,1,3,4")
	var tests []running
	leases := 0
	for i := range 32 {
		h := onGPUs(machine, []int{1, 1, 2, 1, 3, 1, 2, 4}[i%8], occupy)
		if h.args = []string{marks}; h.GPUs <= 2 && i%3 == 0 {
			h.Archs = []string{"gfx1100"}
		}
		tests, leases = append(tests, h.start(t)), leases+h.GPUs
		tests[i].await(t, "waiting for")
	}
	gate.finish(t)
	for _, test := range tests {
		test.finish(t)
	}

	text, err := os.ReadFile(filepath.Join(marks, "used"))
	require.NoError(t, err)
	used := strings.Fields(string(text))
	assert.Len(t, used, leases)
	assert.Subset(t, []string{"0", "1", "3", "4"}, used)
}

func TestTestsRunSideBySide(t *testing.T) {
	machine := sdktest.Machine(sdktest.GFX90a, sdktest.GFX90a).Write(t)
	first := onGPUs(machine, 1, hold).start(t)
	first.await(t, "holding 0")
	second := onGPUs(machine, 1, hold).start(t)
	second.await(t, "holding 1")

	third := onGPUs(machine, 1, hold).start(t)
	third.await(t, "waiting for")
	second.finish(t)
	third.await(t, "holding 1")
	third.finish(t)
	first.finish(t)
}

func TestAKilledTestLeaksNoLock(t *testing.T) {
	machine := sdktest.Machine(sdktest.GFX90a, sdktest.GFX90a).Write(t)
	for _, victim := range []string{"runner", "program"} {
		// The program does not end by itself, whatever becomes of its input.
		killed := onGPUs(machine, 2, `echo "pid $$"; exec sleep 1000`).start(t)
		pid, err := strconv.Atoi(strings.TrimPrefix(killed.await(t, "pid "), "pid "))
		require.NoError(t, err)
		next := onGPUs(machine, 2, hold).start(t)
		next.await(t, "waiting for")

		if victim == "runner" {
			pid = killed.Process.Pid
		}
		require.NoError(t, syscall.Kill(pid, syscall.SIGKILL))
		assert.Error(t, killed.Wait())
		next.await(t, "holding 0,1")
		next.finish(t)
	}
}

func TestATestKilledWhileWaitingLeaksNoLock(t *testing.T) {
	machine := sdktest.Machine(sdktest.GFX90a, sdktest.GFX90a).Write(t)
	holder := onGPUs(machine, 1, hold).start(t)
	holder.await(t, "holding 0")
	killed := onGPUs(machine, 2, hold).start(t)
	killed.await(t, "waiting for")
	require.NoError(t, killed.Process.Kill())
	assert.Error(t, killed.Wait())
	holder.finish(t)

	status, output := onGPUs(machine, 2, "").run(t)
	assert.Zero(t, status)
	assert.NotContains(t, output, "waiting")
}

func TestAProcessLeftBehindKeepsNoLock(t *testing.T) {
	machine := sdktest.Machine(sdktest.GFX90a).Write(t)
	status, output := onGPUs(machine, 1, `sleep 1000 >/dev/null 2>&1 & echo "pid $!"`).run(t)
	require.Zero(t, status)
	_, text, _ := strings.Cut(output, "pid ")
	pid, err := strconv.Atoi(strings.TrimSpace(text))
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, syscall.Kill(pid, syscall.SIGKILL)) })

	next := onGPUs(machine, 1, "").start(t)
	assert.Contains(t, next.await(t, "rules_hip:"), "running on GPU 0")
	next.finish(t)
}
