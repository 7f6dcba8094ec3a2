package cuda_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/resolver/cuda"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
	"github.com/rules-hip/rules_hip/toolchain/resolver/watch"
)

// nvcc answers --dryrun as that of NVIDIA's installer does.
const nvcc = `#!/bin/sh
here=${0%/*}
cat >&2 <<END
#$ _HERE_=$here
#$ CICC_PATH=$here/../nvvm/bin
#$ NVVMIR_LIBRARY_DIR=$here/../nvvm/libdevice
#$ INCLUDES="-I$here/../targets/x/include"
#$ LIBRARIES=  "-L$here/../targets/x/lib/stubs" "-L$here/../targets/x/lib"
#$ gcc -E -D__CUDACC_VER_MAJOR__=12 -D__CUDACC_VER_MINOR__=4
END
`

func toolkit(root string) sdktest.Tree {
	tree := sdktest.Tree{root + "/bin/nvcc": nvcc}
	for _, name := range []string{
		"bin/crt/link.stub", "bin/cudafe++", "bin/fatbinary", "bin/nvlink", "bin/ptxas", "nvvm/bin/cicc", "targets/x/lib/libcudart.so",
		"targets/x/lib/libcublas.so", "targets/x/lib/libcudadevrt.a", "targets/x/lib/stubs/libcuda.so", "targets/x/lib/stubs/libcublas.so",
	} {
		tree[root+"/"+name] = ""
	}
	return tree
}

func TestTheLayoutIsNvccsOwnAnswer(t *testing.T) {
	system := sdktest.Join(toolkit("usr/local/cuda 12"), sdktest.Tree{"usr/local/cuda": sdktest.Link("cuda 12")}).Write(t)
	found, err := cuda.Environment{"RULES_HIP_SYSTEM_ROOT": system}.Find(new(watch.Log))
	require.NoError(t, err)
	root := filepath.Join(system, "usr/local/cuda 12")
	assert.Equal(t, []string{root, "12.4", root + "/targets/x/include", root + "/nvvm/bin/cicc"}, []string{found.Root, found.Version, found.Include, found.Tools["cicc"]})
	assert.Equal(t, root+"/targets/x/lib/libcublas.so", found.Libraries["cublas"])
	assert.Equal(t, root+"/targets/x/lib/stubs/libcuda.so", found.Libraries["cuda"])
}

func TestTheOrderOfTheSearch(t *testing.T) {
	system := sdktest.Join(toolkit("named"), toolkit("path"), toolkit("provided")).Write(t)
	env := cuda.Environment{
		"RULES_HIP_SYSTEM_ROOT": system, "CUDA_HOME": system + "/named", "PATH": system + "/path/bin", "RULES_HIP_FALLBACK_CUDA": system + "/provided",
	}
	for _, step := range [][2]string{{"CUDA_HOME", "named"}, {"PATH", "path"}, {"RULES_HIP_FALLBACK_CUDA", "provided"}} {
		found, err := env.Find(new(watch.Log))
		require.NoError(t, err)
		assert.Equal(t, filepath.Join(system, step[1]), found.Root)
		delete(env, step[0])
	}
	_, err := env.Find(new(watch.Log))
	assert.ErrorContains(t, err, "no CUDA toolkit was found")
}

func TestErrorsNameTheCause(t *testing.T) {
	for want, tree := range map[string]sdktest.Tree{
		"which has no bin/nvcc":  toolkit("cuda").Without("cuda/bin"),
		"lacks cicc":             toolkit("cuda").Without("cuda/nvvm"),
		"lacks libcudart.so":     toolkit("cuda").Without("cuda/targets"),
		"does not work: no libc": {"cuda/bin/nvcc": "#!/bin/sh\necho no libc; exit 1"},
	} {
		_, err := cuda.Environment{"CUDA_PATH": tree.Write(t) + "/cuda"}.Find(new(watch.Log))
		assert.ErrorContains(t, err, want)
	}
}
