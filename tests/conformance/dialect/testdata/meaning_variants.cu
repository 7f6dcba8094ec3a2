// What clang would compile with another meaning than nvcc's, and CUDA's own types.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <functional>
#include <type_traits>
#include <vector>

#include "tests/conformance/expect.h"

#if defined(__NVCC__) && defined(__HIPCC__)
#error "HIP on an NVIDIA GPU is not supported."
#endif
#pragma nv_diag_suppress 177

std::vector<std::function<int()>> registered;
#define REGISTER(name, value)                                           \
  namespace {                                                           \
  const bool name = (registered.push_back([] { return value; }), true); \
  }
#define EACH(apply) apply(first, 1) apply(second, 2)
EACH(REGISTER)
REGISTER(third, 3)

namespace hooks {
auto low = [](int x) { return x - 1; };
}  // namespace hooks
namespace hooks {
auto high = [by = 1](int x) { return x + by; };
}  // namespace hooks

#define TABLE __constant__ const
struct Colour {
  char name[4];
  float weight;
};
namespace tables {
TABLE Colour colours[] = {{"red", 0.5f}, {"tan", 2}};
__device__ const short grid[2][3] = {{1, 2, 3}, {4, 5, 6}}, lone[1] = {7};
static __constant__ constexpr float2 corner = {8, 9};
}  // namespace tables
__device__ const int sparse[300] = {1, 2};
__device__ int one() { return 1; }
typedef int (*Function)();
__device__ const Function functions[] = {one};
template <class T>
__device__ const T powers[3] = {1, 10, 100};
template <int kSize>
__constant__ const char* const names[kSize] = {"no", "yes"};
#define DECLARE(name, ...) __device__ const int name##_table[] = {__VA_ARGS__}
DECLARE(odd, 1, 3, 5);
typedef const float Weight;
__constant__ Weight weights[] = {0.25f, 0.75f};

__global__ void read_tables() {
  const int i = threadIdx.x;
  EXPECT(tables::colours[i].weight == 0.5f && tables::grid[1][i] == 4 && sparse[i] == 1 &&
         functions[i]() == 1);
}

void read_tables_on_host(int i) {
  EXPECT(tables::colours[i].name[0] == 't' && tables::colours[i].weight == 2 && tables::grid[i][2] == 6);
  EXPECT(tables::lone[i - 1] == 7 && (&tables::corner)[i - 1].y == 9 && sparse[i] == 2 &&
         sparse[299 * i] == 0);
  EXPECT(powers<int>[i] == 10 && powers<double>[2 * i] == 100 && odd_table[i] == 3 && weights[i] == 0.75f);
  EXPECT(names<2>[i][0] == 'y');
  short copy[2][3];
  OK(cudaMemcpyFromSymbol(copy, tables::grid, sizeof copy));
  EXPECT(copy[1][1] == 5);
}

__device__ int zero;

template <int kBits>
__device__ unsigned low_bits() {
  return (1u << kBits) - 1;
}

__device__ int no_return(int& x) {
  for (int i = 0; i < 3; ++i) x += i;
}

__global__ void undefined_in_cpp() {
  const int width = 32 + zero;
  unsigned bits = 5;
  bits <<= width + 1;
  // nvcc would decide a comparison of a shift by C++'s rules, without the instruction.
  const volatile long long shifted[] = {bits, -8 >> width, 8 >> (width + 2), 1ll << 2 * width,
                                        -1ll >> 2 * width};
  EXPECT(shifted[0] == 0 && shifted[1] == -1 && shifted[2] == 0 && shifted[3] == 0 && shifted[4] == -1);
  EXPECT(low_bits<32>() == ~0u && low_bits<4>() == 15);
  int sum = zero;
  no_return(sum);
  EXPECT(sum == 3);
}

template <typename Vector, typename = decltype(Vector::w)>
__host__ __device__ Vector operator+(Vector a, Vector) {
  return a;
}
template <typename Vector, typename = decltype(Vector::w)>
__host__ __device__ Vector operator-(const Vector& a) {
  return a;
}
template <typename Vector, typename Scalar, typename = decltype(Vector::w)>
__host__ __device__ void operator*=(Vector& a, Scalar by) {
  a.w = by;
}

struct texture {
  int uchar, ullong;
};
struct uchar {};
enum { HW_ID, pArgs };

static_assert(std::is_same<cudaTextureObject_t, unsigned long long>::value, "");
static_assert(std::is_same<cudaTextureObject_t, cudaSurfaceObject_t>::value, "");
static_assert(std::is_aggregate<char2>::value && std::is_same<decltype(char2::y), signed char>::value, "");
static_assert(alignof(longlong2) == 16 && alignof(short4) == 8 && alignof(double3) == 8, "");
static_assert(std::is_same<std::decay_t<decltype(gridDim)>, dim3>::value, "");

// A library's wrapper, to which a half converts.
struct Narrow {
  __device__ Narrow(__half value) : value(value) {}
  __half value;
};
__device__ Narrow __shfl_xor_sync(unsigned mask, Narrow narrow, int lanes) {
  return __shfl_xor_sync(mask, narrow.value, lanes);
}

__device__ unsigned flat(const uint3& index) { return index.x + 10 * index.y; }

__global__ void types() {
  int4 a = {1, 2, 3, 4};
  a *= 7;
  EXPECT((a + a).x == 1 && (-a).x == 1 && a.w == 7);
  const struct ushort2 pairs[] = {1, 2, 3, 4};
  const double2 named{.x = 1, .y = 2};
  EXPECT(pairs[1].x == 3 && named.y == 2);

  __shared__ uint3 seen[2];
  seen[threadIdx.y] = threadIdx;
  __syncthreads();
  const unsigned& along = zero ? threadIdx.x : threadIdx.y;
  const uint3 size = blockDim;
  const dim3 own = threadIdx;
  EXPECT(seen[1 - threadIdx.y].y == 1 - along && flat(threadIdx) == 10 * own.y && size.y == 2 &&
         sizeof threadIdx == 12);

  // Rounding twice, by way of a float, would give the even neighbour.
  __nv_bfloat16 wide = (1ll << 40) + (1ll << 32) + 1 + zero;
  EXPECT(__bfloat162float(wide) == 0x1.02p40f);
  wide = 3ull;
  __half narrow = 5ull;
  EXPECT(__bfloat162float(wide) == 3 && __half2float(narrow) == 5);
  EXPECT(__half2float(__shfl_xor_sync(3u, Narrow(__float2half(threadIdx.y)), 1).value) == 1 - threadIdx.y);
  __half2 pair = __floats2half2_rn(1, 2);
  pair = {};
  EXPECT(__high2float(pair) == 0);
}

// Half a port to HIP, whose last line is still for 32 lanes.
__global__ void own_branch_for_waves() {
  int sum = 1;
#ifdef __HIP_PLATFORM_AMD__
  for (int distance = 32; distance > 0; distance /= 2) sum += __shfl_xor(sum, distance, 64);
#else
  for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_xor_sync(0xffffffff, sum, distance);
#endif
  EXPECT(sum == 32);
}

int main(int argc, char**) {
  EXPECT(registered[0]() == 1 && registered[1]() == 2 && registered[2]() == 3);
  EXPECT(hooks::low(5) == 4 && hooks::high(5) == 6);
  RUN(read_tables, 1, 1);
  read_tables_on_host(argc);
  RUN(undefined_in_cpp, 1, 1);
  RUN(types, 1, dim3(1, 2));
  RUN(own_branch_for_waves, 1, 64);
  return finish();
}
