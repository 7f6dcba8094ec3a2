#pragma once

extern __device__ int total;
__device__ void Add(int amount);
__device__ void Left();
__device__ void Right();

// Set by a library that nothing refers to.
extern void (*plugin)();
