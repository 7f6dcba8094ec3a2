#pragma once

// Computes the dot product of two host arrays on the GPU. Returns null, or the name of the CUDA error.
const char* Dot(const float* x, const float* y, int n, float* result);
