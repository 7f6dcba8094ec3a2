#include "histogram.cuh"

#include <thrust/for_each.h>

#include <cub/block/block_scan.cuh>

namespace {

// Two neighbouring bins share a 32-bit word, and an update of one must leave the other alone.
struct CountInto {
  __half* bins;
  __device__ void operator()(float value) const { atomicAdd(&bins[int(value * kBins)], __float2half(1)); }
};

__global__ void Scan(const __half* bins, float* totals) {
  using BlockScan = cub::BlockScan<float, kBins>;
  __shared__ BlockScan::TempStorage storage;
  BlockScan(storage).InclusiveSum(__half2float(bins[threadIdx.x]), totals[threadIdx.x]);
}

}  // namespace

thrust::device_vector<__half> Histogram(const thrust::device_vector<float>& values) {
  thrust::device_vector<__half> bins(kBins, __float2half(0));
  thrust::for_each(values.begin(), values.end(), CountInto{bins.data().get()});
  return bins;
}

thrust::device_vector<float> Cumulate(const thrust::device_vector<__half>& bins) {
  thrust::device_vector<float> totals(kBins);
  Scan<<<1, kBins>>>(bins.data().get(), totals.data().get());
  return totals;
}
