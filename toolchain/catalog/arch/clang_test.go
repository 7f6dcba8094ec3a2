package arch_test

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/catalog/arch"
	"github.com/rules-hip/rules_hip/toolchain/driver/bundle"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
)

const (
	emptyKernel  = "kernel void k() {}"
	greedyKernel = "kernel void k(int i) { volatile local char all[1 << 20]; all[i] = 0; }"
)

func compile(clang, targetID, source string) (object []byte, messages string) {
	command := exec.Command(clang, "--no-default-config", "--target=amdgcn-amd-amdhsa", "-mcpu="+targetID, "-mcode-object-version=6",
		"-nogpulib", "-cl-no-stdinc", "-w", "-c", "-x", "cl", "-", "-o", "-")
	var stderr strings.Builder
	command.Stdin, command.Stderr = strings.NewReader(source), &stderr
	object, _ = command.Output()
	return object, stderr.String()
}

func TestTheTableAgreesWithClang(t *testing.T) {
	clang := sdktest.Real(t).Compiler.Real
	listing, err := exec.Command(clang, "--target=amdgcn-amd-amdhsa", "-nogpulib", "--print-supported-cpus").CombinedOutput()
	require.NoError(t, err)
	// Which names exist depends on the compiler's release.
	known := strings.Fields(string(listing))
	require.Subset(t, known, []string{"gfx90a", "gfx1100"})

	for _, entry := range arch.All() {
		if !slices.Contains(known, entry.Name) {
			continue
		}
		id := entry.Name
		for _, feature := range []string{"sramecc", "xnack"} {
			if slices.Contains(entry.Features, feature) {
				id += ":" + feature + "+"
			} else {
				_, messages := compile(clang, entry.Name+":"+feature+"+", emptyKernel)
				assert.Contains(t, messages, "invalid target ID", "%s has %s", entry.Name, feature)
			}
		}
		object, messages := compile(clang, id, emptyKernel)
		entries, err := bundle.Read(object)
		require.NoError(t, err, messages)
		assert.Equal(t, entry.Name, entries[0].Arch())
		// In the kernel's MessagePack metadata, a small number is one byte after its key.
		assert.True(t, bytes.Contains(object, append([]byte(".wavefront_size"), byte(entry.Wave))), "the wave of %s", id)
		_, messages = compile(clang, id, greedyKernel)
		assert.Contains(t, messages, fmt.Sprintf("exceeds limit (%d)", entry.SharedKiB*1024), id)
	}
}
