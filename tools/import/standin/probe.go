package standin

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/catalog/flags"
	"github.com/rules-hip/rules_hip/toolchain/catalog/libraries"
	"github.com/rules-hip/rules_hip/toolchain/catalog/names"
	"github.com/rules-hip/rules_hip/toolchain/catalog/nvcc"
	"github.com/rules-hip/rules_hip/tools/import/command"
)

var architectures = strings.Fields("50 52 53 60 61 62 70 72 75 80 86 87 89 90")

// probe answers a build that is trying a compiler out.
func (t tool) probe(c command.Command) error {
	has := func(words ...string) bool {
		return slices.ContainsFunc(t.args, func(arg string) bool { return slices.Contains(words, arg) })
	}
	args := t.args
	switch {
	case !c.NVCC:
	case has("--version", "-V"):
		fmt.Printf("nvcc: NVIDIA (R) Cuda compiler driver\nCuda compilation tools, release %s, V%[1]s.0\n", release())
		return nil
	case has("--list-gpu-arch", "-arch-ls"):
		fmt.Println("compute_" + strings.Join(architectures, "\ncompute_"))
		return nil
	case has("--list-gpu-code", "-code-ls"):
		fmt.Println("sm_" + strings.Join(architectures, "\nsm_"))
		return nil
	case has("--help", "-h"):
		fmt.Printf("--gpu-architecture\n'compute_%s',\n'sm_%s'\n", strings.Join(architectures, "','compute_"), strings.Join(architectures, "','sm_"))
		return nil
	default:
		if has("-v", "--verbose", "-dryrun", "--dryrun") {
			t.describe()
		}
		if has("-dryrun", "--dryrun") {
			return nil
		}
		effect := flags.Translate(c.Options.Flags, true, false)
		if len(effect.Unknown) > 0 {
			return fmt.Errorf("unknown option '%s'", effect.Unknown[0])
		}
		args = t.forHost(c, effect)
	}
	var messages bytes.Buffer
	host := attached(t.real, args...)
	host.Stderr = &messages
	err := host.Run()
	if err != nil && c.Stage <= command.Compile && isPortableCUDA(c, messages.String()) {
		// A wrong yes ends in a compiler's error later, where a wrong no would switch code off in silence. The
		// program fails, since it cannot do what it was written to.
		host = exec.Command(t.real, "-xc++", "-", "-o", cmp.Or(c.Output, "a.out"))
		if c.Stage == command.Compile {
			host.Args = append(host.Args, "-c")
		}
		host.Stdin = strings.NewReader("__attribute__((weak)) int main() { return 1; }")
		return host.Run()
	}
	_, _ = messages.WriteTo(os.Stderr)
	return err
}

// describe prints the lines of nvcc -v that CMake reads.
func (t tool) describe() {
	root := string(t.Toolkit)
	fmt.Fprintf(os.Stderr, `#$ _HERE_=%[1]s/bin
#$ TOP=%[1]s
#$ NVVMIR_LIBRARY_DIR=%[1]s/nvvm/libdevice
#$ PATH=%[1]s/bin
#$ INCLUDES="-I%[1]s/include"
#$ LIBRARIES=  "-L%[1]s/lib64/stubs" "-L%[1]s/lib64"
#$ cicc -arch compute_%[2]d -m64 "a.ii" -o "a.ptx"
#$ ptxas -arch=sm_%[2]d -m64 "a.ptx" -o "a.cubin"
#$ g++ -m64 -Wl,--start-group "a.o"   "-L%[1]s/lib64/stubs" "-L%[1]s/lib64" -lcudadevrt -lcudart_static -lrt -lpthread -ldl -Wl,--end-group -o "a.out"
`, root, nvcc.Default().Arch/10)
}

// forHost returns the arguments with which the host compiler does what nvcc was asked to.
func (t tool) forHost(c command.Command, effect flags.Effect) []string {
	major, minor, _ := strings.Cut(release(), ".")
	args := append(effect.Copts, "-fPIC", "-D__NVCC__", "-D__CUDACC__", "-D__CUDACC_VER_MAJOR__="+major, "-D__CUDACC_VER_MINOR__="+minor,
		"-D__CUDACC_VER_BUILD__=0", "-D__global__=", "-D__device__=", "-D__host__=", "-L"+filepath.Join(string(t.Toolkit), "lib64"))
	args = append(args, optionArguments(c.Options)...)
	args = append(args, "-I"+filepath.Join(string(t.Toolkit), "include"), "-include", "cuda_runtime.h")
	for _, dir := range c.LibraryDirs {
		args = append(args, "-L"+dir)
	}
	if c.Stage == command.Preprocess {
		args = append(args, "-E")
	} else if c.Stage != command.Link {
		args = append(args, "-c")
	}
	if c.Output != "" {
		args = append(args, "-o", c.Output)
	}
	for _, in := range c.Inputs {
		switch {
		case in.Library != "":
			args = append(args, "-l"+in.Library)
		case in.Language != "":
			args = append(args, "-xc++", in.Path, "-xnone")
		default:
			args = append(args, in.Path)
		}
	}
	return args
}

var (
	identifier    = regexp.MustCompile(`\w+`)
	includeLine   = regexp.MustCompile(`#\s*include\s*[<"]([^>"]+)`)
	missingHeader = regexp.MustCompile(`error: '?([^\s':]+)(?:: No such file|' file not found)|cannot find -l`)
)

// isPortableCUDA tells whether a trial that the host compiler refused is of CUDA code that lacks nothing here.
func isPortableCUDA(c command.Command, messages string) bool {
	if missing := missingHeader.FindStringSubmatch(messages); missing != nil && !isCUDAHeader(missing[1]) {
		return false
	}
	isCUDA := false
	for _, source := range c.Sources() {
		// One that cannot be read is no CUDA.
		text, _ := os.ReadFile(source.Path)
		for _, name := range identifier.FindAllString(string(text), -1) {
			if _, lacks := names.Lacking(name); lacks {
				return false
			}
		}
		isCUDA = isCUDA || c.NVCC && len(text) > 0 ||
			slices.ContainsFunc(includeLine.FindAllStringSubmatch(string(text), -1), func(match []string) bool { return isCUDAHeader(match[1]) })
	}
	return isCUDA
}

func isCUDAHeader(name string) bool {
	return slices.ContainsFunc(libraries.Get().CUDA, func(library libraries.CUDA) bool {
		return !library.Partial && slices.ContainsFunc(library.Headers, func(header string) bool {
			return header == name || strings.HasSuffix(header, "/") && strings.HasPrefix(name, header)
		})
	})
}
