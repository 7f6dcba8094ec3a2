#pragma once

// Multiplies a host array by a factor, on the GPU. Returns false after a CUDA error.
bool Scale(float* values, int n, float factor);
