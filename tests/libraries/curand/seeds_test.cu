// A seed gives the numbers that it gives on an NVIDIA GPU. There, with --record, this prints
// testdata/curand.inc.
#include <curand.h>
#include <curand_kernel.h>

#include <cstring>
#include <random>
#include <type_traits>

#include "tests/conformance/array.h"
#include "tests/conformance/expect.h"

constexpr double kRecorded[] = {
#include "tests/libraries/curand/testdata/curand.inc"
};

struct Digest {
  double value, tolerance;
  int line;
};
std::vector<Digest> digests;

// A sum that any change of a number or of its place changes. Normal numbers differ in the last bits of
// log and sin, and those errors do not all cancel.
template <typename T>
void digest(const std::vector<T>& numbers, double tolerance, int line) {
  double sum = 0;
  for (size_t i = 0; i < numbers.size(); ++i) sum += numbers[i] * (0.5 + i * 7919 % 1024 / 1024.0);
  digests.push_back(
      {sum, tolerance * (std::sqrt(numbers.size()) + numbers.size() / 100) + 1e-13 * std::fabs(sum), line});
}

constexpr double kExact = 0, kSingle = 5e-6, kDouble = 1e-13;
constexpr int kThreads = 8, kDraws = 9;

template <typename State, typename Draw>
__global__ void draw(double* out, unsigned long long seed, Draw next) {
  State state;
  curand_init(seed, threadIdx.x * threadIdx.x * 0x12345678ull, threadIdx.x * 0x100000003ull, &state);
  for (int i = 0; i < kDraws; ++i) out[threadIdx.x * kDraws + i] = next(&state);
}

template <typename State, typename Draw>
void draws(double tolerance, int line, Draw next) {
  const Array<double> out(kThreads * kDraws);
  std::vector<double> all;
  for (const unsigned long long seed : {0ull, 1234ull, 0xfedcba9876543210ull}) {
    draw<State><<<1, kThreads>>>(out, seed, next);
    for (const double each : out.read()) all.push_back(each);
  }
  digest(all, tolerance, line);
}

#define DRAWS(tolerance, ...) \
  draws<State>(tolerance, __LINE__, [] __device__(State * s) -> double { __VA_ARGS__; })

template <typename Vector>
__device__ double of2(Vector v) {
  return v.x + 0.5 * v.y;
}

template <typename Vector>
__device__ double of4(Vector v) {
  return of2(v) + 0.25 * v.z + 0.125 * v.w;
}

template <typename State>
void device_functions() {
  DRAWS(kExact, return curand(s));
  DRAWS(kExact, skipahead(1000003ull, s); skipahead_sequence(77ull, s); return curand(s));
  DRAWS(kExact, return curand_uniform(s));
  DRAWS(kExact, return curand_uniform_double(s));
  DRAWS(kSingle, return curand_normal(s));
  DRAWS(kDouble, return curand_normal_double(s));
  DRAWS(kSingle, return of2(curand_normal2(s)));
  DRAWS(kDouble, return of2(curand_normal2_double(s)));
  DRAWS(kSingle, return curand_log_normal(s, 0.5f, 0.25f));
  DRAWS(kDouble, return curand_log_normal_double(s, 0.5, 0.25));
  DRAWS(kSingle, return of2(curand_log_normal2(s, 0.5f, 0.25f)));
  DRAWS(kDouble, return of2(curand_log_normal2_double(s, 0.5, 0.25)));
  // The spare of one distribution is of no use to the other.
  DRAWS(kSingle, curand_normal(s); return curand_log_normal(s, 0, 0.25f));
  DRAWS(kExact, return curand_poisson(s, 7.5));
  DRAWS(kExact, return curand_poisson(s, 1e5));
}

void philox_functions() {
  using State = curandStatePhilox4_32_10;
  DRAWS(kExact, return of4(curand4(s)));
  DRAWS(kExact, return of4(curand_Philox4x32_10(curand4(s), make_uint2(3, 4))));
  DRAWS(kExact, return of4(curand_uniform4(s)));
  DRAWS(kExact, return of2(curand_uniform2_double(s)));
  DRAWS(kExact, return of4(curand_uniform4_double(s)));
  DRAWS(kSingle, return of4(curand_normal4(s)));
  DRAWS(kDouble, return of4(curand_normal4_double(s)));
  DRAWS(kSingle, return of4(curand_log_normal4(s, 0.5f, 0.25f)));
  DRAWS(kDouble, return of4(curand_log_normal4_double(s, 0.5, 0.25)));
  DRAWS(kExact, return of4(curand_poisson4(s, 7.5)));
  DRAWS(kExact, return of4(curand_poisson4(s, 1e5)));
}

