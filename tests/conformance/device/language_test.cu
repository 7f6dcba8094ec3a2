// What a CUDA program may write without including anything, and what it may define for itself.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <algorithm>
#include <type_traits>

#include "tests/conformance/expect.h"
#include "tests/conformance/device/host_types.h"

static_assert(alignof(float2) == 8 && alignof(float4) == 16 && sizeof(float3) == 12 && sizeof(char3) == 3,
              "");
static_assert(std::is_trivially_copyable<float4>::value && std::is_standard_layout<float4>::value, "");
static_assert(!std::is_convertible<float, float4>::value, "");

// Unlike HIP's, these do not work component by component, so it shows which ones are called.
__host__ __device__ float2 operator*(float2 a, float2 b) {
  return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}
__host__ __device__ float2 operator/(const float2& a, const float2& b) { return {a.x / b.x, 0}; }
__host__ __device__ float2 operator+(float2 a, float b) { return {a.x + b, a.y}; }
__host__ __device__ float2 operator-(float2& a) { return {a.x, -a.y}; }
__host__ __device__ void operator*=(float2& a, float2 b) { a = a * b; }
__host__ __device__ void operator+=(float2& a, float b) { a.x += b; }
__host__ __device__ float2& operator-=(float2& a, const float2& b) { return a.y -= b.x, a; }
__host__ __device__ void operator/=(float2& a, double b) { a.x /= b; }

__host__ __device__ void expect_own_operators() {
  float2 z = {1, 2};
  const float2 i = {0, 1};
  EXPECT((z * i).x == -2 && (z / z).y == 0 && (z + 1.0f).y == 2 && (-z).x == 1);
  z *= i, z += 4, z -= z, z /= 2.0f;
  EXPECT(z.x == 1 && z.y == -1);
}

__constant__ float4 kPartial = {5, 6};

__global__ void vectors() {
  expect_own_operators();
  __shared__ int4 shared[2];
  const float4 zero = {0};
  const int3 unset = {};
  shared[1] = {1, 2, 3};
  EXPECT(zero.w == 0 && unset.z == 0);
  const float4 first = {7.0f}, braced{7.0f};
  EXPECT(first.x == 7 && first.y == 0 && braced.w == 0);
  EXPECT(shared[1].z == 3 && shared[1].w == 0 && kPartial.y == 6 && kPartial.z == 0);
  const uint3 index = blockDim;
  const dim3 size = index;
  const uint3 back = size, self = threadIdx;
  EXPECT(back.x == 1 && back.y == 1 && self.z == 0);
#ifdef __HIP__
  // ROCm's headers and ported code still have HIP's operators.
  int4 v = 2 * make_int4(1, 2, 3, 4) + 1;
  v += v * v / make_int4(3, 5, 7, 9);
  EXPECT(v == make_int4(6, 10, 14, 18) && -v != v && (v >> 1).w == 9 && (20 - v).z == 6 && (~++v).x == -8);
#endif
}

// CUDA has none of these, so projects write them. HIP, or the prelude, has them all.
__device__ float atomicMax(float*, float) { return 42; }
__device__ double atomicExch(double*, double) { return 43; }
__device__ float3 __ldg(const float3*) { return {44, 0, 0}; }
__device__ float3 __shfl_xor_sync(unsigned, float3, int) { return {45, 0, 0}; }
template <typename T>
__host__ __device__ T max(T, T) {
  return 46;
}

// These it has for recent GPUs, so projects write them for older ones, or for HIP.
#ifdef __HIP__
__device__ __half atomicAdd(__half*, __half) { return __float2half(47); }
static __device__ int __dp4a(int, int, int) { return 48; }
__device__ void __stcs(__nv_bfloat16* address, __nv_bfloat16) { *address = __float2bfloat16(49); }
__device__ int synced;
__device__ void __syncwarp(unsigned = 0xffffffff) { synced = 50; }
#endif

__global__ void own_definitions() {
  float f = 0;
  double d = 0;
  const float3 v = {};
  EXPECT(atomicMax(&f, 1) == 42 && atomicExch(&d, 1) == 43 && __ldg(&v).x == 44 &&
         __shfl_xor_sync(~0u, v, 1).x == 45);
  // CUDA's own overloads come before a template.
  EXPECT(max(short{1}, short{2}) == 46 && max(1, 2) == 2 && max(1u, 2u) == 2);
#ifdef __HIP__
  __half h = __float2half(0);
  __nv_bfloat16 b = __float2bfloat16(0);
  __stcs(&b, b);
  __syncwarp();
  EXPECT(__half2float(atomicAdd(&h, h)) == 47 && __dp4a(1, 1, 1) == 48 && __bfloat162float(b) == 49 &&
         synced == 50);
#endif
}

