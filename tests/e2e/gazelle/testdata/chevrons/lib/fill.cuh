#pragma once

template <typename T>
__global__ void FillKernel(T* out, T value) { out[threadIdx.x] = value; }

template <typename T>
void Fill(T* out, int n, T value) { FillKernel<T> << <1, n >> > (out, value); }
