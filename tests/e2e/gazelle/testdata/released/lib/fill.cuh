#pragma once

__global__ void Fill(int* value);

inline void Launch(int* value) { Fill << <1, 1 >> > (value); }
