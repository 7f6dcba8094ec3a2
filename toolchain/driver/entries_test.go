package main

import (
	"io"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
)

// This stands in for the runtime, and prints what is registered.
const registry = `#include <stdio.h>
static void* handle;
void* __hipRegisterFatBinary(const int* wrapper) { printf("code %x\n", *wrapper); return &handle; }
void __hipUnregisterFatBinary(void* h) { printf("end %d\n", h == &handle); }
void __hipRegisterFunction(void* h, void* at, const char* name) { printf("kernel %s %d\n", name, h == &handle); }
void __hipRegisterVar(void* h, int* at, const char* name, char*, int, long size, int constant) { printf("%s %ld %d\n", name, size, constant); }
void __hipRegisterManagedVar(void* h, void** at, int* first, const char* name, long size, int align) { printf("%s %d %ld %d\n", name, *first, size, align); }
void __hipPopCallConfiguration() {}
void hipLaunchKernel() {}
int main() { puts("main"); }`

// Clang 22 has as an option what later ones always do.
func TestKernelsThatAreOnlyListedGetRegistered(t *testing.T) {
	const source = `static __global__ void k() {}
static __device__ int hidden;
__attribute__((constant)) int table[3];
__attribute__((managed)) int counter = 7;
void* used[] = {(void*)k, &hidden};`
	withEachLLVM(t, func(t *testing.T, l llvm) {
		if strings.HasSuffix(l.folder, "-19") {
			return
		}
		registered := func(driver string) string {
			messages, err := l.compile(t, "host", sdktest.Tree{"a.cu": source, "registry.c": registry}, append(bare, "-fPIC", "-fgpu-rdc", driver)...)
			require.NoError(t, err, messages)
			require.NoError(t, run([]string{"bundle", "-o", "code.o", "-unit", "unit", "gfx90a=a.cu"}, io.Discard))
			output, err := exec.Command("cc", "-w", "out", "code.o", "registry.c", "-o", "program").CombinedOutput()
			require.NoError(t, err, string(output))
			output, err = exec.Command("./program").Output()
			require.NoError(t, err)
			return string(output)
		}
		want := registered("--no-offload-new-driver")
		require.Contains(t, want, "counter 7 4 4\n")
		assert.Equal(t, want, registered("--offload-new-driver"))
	})
}
