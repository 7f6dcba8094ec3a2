package main

import "regexp"

// table is one generated header: rules_hip/generated/NAME.h.
type table struct {
	name string
	// header is the CUDA header that documents these names.
	header string
	// owns matches the table's CUDA names. A name goes to the first table that owns it, and a name that no
	// table owns is dropped: hipify-perl also maps device functions, __CUDACC__ and other projects' names.
	owns *regexp.Regexp
	// targets are the headers of the SDK that may declare the HIP names.
	targets []string
	// status matches the codes that calls return.
	status *regexp.Regexp
}

var (
	re = regexp.MustCompile

	hipHeaders = []string{
		"include/hip/hip_runtime_api.h", "include/hip/*_types.h", "include/hip/hip_gl_interop.h",
		"include/hip/amd_detail/amd_channel_descriptor.h", "include/hip/amd_detail/amd_hip_gl_interop.h",
	}
	blasHeaders = []string{"include/hipblas/*.h", "include/hipblas-common/*.h", "include/hip/library_types.h"}
)

var tables = []table{
	{
		name: "complex", header: "cuComplex.h",
		owns:    re(`^(make_)?cu(Float|Double)?Complex|^cuC(abs|add|div|fma|imag|mul|onj|real|sub)f?$`),
		targets: []string{"include/hip/amd_detail/amd_hip_complex.h"},
	},
	{
		name: "math_constants", header: "math_constants.h",
		owns:    re(`^CUDART_`),
		targets: []string{"include/hip/amd_detail/amd_hip_math_constants.h"},
	},
	{
		name: "cufft", header: "cufft.h",
		owns:    re(`^(cufft|CUFFT_|cudaLibXt|cudaXt)`),
		targets: []string{"include/hipfft/*.h"},
		status:  re(`^CUFFT_(SUCCESS$|INVALID_|INCOMPLETE_|NOT?_|UNALIGNED_)|^CUFFT_\w+_(ERROR|FAILED|FAILURE|DEPENDENCY)$`),
	},
	{
		name: "runtime", header: "cuda_runtime.h",
		owns:    re(`^(make_)?cuda[A-Z]|^CUDA_([RC]_\d|IPC_HANDLE_SIZE)|^CU(stream|event|uuid|graph|graphNode|graphExec|func)_st$|^CUuuid$`),
		targets: hipHeaders,
		status:  re(`^cuda(Success$|Error[A-Z])`),
	},
	{
		name: "driver", header: "cuda.h",
		owns:    re(`^(cu[A-Z]|CU[a-z_]|CUDA_|CUGL|CUGPU)`),
		targets: hipHeaders,
		status:  re(`^CUDA_(SUCCESS$|ERROR_)`),
	},
	{
		name: "cublaslt", header: "cublasLt.h",
		// No renames: toolchain/compat/src/lt_matmul.cc says why.
		owns: re(`^(cublasLt|CUBLASLT_)`),
	},
	{
		name: "cublas", header: "cublas_v2.h",
		owns:    re(`^(cublas|CUBLAS_)`),
		targets: blasHeaders,
		status:  re(`^CUBLAS_STATUS_`),
	},
	{
		name: "curand", header: "curand.h",
		owns:    re(`^(curand|CURAND_)`),
		targets: []string{"include/hiprand/*.h"},
		status:  re(`^CURAND_STATUS_`),
	},
	{
		name: "cusolver", header: "cusolverDn.h",
		owns:    re(`^(cusolver|CUSOLVER|(syevj|gesvdj)Info_t$)`),
		targets: []string{"include/hipsolver/*.h", "include/hipsolver/internal/*.h"},
		status:  re(`^CUSOLVER_STATUS_`),
	},
	{
		name: "cusparse", header: "cusparse.h",
		owns:    re(`^(cusparse|CUSPARSE_)`),
		targets: []string{"include/hipsparse/*.h", "include/hipsparse/internal/*/*.h"},
		status:  re(`^CUSPARSE_STATUS_`),
	},
}

var (
	// foreign matches names that look like a table's but are not.
	foreign = re(
		// Caffe2's, which hipify-perl maps for that project's sake.
		`^CUDA_(1D_)?KERNEL_LOOP$` +
			// Those that our other headers define.
			`|^CUDART_\w+_(FP|BF)16$|^CUDART_(VERSION|CB)$|^cudaRound|^cudaError_enum$|^CUresult$` +
			// Those of the old cublas.h. A program that includes cublas_v2.h is free to use them for its own ends.
			`|^cublas(Init|Shutdown|Alloc|Free|GetError|SetKernelStream)$`)

	// mismapped matches names whose HIP name in hipify-perl means something else. They count as unsupported.
	mismapped = re(
		// One HIP attribute stands for all the dimensions of these.
		`^cudaDevAttrMax(Surface\w+|Texture2D(Gather|Layered|Linear|Mipmapped))(Height|Depth|Pitch)$|^cudaDevAttrMaxTexture3D(Height|Depth)Alt$` +
			`|^CU_DEVICE_ATTRIBUTE_MAXIMUM_(SURFACE\w+|TEXTURE2D_(ARRAY|GATHER|LAYERED|LINEAR|MIPMAPPED))_(HEIGHT|DEPTH|PITCH)$` +
			`|^CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_(HEIGHT|DEPTH)_ALTERNATE$` +
			// These share a HIP code with another CUDA code, so a switch over both would not compile.
			`|^CUSOLVER_STATUS_IRS_` +
			// Their parameters differ from CUDA's, and no wrapper converts them.
			`|^cu(MemsetD2D(16|32)|TexRef|ModuleGetTexRef|MemGetHandleForAddressRange|MemPool(Ex|Im)portPointer|MemRangeGetAttributes)` +
			`|^cuGraph(Add|Exec)?(Memcpy|Memset|MemFree|Kernel)Node([GS]etParams)?$|^cuOccupancyMaxPotentialBlockSizeWithFlags$` +
			`|^cusparse(SpSM_solve|.gebsr2gebsc_bufferSize|.csr2gebsr_bufferSize)$` +
			// HIP declares these, but its library lacks them or always fails.
			`|^(cudaExternalMemoryGetMappedMipmappedArray|cuCtxGetApiVersion|cuMemMapArrayAsync)$` +
			// An unsigned format is not its signed twin.
			`|^CUDA_R_8F_UE4M3$`)
)

