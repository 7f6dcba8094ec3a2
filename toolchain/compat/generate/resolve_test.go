package main

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/catalog/names"
)

const script = `
sub rocSubstitutions {
    subst("cudaOld", "rocOld", "library");
}
sub simpleSubstitutions {
    subst("cudaOld", "hipOld", "memory");
    subst("cudaRecent", "hipRecent", "memory");
    subst("cudaInComment", "hipInComment", "memory");
    subst("cudaByHand", "hipByHand", "memory");
    subst("cudaByHand_v2", "hipByHand", "memory");
    subst("cudaDevAttrMaxSurface3DDepth", "hipOld", "numeric_literal");
    subst("cuOld", "hipOld", "memory");
    subst("__CUDACC__", "__HIPCC__", "define");
    subst("CUDA_KERNEL_LOOP", "hipOld", "define");
    subst("helper_cuda.h", "hip\/hip_runtime_api.h", "include");
}
@HipOnlyUnsupportedFunctions = (
    "cudaLagging",
    "cudaErrorOfNvidia",
    "cudaClusterThing"
);
`

// sdkWith returns an SDK that has a header for every table.
func sdkWith(runtimeHeader string) fstest.MapFS {
	sdk := fstest.MapFS{"bin/hipify-perl": {Data: []byte(script)}}
	for _, t := range tables {
		if len(t.targets) > 0 {
			// A glob matches a file that is named after it.
			sdk[t.targets[0]] = &fstest.MapFile{Data: []byte("int unrelated;")}
		}
	}
	sdk[hipHeaders[0]] = &fstest.MapFile{Data: []byte(runtimeHeader)}
	return sdk
}

func TestResolve(t *testing.T) {
	rocm, err := readSDKs(
		sdkWith("int hipOld, hipRecent, hipLagging, hipByHand; /* hipInComment */"),
		sdkWith("int hipOld, hipLagging;"))
	require.NoError(t, err)
	got := map[string]string{}
	for _, name := range resolve(rocm, map[string]bool{"cudaByHand": true, "cudaOnlyByHand": true}) {
		got[name.CUDA] = name.String()
	}
	for cuda, want := range map[string]string{
		"cudaOld":                      "runtime\tcudaOld\trenamed\thipOld",
		"cuOld":                        "driver\tcuOld\trenamed\thipOld",
		"cudaRecent":                   "runtime\tcudaRecent\tnewer\thipRecent",
		"cudaLagging":                  "runtime\tcudaLagging\trenamed\thipLagging",
		"cudaByHand":                   "runtime\tcudaByHand\twrapped",
		"cudaByHand_v2":                "runtime\tcudaByHand_v2\trenamed\tcudaByHand",
		"cudaOnlyByHand":               "runtime\tcudaOnlyByHand\twrapped",
		"cudaErrorOfNvidia":            "runtime\tcudaErrorOfNvidia\tunreturned",
		"cudaClusterThing":             "runtime\tcudaClusterThing\tmissing",
		"cudaInComment":                "runtime\tcudaInComment\tmissing",
		"cudaDevAttrMaxSurface3DDepth": "runtime\tcudaDevAttrMaxSurface3DDepth\tmissing",
		"__CUDACC__":                   "",
		"CUDA_KERNEL_LOOP":             "",
		"helper_cuda.h":                "",
	} {
		assert.Equal(t, want, got[cuda], cuda)
	}
}

func TestReadSDKsSaysWhatIsWrong(t *testing.T) {
	for want, spoil := range map[string]func(fstest.MapFS){
		"reading the SDK's hipify-perl": func(sdk fstest.MapFS) { delete(sdk, "bin/hipify-perl") },
		"its format has changed":        func(sdk fstest.MapFS) { sdk["bin/hipify-perl"].Data = []byte("#!/usr/bin/perl") },
		"the SDK lacks include/hipfft":  func(sdk fstest.MapFS) { delete(sdk, "include/hipfft/*.h") },
	} {
		sdk := sdkWith("int hipOld;")
		spoil(sdk)
		_, err := readSDKs(sdk, sdk)
		assert.ErrorContains(t, err, want)
	}
}

func TestWrappedNames(t *testing.T) {
	got, err := wrappedNames(fstest.MapFS{"rules_hip/api/a.h": {Data: []byte(`
// #define cudaInComment
#define cudaMacro hipMacro
typedef hipError_t cudaAlias;
typedef void (*cudaCallback)(cudaParameter p);
typedef enum cudaTag {
  cudaEnumerator = 1,
} cudaEnum;
cudaResult cudaDeclared(cudaParameter p);
static inline const char* cudaDefined(cudaParameter p) {
  return cudaCalled(p);
}
static inline int rulesHipHelper(void) { return 0; }
`)}})
	require.NoError(t, err)
	assert.Equal(t, map[string]bool{
		"cudaMacro": true, "cudaAlias": true, "cudaCallback": true, "cudaTag": true, "cudaEnumerator": true,
		"cudaEnum": true, "cudaDeclared": true, "cudaDefined": true,
	}, got)
}

func TestLost(t *testing.T) {
	committed := []names.Name{
		{CUDA: "cudaKept", Fate: names.Renamed, HIP: "hipKept"},
		{CUDA: "cudaGained", Fate: names.Missing},
		{CUDA: "cudaDropped", Fate: names.Renamed, HIP: "hipDropped"},
		{CUDA: "cudaMoved", Fate: names.Newer, HIP: "hipMoved"},
	}
	assert.Equal(t, committed[2:], lost(committed, []names.Name{
		committed[0],
		{CUDA: "cudaGained", Fate: names.Newer, HIP: "hipGained"},
		{CUDA: "cudaDropped", Fate: names.Missing},
		{CUDA: "cudaMoved", Fate: names.Newer, HIP: "hipElsewhere"},
		{CUDA: "cudaAdded", Fate: names.Missing},
	}))
}
