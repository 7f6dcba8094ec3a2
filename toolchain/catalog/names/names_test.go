package names

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLacking(t *testing.T) {
	for identifier, want := range map[string]string{
		"cudaLaunchAttributeClusterDimension": "no thread block clusters",
		"cuTensorMapEncodeTiled":              "no tensor memory accelerator",
		"cudaGraphConditionalHandleCreate":    "no conditional nodes",
		"cudaGraphicsD3D11RegisterResource":   "shares graphics memory",
		"cuCoredumpGetAttributeGlobal":        "__HIP_PLATFORM_AMD__",
		"cuEGLStreamConsumerConnect":          "shares graphics memory",
		"cuLinkCreate":                        "PTX and cubin",
		"cublasLtMatmulAlgoGetIds":            "cublasLtMatmulAlgoGetHeuristic",
		"cublasSmatinvBatched":                "__HIP_PLATFORM_AMD__",

		"cudaMalloc":                 "",
		"cudaGetDeviceProperties":    "",
		"cudaErrorMisalignedAddress": "",
		"cublasInit":                 "",
		"cudaCheck":                  "",
	} {
		advice, lacks := Lacking(identifier)
		assert.Equal(t, want != "", lacks, identifier)
		assert.Contains(t, advice, want, identifier)
	}
}

func TestEveryTopicIsUsedAndCanBeAMacroArgument(t *testing.T) {
	used := map[string]bool{}
	for name := range missing() {
		used[TopicOf(name).ID] = true
	}
	for _, topic := range Topics {
		assert.True(t, used[topic.ID], topic.ID)
		assert.False(t, strings.ContainsAny(topic.Advice, `"'#\()`), topic.ID)
	}
}
