// Package nvcc says which CUDA the compat headers claim to be: the defaults of defaults.bzl, and nvcc's macros.
package nvcc

import (
	_ "embed"
	"sync"

	"github.com/rules-hip/rules_hip/toolchain/catalog/bzljson"
)

// Claims are the values of __CUDA_ARCH__ and CUDART_VERSION.
type Claims struct {
	Arch    int `json:"cuda_arch"`
	Version int `json:"cuda_version"`
}

//go:embed defaults.bzl
var source string

// Default returns what holds for a target that says nothing.
var Default = sync.OnceValue(func() (claims Claims) {
	if err := bzljson.Decode(source, &claims); err != nil {
		panic("toolchain/catalog/nvcc/defaults.bzl: " + err.Error())
	}
	return claims
})
