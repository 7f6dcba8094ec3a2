// A kernel named sees_* can tell where the elements of a fragment are, and one named blind_* cannot.
#include <mma.h>

using namespace nvcuda::wmma;

using Sums = fragment<accumulator, 16, 16, 16, float>;
using A = fragment<matrix_a, 16, 16, 16, __half, row_major>;
using B = fragment<matrix_b, 16, 16, 16, __half, col_major>;

struct Tile {
  int trips;
  Sums sums[2];

  __device__ void add(const A& a, const B& b) {
    for (auto& sum : sums) mma_sync(sum, a, b, sum);
    ++trips;
  }
};

__device__ float clipped(float x) { return x < 0 ? 0 : x; }
__device__ float by_lane(float x) { return x * threadIdx.x; }
__device__ void poke(A& a) { reinterpret_cast<unsigned*>(&a)[1] = 0; }
__device__ void halve(Sums& c) {
  for (int i = 0; i < c.num_elements; ++i) c.x[i] /= 2;
}
__device__ void clear(Sums& c) { fill_fragment(c, 0); }
__device__ void bump(float& x) { x += threadIdx.x; }
__device__ void elsewhere(Sums& c);

#define EACH for (int i = 0; i < c.num_elements; i++)
#define KERNEL(name, ...)                                                                        \
  extern "C" __global__ void name(const __half* in, float* out, float alpha, float beta, int n) { \
    A a;                                                                                         \
    B b;                                                                                         \
    Sums c, d;                                                                                   \
    fill_fragment(c, 0);                                                                         \
    load_matrix_sync(d, out, n, mem_row_major);                                                  \
    for (int k = 0; k < n; k += 16) {                                                            \
      load_matrix_sync(a, in + k, n);                                                            \
      load_matrix_sync(b, in + k, n);                                                            \
      mma_sync(c, a, b, c);                                                                      \
    }                                                                                            \
    __VA_ARGS__;                                                                                 \
    store_matrix_sync(out, c, n, mem_row_major);                                                 \
  }

KERNEL(blind_product, d = c)
KERNEL(blind_scaling, EACH c.x[i] = alpha * c.x[i] + beta * d.x[i])
KERNEL(blind_scaling_by_a_ratio, beta /= alpha; const float scale = beta * n; EACH c.x[i] *= scale)
KERNEL(blind_scaling_within_bounds, if (threadIdx.x / 32 < n) {
  EACH c.x[i] *= alpha;
  store_matrix_sync(out, c, n, mem_col_major);
})
KERNEL(blind_scaling_of_many, Sums e[2][3]; for (int m = 0; m < 2; ++m) for (int k = 0; k < 3; ++k) {
  for (unsigned t = 0; t < e[m][k].num_elements; ++t) e[m][k].x[t] = c.x[t] * k;
})
KERNEL(blind_activation, EACH {
  const float x = c.x[i];
  c.x[i] = x > beta ? clipped(x) : fmaxf(expf(x), alpha);
})
KERNEL(blind_narrowing, fragment<accumulator, 16, 16, 16, __half> h; EACH h.x[i] = __float2half(c.x[i]))
KERNEL(blind_members, Tile tile = {}; tile.add(a, b); [&] { c = tile.sums[1]; }())
KERNEL(blind_filling_of_many, Sums e[4]; for (auto& each : e) fill_fragment(each, 0); if (n > 1) halve(c))
KERNEL(blind_helpers, clear(d); halve(c))
KERNEL(blind_filling, fragment<accumulator, 16, 16, 16, __half> h; fill_fragment(h, 0.0f);
       fill_fragment(h, __float2half(alpha)); fill_fragment(c, beta))

