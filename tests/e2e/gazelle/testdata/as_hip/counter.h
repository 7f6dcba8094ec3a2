#pragma once

struct Counter {
  __host__ __device__ void Add(int step);
  int value;
};
