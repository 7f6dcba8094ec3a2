// Package standin is a CUDA toolkit, host compilers and a shell that a project's build can use with no CUDA
// installed. They note in a journal what they are asked to do, and take no time over it.
package standin

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/catalog/flags"
	"github.com/rules-hip/rules_hip/toolchain/catalog/libraries"
	"github.com/rules-hip/rules_hip/toolchain/catalog/nvcc"
	"github.com/rules-hip/rules_hip/tools/import/command"
	"github.com/rules-hip/rules_hip/tools/import/journal"
)

// Toolkit is the folder of the stand-ins. It is laid out as CUDA's toolkit is.
type Toolkit string

var (
	hostCompilers = []string{"cc", "c++", "gcc", "g++", "clang", "clang++"}
	// installers would change the machine, which asking must not.
	installers = []string{"sudo", "apt", "apt-get", "yum", "dnf", "pip", "pip3", "conda", "mamba"}
	// idle tools would refuse a stand-in's output, or are only looked for.
	idle = []string{"strip", "ranlib", "ptxas", "nvlink", "fatbinary", "cuobjdump"}
	// launchers run the program that follows their options.
	launchers = []string{"compute-sanitizer", "cuda-memcheck", "ncu", "nsys", "nvprof"}
)

// Bin returns the path of a stand-in.
func (t Toolkit) Bin(name string) string { return filepath.Join(string(t), "bin", name) }

// Shell returns the path of the shell for Make, which takes the name of the target before a shell's arguments.
func (t Toolkit) Shell() string { return t.Bin(shell) }

// Journal returns where the stand-ins write.
func (t Toolkit) Journal() journal.File { return journal.File(filepath.Join(string(t), "journal")) }

// Install makes the toolkit. Its programs start this one again, which must call Main first.
func (t Toolkit) Install() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	host, err := exec.LookPath("c++")
	if err != nil {
		return fmt.Errorf("%w. Install a C++ compiler, such as the package g++", err)
	}
	files := map[string]string{
		"version.txt":                    "CUDA Version " + release() + ".0\n",
		"nvvm/libdevice/libdevice.10.bc": "",
		"nvvm/include/nvvm.h":            "",
		// With this, a project's other targets can be asked about, and Gazelle sets its PyTorch binding aside.
		"share/cmake/Torch/TorchConfig.cmake": "if(NOT TARGET torch)\nadd_library(torch INTERFACE IMPORTED)\nendif()\nset(TORCH_LIBRARIES torch)\n",
	}
	for _, name := range slices.Concat(hostCompilers, installers, idle, launchers, []string{"nvcc", "nvidia-smi", "__nvcc_device_query", shell, linked}) {
		real, _ := exec.LookPath(name)
		if name == "nvcc" {
			real = host
		} else if real == "" && slices.Contains(hostCompilers, name) {
			continue
		}
		words := []string{self, marker, string(t), name, real}
		for i, word := range words {
			words[i] = command.Quote(word)
		}
		files["bin/"+name] = "#!/bin/sh\nexec " + strings.Join(words, " ") + " \"$@\"\n"
	}
	for _, name := range flags.ToolkitLibraries {
		// A linker goes by a file's content, so an empty archive will do for both kinds.
		for _, file := range []string{"lib" + name + ".so", "lib" + name + ".a", "lib" + name + "_static.a", "stubs/lib" + name + ".so"} {
			files["lib64/"+file] = journal.ArchiveMagic
		}
	}
	for name, content := range headers() {
		files["include/"+name] = content
		// CUDA 13 moved these, and builds that copy them for NVRTC name one place or the other.
		if folder, _, _ := strings.Cut(name, "/"); slices.Contains([]string{"cub", "cuda", "nv", "thrust"}, folder) {
			files["include/cccl/"+name] = content
		}
	}
	for name, content := range files {
		name = filepath.Join(string(t), name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(content), 0o755)); err != nil {
			return err
		}
	}
	return os.Symlink("lib64", filepath.Join(string(t), "lib"))
}

