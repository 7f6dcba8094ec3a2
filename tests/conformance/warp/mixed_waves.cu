// Code that was ported to both wave sizes, for a build in which the architectures differ.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace cg = cooperative_groups;

__global__ void wave_sums(int* data) {
  int v = data[threadIdx.x];
  for (int step = warpSize / 2; step > 0; step /= 2) v += __shfl_xor_sync(~0ull, v, step);
  v += __popcll(__ballot_sync(__activemask(), v > 0)) + __reduce_max_sync(~0ull, v);
  data[threadIdx.x] = cg::reduce(cg::tiled_partition<64>(cg::this_thread_block()), v, cg::plus<int>());
}
