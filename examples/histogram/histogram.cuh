#pragma once

#include <cuda_fp16.h>
#include <thrust/device_vector.h>

constexpr int kBins = 64;

// Counts values of [0, 1) into kBins bins, in half precision, which is exact up to 2048 to a bin.
thrust::device_vector<__half> Histogram(const thrust::device_vector<float>& values);

// Returns the running totals of the bins.
thrust::device_vector<float> Cumulate(const thrust::device_vector<__half>& bins);
