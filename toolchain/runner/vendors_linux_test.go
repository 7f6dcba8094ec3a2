package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
)

var nvidiaMachine = sdktest.Tree{
	"dev/nvidiactl": "", "dev/nvidia0": "", "dev/nvidia1": "", "dev/nvidia2": "",
	"usr/bin/nvidia-smi": "#!/bin/sh\necho 'GPU-old, 7.5'; echo 'GPU-one, 9.0'; echo 'GPU-two, 8.6'",
}

func onNVIDIA(machine string, count int, script string) hipTest {
	return hipTest{config: config{Device: "gpu", Archs: []string{"sm_80"}, GPUs: count}, machine: machine, script: script}
}

func TestNVIDIAsGPUsArePickedAndLocked(t *testing.T) {
	const script = `echo "holding $CUDA_VISIBLE_DEVICES"; read -r _ || true`
	machine := nvidiaMachine.Write(t)
	first := onNVIDIA(machine, 2, script).start(t)
	first.await(t, "holding GPU-one,GPU-two")
	h := onNVIDIA(machine, 1, script)
	h.env = []string{"CUDA_VISIBLE_DEVICES=2"}
	second := h.start(t)
	second.await(t, "waiting for 1 of GPU 2 (sm_86)")
	first.finish(t)
	second.await(t, "holding GPU-two")
	second.finish(t)
}

func TestTooFewOfNVIDIAsGPUs(t *testing.T) {
	for want, machine := range map[string]sdktest.Tree{
		"--@rules_hip//rules:archs=sm_75,sm_86,sm_90": nvidiaMachine,
		"NVIDIA's driver cannot be used":              sdktest.Machine(sdktest.GFX90a),
	} {
		status, output := onNVIDIA(machine.Write(t), 3, "").run(t)
		assert.Equal(t, 1, status)
		assert.Contains(t, output, want)
	}
}

func TestALauncherWrapsTheProgram(t *testing.T) {
	sdk := sdktest.Tree{"bin/compute-sanitizer": "#!/bin/sh\necho \"$1 $2 on $CUDA_VISIBLE_DEVICES\"; shift 2; \"$@\"; exit 7"}.Write(t)
	for device, want := range map[string]string{"gpu": "GPU-one", "launcher": ""} {
		h := onNVIDIA(nvidiaMachine.Write(t), 1, `echo "program $1"`)
		h.Device, h.Launcher, h.SDKRoot, h.args = device, []string{"compute-sanitizer", "--tool=a b"}, sdk, []string{"argument"}
		status, output := h.run(t)
		assert.Equal(t, 7, status)
		assert.Contains(t, output, "--error-exitcode=1 --tool=a b on "+want+"\nprogram argument\n")
	}
}

func TestALauncherThatIsNotThere(t *testing.T) {
	h := onCPU("echo ran")
	h.Launcher = []string{"no-such-profiler"}
	status, output := h.run(t)
	assert.Equal(t, 1, status)
	assert.Contains(t, output, "the launcher no-such-profiler is neither in")
}