func release() string {
	version := nvcc.Default().Version
	return fmt.Sprintf("%d.%d", version/1000, version%1000/10)
}

// runtimeHeader has what a trial program needs to find one GPU, of the default architecture.
const runtimeHeader = `#ifndef CUDART_VERSION
#define CUDART_VERSION %d
typedef enum { cudaSuccess } cudaError_t;
typedef struct cudaDeviceProp { char name[256]; int major, minor; } cudaDeviceProp;
static __inline cudaError_t cudaGetLastError(void) { return cudaSuccess; }
static __inline const char* cudaGetErrorString(cudaError_t error) { (void)error; return "no error"; }
static __inline cudaError_t cudaGetDevice(int* device) { *device = 0; return cudaSuccess; }
static __inline cudaError_t cudaSetDevice(int device) { (void)device; return cudaSuccess; }
static __inline cudaError_t cudaGetDeviceCount(int* count) { *count = 1; return cudaSuccess; }
static __inline cudaError_t cudaGetDeviceProperties(cudaDeviceProp* p, int device) { (void)device; p->name[0] = 0; p->major = %d; p->minor = %d; return cudaSuccess; }
#endif
`

// headers returns those that rules_hip has. Builds look for them, and read little but versions from them.
func headers() map[string]string {
	version, arch := nvcc.Default().Version, nvcc.Default().Arch
	runtime := fmt.Sprintf(runtimeHeader, version, arch/100, arch/10%10)
	files := map[string]string{}
	for _, library := range libraries.Get().CUDA {
		for _, name := range library.Headers {
			if !strings.HasSuffix(name, "/") && !library.Partial {
				files[name] = ""
			}
		}
	}
	for name, content := range map[string]string{
		"cuda.h": fmt.Sprintf("#define CUDA_VERSION %d\n", version), "cuda_runtime.h": runtime, "cuda_runtime_api.h": runtime,
		"thrust/version.h": "#define THRUST_VERSION 200301\n", "cub/version.cuh": "#define CUB_VERSION 200301\n", "cub/cub.cuh": "", "cuda/std/version": "",
		"nccl.h": "#define NCCL_MAJOR 2\n#define NCCL_MINOR 21\n#define NCCL_PATCH 5\n", "nvtx3/nvToolsExt.h": "",
		"cooperative_groups/reduce.h": "", "nv/target": "",
	} {
		files[name] = content
	}
	return files
}

// Environment returns the variables by which builds find the stand-ins before any real tool.
func (t Toolkit) Environment() []string {
	env := []string{"PATH=" + t.Bin("") + string(filepath.ListSeparator) + os.Getenv("PATH"), "CUDACXX=" + t.Bin("nvcc")}
	for _, name := range strings.Fields("CUDA_HOME CUDA_PATH CUDA_ROOT CUDA_BIN_PATH CUDA_TOOLKIT_ROOT_DIR CUDAToolkit_ROOT") {
		env = append(env, name+"="+string(t))
	}
	return env
}

// fixedPath matches the usual folder of a toolkit, nvcc in any folder, and a host compiler by its path or its version.
var fixedPath = regexp.MustCompile(`(?m)(^|[\s"'=;(:]|-[IL])(?:` +
	`(/(?:usr/local|opt|usr/lib)/cuda(?:-\d[\d.]*)?)|/[\w./+-]*/(nvcc)|` +
	`/usr(?:/local)?/bin/(cc|c\+\+|gcc|g\+\+|clang\+\+|clang)(?:-\d+)?|(gcc|g\+\+)-\d+)($|[\s"'/;):])`)

// Redirect returns a command or a build file, with the stand-ins in place of the tools that it names by a fixed path.
func (t Toolkit) Redirect(text string) string {
	return fixedPath.ReplaceAllStringFunc(text, func(match string) string {
		parts := fixedPath.FindStringSubmatch(match)
		before, tool, after := parts[1], parts[3]+parts[4]+parts[5], parts[6]
		switch {
		case tool == "":
			return before + string(t) + after
		case after == "/":
			return match
		}
		return before + t.Bin(tool) + after
	})
}
