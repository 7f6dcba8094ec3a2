// What nvcc's front end lets pass.
#include "tests/conformance/expect.h"

const int warpSize = 32;

template <typename T>
struct Base {
  __device__ virtual T add(T x) const { return x + 1; }
  __device__ static T negate(T x) { return -x; }
  template <int kBy>
  __device__ T times(T x) const { return kBy * x; }
};

template <typename T>
struct Derived : Base<T> {
  __device__ T twice_added(T x) const { return add(add(x)); }
  __device__ static T negated(T x) { return negate(x); }
  __device__ T tripled(T x) const { return this->times<3>(x); }
};

template <int kValue>
__device__ int value() { return kValue; }

struct Limits {
  static constexpr int kDepth = 5;
  static constexpr int kWidth = 4;
};

struct Tile {
  static constexpr int kSide = 3;
  __device__ static constexpr int area() { return 9; }
  Limits limits;

  __device__ int sum(const Limits& given) const {
    constexpr int side = this->kSide;
    static_assert(given.kWidth == 4, "");
    int row[this->kSide] = {1};
    return side + row[2] + value<this->area()>() + value<limits.kWidth>() + value<given.kWidth>();
  }
};

struct Node;
template <typename T>
struct Walker {
  const Node* node;
  __device__ T weight() const { return node->weight + T(4); }
  // Never instantiated.
  __device__ void broken() const { node = this->missing; }
};
struct Node {
  int weight;
};

__device__ int by_case(int which, int x) {
  switch (which) {
    case 0:
      int sum = x + 1, *where = &sum;
      const int fixed = 10;
      auto scaled = 2.5f * x;
      const float2 pair = {scaled,  // The first.
                           1};
      return *where + fixed + pair.x;
    case 1:
      sum = 40;
      return sum + x;
    default:
      return -1;
  }
}

struct Offset {
  int by;
};
__device__ int read(const Offset* offset) { return offset->by; }

__global__ void members() {
  const Derived<int> derived;
  const Node node{6};
  EXPECT(derived.twice_added(1) == 3 && Derived<int>::negated(2) == -2 && derived.tripled(2) == 6);
  EXPECT(Tile().sum(Limits()) == 20 && Walker<int>{&node}.weight() == 10);
  EXPECT(by_case(0, 2) == 18 && by_case(1, 2) == 42 && __LINE__ == 81);
}

__global__ void expressions() {
  int lanes[warpSize] = {1, 2, 3};
  void* cursor = lanes;
  EXPECT(*(int*)(cursor + 4) == 2 && lanes > 0 && (unsigned)cursor % 4 == 0 && read(&Offset()) == 0);
  cursor += 8;
  EXPECT(*(int*)cursor == 3 && (3 > 2 > 1) == 0);
#pragma unroll
  lanes[0] = 0;
#pragma unroll 0
  for (int i = 0; i < 3; ++i) lanes[0] += i;
  EXPECT(lanes[0] == 3);
}

__global__ void shape() { EXPECT(gridDim.y == 2 && blockDim.z == 3); }
#define LAUNCH(kernel, rows) kernel<<<{1, rows}, {1, 1, 3}, 0>>>()

#define ON_DEVICE [=] __device__
template <typename Body>
constexpr int space_of(const Body&) {
  return __nv_is_extended_device_lambda_closure_type(Body) + 2 * __nv_is_extended_host_device_lambda_closure_type(Body);
}
template <typename Body>
__global__ void call(Body body) { EXPECT(body(1) == 3); }

void lambdas(int two) {
  const auto on_device = ON_DEVICE(int x) { return x + two; };
  const auto on_both = [] __host__ __device__(int x) { return 3 * x; };
  EXPECT(space_of(on_device) == 1 && space_of(on_both) == 2 && space_of([] {}) == 0 && space_of(two) == 0 && on_both(1) == 3);
  call<<<1, 1>>>(on_device);
  expect::collect("call");
}

void arrays(int count) {
  double weights[count] = {0.5, 2}, zeros[count] = {0};
  int table[count][2] = {{0}};
  EXPECT(weights[1] == 2 && weights[count - 1] == 0 && zeros[count - 1] == 0 && table[count - 1][1] == 0);
}

namespace outer::inner {
template <typename T>
__device__ T add(T a);
}
template <typename T, int kMore>
__device__ T outer::inner::add(T a, T b) {
  return a + b + kMore;
}
__global__ void undeclared_overload() { EXPECT((outer::inner::add<int, 3>(1, 2) == 6)); }

#include <cinttypes>
extern "C"__global__ void tight_macros() { EXPECT(sizeof("%"PRIu8) == 3); }

main(int argc, char**) {
  EXPECT(sizeof("at "__FILE__) == 3 + sizeof(__FILE__));
  RUN(tight_macros, 1, 1);
  RUN(members, 1, 1);
  RUN(expressions, 1, 1);
  RUN(undeclared_overload, 1, 1);
  LAUNCH(shape, 2u);
  expect::collect("shape");
  lambdas(2);
  arrays(argc + 3);
  return finish();
}
