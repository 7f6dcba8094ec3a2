package flags

import (
	"slices"
	"strings"
)

// ToolkitLibraries are CUDA's, as -l names them.
var ToolkitLibraries = strings.Fields(`cudart cuda cudadevrt culibos cublas cublasLt cufft cufftw curand cusolver cusparse nccl nvToolsExt
	nvrtc nvJitLink nvvm nvidia-ml nvjpeg cupti cufile nppc nppial nppicc nppidei nppif nppig nppim nppist nppisu nppitc npps`)

// systemLibraries come with the compiler or the C library.
var systemLibraries = strings.Fields("atomic dl gomp m pthread quadmath resolv rt stdc++fs util")

// Library says what -l means for a name. A library of the system's is a flag for the link. Any other is installed,
// unless every link has it, or it is NVIDIA's: those follow from the headers that are included, so that a program
// which only links cuFFT still runs where there is none.
func Library(name string) (linkopt string, isInstalled bool) {
	if slices.Contains(systemLibraries, name) {
		return "-l" + name, false
	}
	name = strings.TrimSuffix(name, "_static")
	return "", !slices.Contains(ToolkitLibraries, name) && !slices.Contains([]string{"c", "gcc", "gcc_s", "stdc++", "cudnn", "nvinfer", "cutensor"}, name)
}
