// cuRAND's device functions. hipRAND's streams are not cuRAND's, so only their properties are compared.
#include <curand_kernel.h>

#include "tests/conformance/array.h"
#include "tests/conformance/expect.h"

constexpr int kThreads = 64, kDraws = 256;

// Gives the means of a uniform, a normal and a squared normal draw, and whether skipping ahead equals
// drawing.
template <typename State>
__global__ void draw(float* out) {
  State state, skipped;
  curand_init(1234, threadIdx.x, 0, &state);
  curand_init(1234, threadIdx.x, 1, &skipped);
  curand(&state);
  atomicAdd(&out[3], curand(&state) == curand(&skipped) ? 1.0f / kThreads : 0);
  float uniform = 0, normal = 0, squared = 0;
  for (int i = 0; i < kDraws; ++i) {
    uniform += curand_uniform(&state);
    const float value = curand_normal(&state);
    normal += value;
    squared += value * value;
  }
  atomicAdd(&out[0], uniform / (kThreads * kDraws));
  atomicAdd(&out[1], normal / (kThreads * kDraws));
  atomicAdd(&out[2], squared / (kThreads * kDraws));
}

__global__ void draw_four(int* out) {
  curandStatePhilox4_32_10_t state;
  curand_init(1, 0, 0, &state);
  curandStatePhilox4_32_10_t copy = state;
  const uint4 four = curand4(&state);
  *out = four.x == curand(&copy) && four.y == curand(&copy);
}

template <typename State>
void check_moments() {
  Array<float> out(4);
  draw<State><<<1, kThreads>>>(out);
  // Over four standard errors for each mean.
  EXPECT(near(out.read(), {0.5, 0, 1, 1}, 0.05));
}

int main() {
  check_moments<curandState>();
  check_moments<curandStatePhilox4_32_10_t>();
  Array<int> same(1);
  draw_four<<<1, 1>>>(same);
  EXPECT(same.read() == Ints{1});
  return finish();
}