// corrections add to hipify-perl's mapping, and override it.
var corrections = map[string]string{
	// The spellings that the headers of ROCm 6 and 7 share.
	"cudaDevAttrMaxBlocksPerMultiprocessor":             "hipDeviceAttributeMaxBlocksPerMultiProcessor",
	"CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR": "hipDeviceAttributeMaxBlocksPerMultiProcessor",
	"CU_DEVICE_ATTRIBUTE_MULTI_GPU_BOARD_GROUP_ID":      "hipDeviceAttributeMultiGpuBoardGroupID",
	"cudaDevAttrPciDomainId":                            "hipDeviceAttributePciDomainID",
	"CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID":                 "hipDeviceAttributePciDomainID",

	// HIP's context functions of these names always fail. In HIP a device has one context.
	"cuCtxGetCacheConfig":     "hipDeviceGetCacheConfig",
	"cuCtxGetFlags":           "hipGetDeviceFlags",
	"cuCtxSetCacheConfig":     "hipDeviceSetCacheConfig",
	"cuCtxSetSharedMemConfig": "hipDeviceSetSharedMemConfig",
	"cuCtxSynchronize":        "hipDeviceSynchronize",

	// Programs write "struct" before these, so they have to be tags.
	"cudaExternalMemoryBufferDesc":    "hipExternalMemoryBufferDesc_st",
	"cudaExternalMemoryHandleDesc":    "hipExternalMemoryHandleDesc_st",
	"cudaExternalSemaphoreHandleDesc": "hipExternalSemaphoreHandleDesc_st",
	"CUgraphicsResource_st":           "_hipGraphicsResource",
	"cudaLaunchParams":                "hipLaunchParams_t",

	// Twins that hipify-perl does not know.
	"cudaCreateChannelDescHalf":                                "hipCreateChannelDescHalf",
	"cudaCreateChannelDescHalf1":                               "hipCreateChannelDescHalf1",
	"cudaCreateChannelDescHalf2":                               "hipCreateChannelDescHalf2",
	"cudaCreateChannelDescHalf4":                               "hipCreateChannelDescHalf4",
	"cudaDevAttrMaxAccessPolicyWindowSize":                     "hipDeviceAttributeAccessPolicyMaxWindowSize",
	"cudaDevAttrMaxPersistingL2CacheSize":                      "hipDeviceAttributePersistingL2CacheMaxSize",
	"cudaDevAttrReservedSharedMemoryPerBlock":                  "hipDeviceAttributeReservedSharedMemPerBlock",
	"cudaGLSetGLDevice":                                        "hipSetDevice",
	"CU_DEVICE_ATTRIBUTE_VIRTUAL_ADDRESS_MANAGEMENT_SUPPORTED": "hipDeviceAttributeVirtualMemoryManagementSupported",
	"cudaXtDesc": "hipXtDesc",

	// Programs pass these when they register a resource, and the values are those of the flags for that.
	"cudaGraphicsMapFlagsNone":         "hipGraphicsRegisterFlagsNone",
	"cudaGraphicsMapFlagsReadOnly":     "hipGraphicsRegisterFlagsReadOnly",
	"cudaGraphicsMapFlagsWriteDiscard": "hipGraphicsRegisterFlagsWriteDiscard",

	// The same products as gemm's, by a method with fewer multiplications.
	"cublasCgemm3m":               "hipblasCgemm",
	"cublasCgemm3mBatched":        "hipblasCgemmBatched",
	"cublasCgemm3mStridedBatched": "hipblasCgemmStridedBatched",
	"cublasZgemm3m":               "hipblasZgemm",

	// hipBLAS always chooses the algorithm itself.
	"CUBLAS_GEMM_DEFAULT_TENSOR_OP": "HIPBLAS_GEMM_DEFAULT",
	"CUBLAS_GEMM_DFALT_TENSOR_OP":   "HIPBLAS_GEMM_DEFAULT",
}

// respellings turn a CUDA name into the name that HIP would give it. hipify-perl lags behind the headers, so
// a name that it calls unsupported is tried this way.
var respellings = []struct{ cuda, hip string }{
	{"cudaDevAttr", "hipDeviceAttribute"},
	{"cuda", "hip"},
	{"cublas", "hipblas"},
	{"cufft", "hipfft"},
	{"curand", "hiprand"},
	{"cusolver", "hipsolver"},
	{"cusparse", "hipsparse"},
	{"CU", "HIP"},
}

// ownerOf returns the table that a CUDA name belongs to, or nil.
func ownerOf(name string) *table {
	if foreign.MatchString(name) {
		return nil
	}
	for i := range tables {
		if tables[i].owns.MatchString(name) {
			return &tables[i]
		}
	}
	return nil
}

func (t *table) isStatus(name string) bool {
	return t.status != nil && t.status.MatchString(name)
}

// sharesTypes tells whether another table has its own twins of the same HIP types, so that a HIP type does not say
// what to convert it to.
func (t *table) sharesTypes() bool { return t.name == "runtime" || t.name == "driver" }
