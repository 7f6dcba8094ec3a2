__constant__ float weights[2] = {0.25f, 0.75f};

__device__ float weight(int lane) { return weights[lane & 1]; }
