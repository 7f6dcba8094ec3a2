__global__ void vote(int* count) { *count = __popc(__ballot_sync(~0u, true)); }

int count_lanes() {
  int* count;
  if (cudaMallocManaged(&count, sizeof(int))) return -1;
  vote<<<1, 32>>>(count);
  return cudaDeviceSynchronize() ? -1 : *count;
}