template <typename Word, typename State, typename Scrambled>
__global__ void draw_sobol(double* out, Word* directions) {
  State state;
  Scrambled scrambled;
  curand_init(directions, Word(threadIdx.x * 0x100000001ull), &state);
  curand_init(directions, Word(0x123456789abcdef1ull), threadIdx.x, &scrambled);
  out += threadIdx.x * 6;
  out[0] = curand_normal(&state);
  out[1] = curand_log_normal_double(&state, 0, 0.25);
  out[2] = curand_uniform(&state);
  out[3] = curand_uniform_double(&scrambled);
  out[4] = curand(&state) / double(~Word());
  out[5] = curand(&scrambled) % 1000;
}

template <typename Word, typename State, typename Scrambled>
void sobol_functions() {
  std::vector<Word> directions;
  for (int bit = 8 * sizeof(Word); bit-- > 0;) directions.push_back(Word(1) << bit | Word(bit));
  const Array<Word> on_device(directions);
  const Array<double> out(kThreads * 6);
  draw_sobol<Word, State, Scrambled><<<1, kThreads>>>(out, on_device);
  digest(out.read(), kSingle, __LINE__);
}

template <typename T, typename Generate>
void generate(bool on_host, size_t count, double tolerance, int line, Generate fill) {
  std::vector<T> numbers(count);
  const Array<T> on_device(on_host ? 1 : count);
  const curandStatus_t status = fill(on_host ? numbers.data() : on_device.data());
  if (status != CURAND_STATUS_SUCCESS) return digests.push_back({double(status), 0, line});
  digest(on_host ? numbers : on_device.read(), tolerance, line);
}

#define GENERATE(T, tolerance, ...) \
  generate<T>(on_host, n, tolerance, __LINE__, [&](T* out) { return __VA_ARGS__; })

// Where a generator goes on depends on all that it was asked before.
void host_functions(curandRngType_t type, bool on_host) {
  curandGenerator_t g;
  OK(on_host ? curandCreateGeneratorHost(&g, type) : curandCreateGenerator(&g, type));
  std::mt19937 chance(type + on_host);
  for (int step = 0; step < 42; ++step) {
    const size_t n = 1 + chance() % (step % 8 == 3 ? 400000 : 12);
    switch (chance() % 7) {
      case 0:
        GENERATE(float, kExact, curandGenerateUniform(g, out, n));
        break;
      case 1:
        GENERATE(double, kExact, curandGenerateUniformDouble(g, out, n));
        break;
      case 2:
        GENERATE(float, kSingle, curandGenerateNormal(g, out, n, 1, 0.5f));
        break;
      case 3:
        GENERATE(double, kDouble, curandGenerateNormalDouble(g, out, n, 1, 0.5));
        break;
      case 4:
        GENERATE(float, kSingle, curandGenerateLogNormal(g, out, n, 0.5f, 0.25f));
        break;
      case 5:
        GENERATE(double, kDouble, curandGenerateLogNormalDouble(g, out, n, 0.5, 0.25));
        break;
      default:
        GENERATE(unsigned, kExact, curandGenerate(g, out, n));
    }
    if (step == 6 || step == 12) OK(curandSetPseudoRandomGeneratorSeed(g, 0x123456789ull));
    if (step == 20) OK(curandSetGeneratorOffset(g, 1000003));
    if (step == 28) OK(curandGenerateSeeds(g));
    if (step == 33) OK(curandSetGeneratorOrdering(g, CURAND_ORDERING_PSEUDO_LEGACY));
  }
  OK(curandDestroyGenerator(g));
}

int main(int argc, char** argv) {
  EXPECT(sizeof(curandState) == 48 && sizeof(curandStateMRG32k3a) == 48 &&
         sizeof(curandStatePhilox4_32_10) == 64);
  EXPECT(std::is_trivial_v<curandState>);
  device_functions<curandState>();
  device_functions<curandStateMRG32k3a>();
  device_functions<curandStatePhilox4_32_10>();
  philox_functions();
  sobol_functions<unsigned, curandStateSobol32, curandStateScrambledSobol32>();
  sobol_functions<unsigned long long, curandStateSobol64, curandStateScrambledSobol64>();
  for (const auto type :
       {CURAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_PSEUDO_MRG32K3A, CURAND_RNG_PSEUDO_PHILOX4_32_10}) {
    for (const bool on_host : {false, true}) host_functions(type, on_host);
  }
  if (argc == 2 && std::strcmp(argv[1], "--record") == 0) {
    for (const Digest& each : digests) std::printf("%.16g,\n", each.value);
    return 0;
  }
  EXPECT(digests.size() == std::size(kRecorded));
  for (size_t i = 0; i < digests.size() && i < std::size(kRecorded); ++i) {
    const auto [value, tolerance, line] = digests[i];
    const bool same = std::fabs(value - kRecorded[i]) <= tolerance;
    if (!same) std::printf("digest %zu, of line %d, is %.16g and not %.16g\n", i, line, value, kRecorded[i]);
    EXPECT(same);
  }
  return finish();
}
