package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// The sources are plain HIP, so that CMake needs no help with them and parses less than rules_hip does.
var kernels = map[string]string{
	"small": `#include <hip/hip_runtime.h>

__global__ void smooth%[1]d(const float* x, float* y, int n) {
  __shared__ float tile[256];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  tile[threadIdx.x] = i < n ? x[i] * %[2]d.0f : 0.0f;
  __syncthreads();
  if (i < n) y[i] = sqrtf(tile[threadIdx.x] + tile[255 - threadIdx.x]);
}

void launch%[1]d(const float* x, float* y, int n) { smooth%[1]d<<<(n + 255) / 256, 256>>>(x, y, n); }
`,
	"cub": `#include <hip/hip_runtime.h>

#include <hipcub/hipcub.hpp>

__global__ void scan%[1]d(float* x) {
  using Scan = hipcub::BlockScan<float, 256>;
  __shared__ typename Scan::TempStorage storage;
  Scan(storage).InclusiveSum(x[threadIdx.x] * %[2]d.0f, x[threadIdx.x]);
}

hipError_t total%[1]d(void* scratch, size_t& bytes, float* x, float* sum, int n) {
  scan%[1]d<<<1, 256>>>(x);
  return hipcub::DeviceReduce::Sum(scratch, bytes, x, sum, n);
}
`,
	"shuffles": `template <int kCount>
__device__ float spread(float x) {
  x += __shfl_xor_sync(0xffffffff, x * %[2]d.0f, 1 << kCount %% 5);
  if constexpr (kCount > 1) x = spread<kCount - 1>(x);
  return x;
}

__global__ void spread%[1]d(float* x) { x[threadIdx.x] = spread<265>(x[threadIdx.x]); }
`,
	"thrust": `#include <thrust/device_vector.h>
#include <thrust/functional.h>
#include <thrust/transform_reduce.h>

struct Scale%[1]d {
  __host__ __device__ float operator()(float x) const { return x * %[2]d.0f; }
};

float total%[1]d(const thrust::device_vector<float>& x) {
  return thrust::transform_reduce(x.begin(), x.end(), Scale%[1]d(), 0.0f, thrust::plus<float>());
}
`,
}

func writeKernel(dir, set string, index, factor int) error {
	path := filepath.Join(dir, set, fmt.Sprintf("kernel%d.hip", index))
	return errors.Join(
		os.MkdirAll(filepath.Dir(path), 0o755),
		os.WriteFile(path, fmt.Appendf(nil, kernels[set], index, factor), 0o644),
	)
}

func writeSources(dir string, files, heavyFiles int) error {
	for set, count := range map[string]int{"small": files, "cub": heavyFiles, "shuffles": shuffleFiles, "thrust": heavyFiles} {
		for index := range count {
			if err := writeKernel(dir, set, index, index+2); err != nil {
				return err
			}
		}
	}
	return nil
}
