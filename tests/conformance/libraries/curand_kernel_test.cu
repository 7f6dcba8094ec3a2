// The properties of cuRAND's device functions. tests/libraries/curand compares their numbers with NVIDIA's.
#include <curand_kernel.h>

#include "tests/conformance/array.h"
#include "tests/conformance/expect.h"

constexpr int kThreads = 64, kDraws = 256;

// A program's own functions may have any name.
template <typename State>
__device__ float uniform(State* state) {
  return 2 * curand_uniform(state);
}

// Gives the means of a uniform, a normal and a squared normal draw, whether skipping ahead equals drawing,
// and the mean of a Poisson draw over its rate.
template <typename State>
__global__ void draw(float* out) {
  State state, skipped;
  curand_init(1234, threadIdx.x, 0, &state);
  curand_init(1234, threadIdx.x, 1, &skipped);
  curand(&state);
  atomicAdd(&out[3], curand(&state) == curand(&skipped) ? 1.0f / kThreads : 0);
  float uniform = 0, normal = 0, squared = 0, arrivals = 0;
  for (int i = 0; i < kDraws; ++i) {
    uniform += ::uniform(&state) / 2;
    arrivals += curand_poisson(&state, 100) / 100.0f;
    const float value = curand_normal(&state);
    normal += value;
    squared += value * value;
  }
  atomicAdd(&out[0], uniform / (kThreads * kDraws));
  atomicAdd(&out[1], normal / (kThreads * kDraws));
  atomicAdd(&out[2], squared / (kThreads * kDraws));
  atomicAdd(&out[4], arrivals / (kThreads * kDraws));
}

__global__ void draw_four(int* out) {
  __shared__ curandStatePhilox4_32_10_t state;
  curand_init(1, 0, 0, &state);
  curandStatePhilox4_32_10_t copy = state;
  const uint4 four = curand4(&state);
  *out = four.x == curand(&copy) && four.y == curand(&copy);
}

template <typename State>
void check_moments() {
  Array<float> out(5);
  draw<State><<<1, kThreads>>>(out);
  // Over four standard errors for each mean.
  EXPECT(near(out.read(), {0.5, 0, 1, 1, 1}, 0.05));
}

int main() {
  check_moments<curandState>();
  check_moments<curandStateMRG32k3a>();
  check_moments<curandStatePhilox4_32_10_t>();
  Array<int> same(1);
  draw_four<<<1, 1>>>(same);
  EXPECT(same.read() == Ints{1});
  return finish();
}
