#include "lane.cuh"
__global__ void store(unsigned* out) { *out = lane(); }