__host__ __device__ void expect_min() {
  static_assert(std::is_same<decltype(min(1, 1u)), unsigned>::value, "");
  static_assert(std::is_same<decltype(min(char{1}, 1)), int>::value, "");
  static_assert(std::is_same<decltype(min(1.0f, 1.0)), double>::value, "");
  EXPECT(min(-1, 1u) == 1 && min(1.5f, 2.5f) == 1.5f && min(1ll << 40, 1ll << 41) == 1ll << 40);
  using namespace std;
  EXPECT(min(size_t{3}, size_t{2}) == 2 && min(2.5, 1.5) == 1.5);
}

__host__ __device__ bool near(double got, double want, double tolerance = 1e-6) {
  return fabs(got - want) <= tolerance * fmax(1.0, fabs(want));
}

__host__ __device__ void expect_math_beyond_c() {
  EXPECT(near(rsqrtf(16), 0.25) && near(rsqrt(0.25), 2) && near(rcbrt(8.0), 0.5) &&
         near(normcdf(1.0), 0.841344746));
  EXPECT(sinpi(3.0) == 0 && cospi(0.5) == 0 && near(sinpif(-0.25f), -0.707106781) &&
         near(cospif(2.75f), -0.707106781));
}

template <typename Half, typename Pair>
__device__ void expect_16_bit_math(float x, float tolerance) {
  const Half h(x);
  const Pair p(h, Half(2 * x));
#define EXPECT_NEAR(name, exact)                         \
  EXPECT(near(float(h##name(h)), exact(x), tolerance) && \
         near(__high2float(h2##name(p)), exact(2 * x), tolerance))
  EXPECT_NEAR(sin, sinf), EXPECT_NEAR(cos, cosf), EXPECT_NEAR(tanh, tanhf), EXPECT_NEAR(sqrt, sqrtf);
  EXPECT_NEAR(exp, expf), EXPECT_NEAR(exp2, exp2f), EXPECT_NEAR(exp10, exp10f), EXPECT_NEAR(rsqrt, rsqrtf);
  EXPECT_NEAR(log, logf), EXPECT_NEAR(log2, log2f), EXPECT_NEAR(log10, log10f), EXPECT_NEAR(rcp, 1 /);
#undef EXPECT_NEAR
}

__global__ void math() {
  expect_min();
  expect_math_beyond_c();
  const float x = (threadIdx.x + 1) / 16.0f;
  static_assert(
      std::is_same<decltype(rsqrt(x)), float>::value && std::is_same<decltype(erfinv(x)), float>::value, "");
  float sine, cosine;
  sincos(x, &sine, &cosine);
  EXPECT(near(sine * sine + cosine * cosine, 1) && near(__tanhf(x), tanh(double{x}), 1e-3));
  expect_16_bit_math<__half, __half2>(x, 0x1p-10f);
  expect_16_bit_math<__nv_bfloat16, __nv_bfloat162>(x, 0x1p-7f);
}

template <int kRows, int kColumns>
struct Block {
  static constexpr int kThreads = kRows * kColumns;
};

// Read as waves per SIMD, the second bound could not be met.
__global__ void __launch_bounds__(Block<8, 8>::kThreads, 16) bounded(const __grid_constant__ int threads) {
  EXPECT(__syncthreads_count(1) == threads);
}

__global__ void wide_distance(int high, int low) { EXPECT(static_cast<int>(__sad(high, low, 0)) < 0); }

void expect_types_to_cross_compilers() {
  // 3 * 87 needs nine bits, and is a tie that rounds to even.
  const __nv_bfloat162 scaled = scale_on_host(__floats2bfloat162_rn(87, -0.5f), __float2bfloat16(3));
  EXPECT(__low2float(scaled) == 260 && __high2float(scaled) == -1.5f);
  EXPECT(sum_on_host(make_float4(1, 2, 4, 100), __float2half_rz(8.007f), __nv_fp8_e4m3(17.0f)) == 31);
}

int main() {
  expect_types_to_cross_compilers();
  expect_own_operators();
  expect_min();
  expect_math_beyond_c();
  RUN(vectors, 1, 1);
  RUN(own_definitions, 1, 1);
  RUN(math, 1, 32);
  wide_distance<<<1, 1>>>(0x7fffffff, -2);
  expect::collect("wide_distance");
  bounded<<<1, 64>>>(64);
  expect::collect("bounded");
  cudaFuncAttributes attributes;
  OK(cudaFuncGetAttributes(&attributes, bounded));
  EXPECT(attributes.maxThreadsPerBlock == 64);
  return finish();
}
