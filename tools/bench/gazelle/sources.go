package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/rules-hip/rules_hip/tools/import/record"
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

// project makes its files as they are written, since Linux counts this process's peak memory in that of its children.
type project struct {
	title    string
	generate func(write func(name, text string))
}

// save returns the size in bytes.
func (p project) save(root string) (size int, err error) {
	write := func(name, text string) {
		path := filepath.Join(root, name)
		err = cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
		size += len(text)
	}
	write("MODULE.bazel", "")
	p.generate(write)
	return size, err
}

// samples are programs that each define the same functions, and declare them in one header or else for themselves.
func samples(folders int, sharesHeader bool) project {
	const prototypes = "void setup();\nvoid compute();\nvoid verify();\nvoid report();\n"
	title, head := "prototypes of their own", "#include <cstdio>\n"+prototypes
	if sharesHeader {
		title, head = "a common header", "#include \"common/steps.h\"\n"
	}
	return project{fmt.Sprintf("%d folders with %s", folders, title), func(write func(name, text string)) {
		write("common/steps.h", prototypes)
		for i := range folders {
			write(fmt.Sprintf("sample%d/main.cu", i), head+"int main() { setup(); compute(); verify(); report(); }\n")
			write(fmt.Sprintf("sample%d/steps.cu", i), head+strings.ReplaceAll(prototypes, ";", " {}"))
		}
	}}
}

// modules are each a header and a source. Each includes and calls modules of lower layers, from all over the
// project, and one in twenty is a program.
func modules(files int, header, source string) project {
	return project{fmt.Sprint(files, " files"), func(write func(name, text string)) { writeModules(write, files/2, header, source) }}
}

// recorded is modules with a hip_build.json, by which each folder has a library and a program.
func recorded(files int) project {
	return project{fmt.Sprint(files, " files with a record"), func(write func(name, text string)) {
		writeModules(write, files/2, ".cuh", ".cu")
		r := record.Record{Format: record.Format, Builds: []record.Build{{Dir: ".", System: record.Make}}}
		for m := 0; m+modulesPerFolder <= files/2; m += modulesPerFolder {
			var sources []string
			for i := range modulesPerFolder {
				sources = append(sources, fmt.Sprintf("%s/m%d.cu", folder(m), m+i))
			}
			target := func(name, kind string, sources []string, links ...string) {
				compile := record.Compile{Language: record.CUDA, Sources: sources, Options: record.Options{Includes: []string{"."}}}
				r.Targets = append(r.Targets, record.Target{Dir: folder(m), Name: name, Kind: kind, Compiles: []record.Compile{compile}, Links: links})
			}
			target("library", record.Static, sources[:modulesPerFolder-1])
			target("program", record.Program, sources[modulesPerFolder-1:], folder(m)+":library")
		}
		// It holds nothing that JSON cannot.
		text, _ := r.Marshal()
		write(record.Name, string(text))
	}}
}

func writeModules(write func(name, text string), modules int, header, source string) {
	random := rand.New(rand.NewPCG(1, 1))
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
