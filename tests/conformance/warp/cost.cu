// Warp idioms, as CUDA code has them and, under compat = "off", as they would be ported by hand to 32-lane
// waves.
#ifdef __CUDACC__
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#define SHUFFLE(form, ...) __shfl##form##_sync(0xffffffff, __VA_ARGS__)
#define VOTE(name, predicate) __##name##_sync(0xffffffff, predicate)
#else
#include <hip/hip_runtime.h>
#define SHUFFLE(form, ...) __shfl##form(__VA_ARGS__)
#define VOTE(name, predicate) __##name(predicate)
#endif

extern "C" {

__global__ void butterfly(float* data) {
  float v = data[threadIdx.x];
  for (int step = 16; step > 0; step /= 2) v += SHUFFLE(_xor, v, step);
  data[threadIdx.x] = v;
}

__global__ void fold_and_broadcast(double* data) {
  double v = data[threadIdx.x];
  for (int step = 16; step > 0; step /= 2) v += SHUFFLE(_down, v, step);
  data[threadIdx.x] = SHUFFLE(, v, 0);
}

__global__ void scan(int* data) {
  int v = data[threadIdx.x];
  for (unsigned step = 1; step < 32; step *= 2) {
    const int below = SHUFFLE(_up, v, step);
    if (threadIdx.x % 32 >= step) v += below;
  }
  data[threadIdx.x] = v;
}

__global__ void gather(int* data, int width) {
  data[threadIdx.x] = SHUFFLE(, data[threadIdx.x], data[0], width);
}

__global__ void ballot(unsigned* data) { data[threadIdx.x] = VOTE(ballot, data[threadIdx.x] > 7); }

__global__ void any_and_all(int* data) {
  const int v = data[threadIdx.x];
  data[threadIdx.x] = VOTE(any, v > 7) + 2 * VOTE(all, v > 3);
}

__global__ void tile_sum(float* data) {
  float v = data[threadIdx.x];
#ifdef __CUDACC__
  namespace cg = cooperative_groups;
  v = cg::reduce(cg::tiled_partition<32>(cg::this_thread_block()), v, cg::plus<float>());
#else
  for (int step = 16; step > 0; step /= 2) v += __shfl_xor(v, step);
#endif
  data[threadIdx.x] = v;
}

}  // extern "C"
