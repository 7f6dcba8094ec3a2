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

// Defaults are those of the attributes.
type Defaults struct {
	Claims
	Compat string `json:"compat"`
}

//go:embed defaults.bzl
var source string

// Default returns what holds for a target that says nothing.
var Default = sync.OnceValue(func() Defaults { return bzljson.Table[Defaults]("defaults.bzl", source) })
