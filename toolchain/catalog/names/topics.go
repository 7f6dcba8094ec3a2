package names

import "regexp"

// Topic is a group of missing names that share their advice.
type Topic struct {
	// ID is part of a macro's name in the generated headers.
	ID    string
	Title string
	// Advice becomes preprocessor tokens, so it has no quote, apostrophe, hash or parenthesis.
	Advice  string
	pattern *regexp.Regexp
}

const leaveOut = "Leave this code out where __HIP_PLATFORM_AMD__ is defined"

// Topics lists the topics. A name belongs to the first that matches it, and the last matches every name.
var Topics = []Topic{
	topic("GRAPHICS", "Direct3D, EGL, VDPAU, NvSci and old OpenGL calls", `EGL|Egl|^CUegl|(?i:D3D|VDPAU|NvSci|WGL|^(cuda|cu|CU_?)GL[^o])`,
		"HIP shares graphics memory only through cudaGraphicsGLRegisterBuffer, cudaGraphicsGLRegisterImage and external memory. Use one of those."),
	topic("CLUSTERS", "Thread block clusters", `(?i)cluster`,
		"AMD GPUs have no thread block clusters. Launch plain blocks, and exchange data through global memory."),
	topic("TENSOR_MAPS", "Tensor maps", `(?i)tensor_?map`,
		"AMD GPUs have no tensor memory accelerator. Copy tiles with ordinary loads and stores."),
	topic("CONDITIONAL_NODES", "Conditional graph nodes", `(?i)Conditional|Graph_?Cond`,
		"HIP graphs have no conditional nodes. Decide on the host, or inside the kernel."),
	topic("CONTEXTS", "Green contexts and execution affinity", `(?i)green_?ctx|Dev_?(Sm)?_?Resource|Exec_?Affinity`,
		"To keep work to some of the compute units, use hipExtStreamCreateWithCUMask."),
	topic("JIT", "PTX linking", `^(cuLink|CUlink|CU_JIT|CUjit|CU_TARGET_COMPUTE)`,
		"PTX and cubin files cannot run on an AMD GPU. Build the kernels into the program, or use hipRTC."),
	topic("DEVICE_LAUNCH", "Launches from device code", `(?i)Dev_?Runtime|GetParameterBuffer|Programmatic`,
		"In HIP only the host launches kernels. Launch the dependent kernel from the host, in the same stream."),
	topic("L2_CACHE", "L2 cache control", `(?i)Persisting_?L2|L2_?Fetch`,
		"This only tunes the L2 cache of NVIDIA GPUs. "+leaveOut+"."),
	topic("ATTRIBUTES", "Device attributes", `^(cudaDevAttr|CU_DEVICE_ATTRIBUTE_)`,
		"HIP cannot be asked for this attribute. Read it from cudaGetDeviceProperties if it is there."),
	topic("LT_ALGORITHMS", "Hand-picked cuBLASLt algorithms", `(?i)^cublasLt_?(Matmul_?(Algo|Tile|Stages|Inner)|ALGO_|REDUCTION|NUMERICAL)`,
		"The algorithms of hipBLASLt cannot be configured. Take one from cublasLtMatmulAlgoGetHeuristic."),
	topic("SOLVERS", "cuSOLVER routines", `(?i)^cusolver`,
		"hipSOLVER lacks this part of cuSOLVER. Use its getrf, potrf or geqrf family, or rocSOLVER."),
	topic("OTHER", "Other", ``,
		leaveOut+", and give AMD GPUs another way."),
}

func topic(id, title, pattern, advice string) Topic {
	return Topic{ID: id, Title: title, Advice: advice, pattern: regexp.MustCompile(pattern)}
}

// TopicOf returns the topic of a missing name.
func TopicOf(identifier string) Topic {
	last := len(Topics) - 1
	for _, t := range Topics[:last] {
		if t.pattern.MatchString(identifier) {
			return t
		}
	}
	return Topics[last]
}
