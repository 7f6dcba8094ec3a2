package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

const (
	fileSize         = 6000
	modulesPerFolder = 20
	// layers bounds how deep includes nest.
	layers = 10
)

// config is included everywhere, as in most projects, so that no header means the same without its includer's macros.
const config = "#pragma once\n#include <cuda_runtime.h>\n#ifndef LEVEL\n#define LEVEL 2\n#endif\n"

func folder(module int) string {
	return fmt.Sprintf("part%d/lib%d", module/400, module/modulesPerFolder)
}

// writeSources writes a project of modules, each a header and a source. Each includes and calls modules of lower
// layers, from all over the project, and one in twenty is a program. It returns the size in bytes.
func writeSources(root string, files int, header, source string) (int, error) {
	random := rand.New(rand.NewPCG(1, 1))
	modules := files / 2
	// The files are not held in memory, since Linux counts this process's peak in that of its children.
	size := 0
	var errs []error
	write := func(name, text string) {
		path := filepath.Join(root, name)
		errs = append(errs, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
		size += len(text)
	}
	write("MODULE.bazel", "")
	write("config"+header, config)
	for m := range modules {
		includes := func(count int) (directives, calls string) {
			for range count {
				if lower := m / (modules / layers) * (modules / layers); lower > 0 {
					other := random.IntN(lower)
					directives += fmt.Sprintf("#include \"%s/m%d%s\"\n", folder(other), other, header)
					calls += fmt.Sprintf("launch%d_0(data, n); ", other)
				}
			}
			return directives, calls
		}
		name := fmt.Sprintf("%s/m%d", folder(m), m)
		directives, _ := includes(2)
		write(name+header, fill(fmt.Sprintf("#ifndef M%[1]d_H\n#define M%[1]d_H\n#include <vector>\n#include \"config%s\"\n%s"+
			"#if LEVEL > 2 && defined(__CUDACC__)\n#include <cublas_v2.h>\n#endif\n", m, header, directives), headerBlock, m)+"#endif\n")
		directives, calls := includes(4)
		function := fmt.Sprintf("void use%d(float* data, int n)", m)
		if m%modulesPerFolder == modulesPerFolder-1 {
			function = "int main()"
		}
		write(name+source, fill(fmt.Sprintf("#include \"m%d%s\"\n#include <cstdio>\n%s%s { %s}\n", m, header, directives, function, calls), sourceBlock, m))
	}
	return size, cmp.Or(errs...)
}

const headerBlock = `
/**
 * Scales the n values at data in place, on the default stream. It returns before
 * the kernel ends, so the caller has to synchronize before it reads them.
 */
void launch%[1]d_%[2]d(float* data, int n);

template <typename T>
inline T clamp%[1]d_%[2]d(T value, T low, T high) {
  return value < low ? low : value > high ? high : value;
}
`

const sourceBlock = `
// Each thread takes every stride-th value, so any grid covers the array.
__global__ void scale%[1]d_%[2]d(float* data, int n, float factor) {
  const int stride = blockDim.x * gridDim.x;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) {
    data[i] = clamp%[1]d_0(data[i] * factor, -1.0f, 1.0f);
  }
}

void launch%[1]d_%[2]d(float* data, int n) {
  scale%[1]d_%[2]d<<<(n + 255) / 256, 256>>>(data, n, 0.5f);
  if (cudaGetLastError() != cudaSuccess) std::printf("the launch failed\n");
}
`

func fill(head, block string, module int) string {
	var text strings.Builder
	text.WriteString(head)
	for i := 0; text.Len()+len(block)/2 < fileSize; i++ {
		fmt.Fprintf(&text, block, module, i)
	}
	return text.String()
}