KERNEL(sees_a_filling_by_lane, fill_fragment(c, out[threadIdx.x / 4]))
KERNEL(sees_a_filling_of_halves_by_lane, fill_fragment(a, __float2half(threadIdx.x)))
KERNEL(sees_a_filling_in_a_branch, if (threadIdx.x < 4) clear(c))
KERNEL(sees_a_scale_set_in_a_call, bump(alpha); EACH c.x[i] *= alpha)
KERNEL(sees_a_scale_set_by_its_address, float* p = &alpha; *p = threadIdx.x; EACH c.x[i] *= alpha)
KERNEL(sees_another_shape, fragment<accumulator, 32, 8, 16, float> e; EACH e.x[i] = c.x[i])
KERNEL(sees_another_depth, fragment<accumulator, 16, 16, 8, float> e; EACH e.x[i] = c.x[i])
KERNEL(sees_one_element, c.x[2] = 0)
KERNEL(sees_some_elements, for (int i = 0; i < 4; ++i) c.x[i] = 0)
KERNEL(sees_other_elements, for (int i = 1; i < 8; ++i) c.x[i] = 0)
KERNEL(sees_every_second_element, for (int i = 0; i < 8; i += 2) c.x[i] = 0)
KERNEL(sees_a_neighbour, EACH c.x[i] = d.x[i ^ 1])
KERNEL(sees_a_bias, EACH c.x[i] += out[i % 2 + threadIdx.x % 4 * 2])
KERNEL(sees_the_counter, EACH if (i & 2) c.x[i] = 0)
KERNEL(sees_a_second_counter, EACH c.x[i] = ++n)
KERNEL(sees_a_scale_by_lane, const float scale = out[threadIdx.x / 4]; EACH c.x[i] *= scale)
KERNEL(sees_a_scale_set_in_a_branch, if (threadIdx.x > 3) alpha = 0; EACH c.x[i] *= alpha)
KERNEL(sees_a_scale_set_later, for (int k = 0; k < 2; ++k) {
  EACH c.x[i] *= alpha;
  alpha = threadIdx.x;
})
KERNEL(sees_a_scale_of_the_trip_before, float scale = 0; for (int k = 0; k < 2; ++k) {
  scale += alpha;
  alpha = threadIdx.x;
  EACH c.x[i] *= scale;
})
KERNEL(sees_the_lane, EACH c.x[i] *= threadIdx.x)
KERNEL(sees_the_lane_in_a_call, EACH c.x[i] = by_lane(c.x[i]))
KERNEL(sees_a_branch_by_lane, if (threadIdx.x < 4) EACH c.x[i] = 0)
KERNEL(sees_the_other_side_of_a_branch, if (threadIdx.x < 4) n = 16; else EACH c.x[i] = 0)
KERNEL(sees_a_call_in_a_branch, if (threadIdx.x < 4) halve(c))
KERNEL(sees_trips_by_lane, for (int k = 0; k < 4; ++k) {
  EACH c.x[i] *= 2;
  if (k == threadIdx.x) break;
})
KERNEL(sees_trips_of_a_while, do { EACH c.x[i] *= 2; } while (++n < threadIdx.x))
KERNEL(sees_trips_before_a_break, while (true) {
  EACH c.x[i] *= 2;
  if (++n > threadIdx.x) break;
})
KERNEL(sees_a_break, EACH {
  if (c.x[i] < 0) break;
  c.x[i] = 0;
})
KERNEL(sees_a_store, EACH* out++ = c.x[i])
KERNEL(sees_a_sum, EACH alpha += c.x[i]; out[threadIdx.x] = alpha)
KERNEL(sees_a_factor, EACH a.x[i] = c.x[i])
KERNEL(sees_the_array, reinterpret_cast<float2*>(c.x)->y = 0)
KERNEL(sees_the_bytes, reinterpret_cast<float4&>(c).y = 0)
KERNEL(sees_the_bytes_in_a_call, poke(a))
KERNEL(sees_the_bytes_of_a_member, Tile tile; Tile* p = &tile; *out = reinterpret_cast<float*>(p->sums)[9])
KERNEL(sees_a_copy_from_memory, __builtin_memcpy(&c, out, sizeof c))
KERNEL(sees_a_fragment_in_memory, reinterpret_cast<Sums*>(out)[threadIdx.x] = c)
KERNEL(sees_a_shared_fragment, __shared__ Sums all[32]; all[threadIdx.x] = c)
KERNEL(sees_what_it_cannot_read, elsewhere(c))
