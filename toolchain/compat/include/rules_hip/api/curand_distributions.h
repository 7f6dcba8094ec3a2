// The distributions of cuRAND's device functions. rocRAND's use other words of an engine, and round them
// otherwise.
#ifndef RULES_HIP_API_CURAND_DISTRIBUTIONS_H_
#define RULES_HIP_API_CURAND_DISTRIBUTIONS_H_

#include <math.h>
#include <rules_hip/api/curand_engines.h>

// Calls are qualified: a program may have a uniform() of its own for these states.
namespace rules_hip {
namespace random {

typedef curandStateMRG32k3a Mrg;
typedef curandStatePhilox4_32_10 Philox;

constexpr double kStep32 = 1 / 4294967296.0, kStep53 = 1 / 9007199254740992.0, kTurn = 6.283185307179586;

// From bits to a number that is above 0, and at most 1.
__host__ __device__ inline float to_float(unsigned word) {
  return float(word) * float(kStep32) + float(kStep32 / 2);
}
__host__ __device__ inline float to_float(Count word) { return to_float(unsigned(word >> 32)); }
__host__ __device__ inline double to_double(unsigned word) { return (word + 1.0) * kStep32; }
__host__ __device__ inline double to_double(Count word) { return (double(word >> 11) + 0.5) * kStep53; }

template <typename State>
__host__ __device__ inline double finest_uniform(State* state) {
  const Count low = curand(state), high = curand(state);
  return (double(low ^ high << 21) + 0.5) * kStep53;
}
__host__ __device__ inline double finest_uniform(Mrg* state) {
  return curand_MRG32k3a(state) * ROCRAND_MRG32K3A_NORM_DOUBLE;
}

template <typename State>
__host__ __device__ inline float uniform(State* state) {
  return to_float(curand(state));
}
__host__ __device__ inline float uniform(Mrg* state) { return float(random::finest_uniform(state)); }

template <typename State>
__host__ __device__ inline float angle(State* state) {
  const float step = float(kStep32) * float(kTurn);
  return fmaf(float(curand(state)), step, step / 2);
}
__host__ __device__ inline float angle(Mrg* state) { return random::uniform(state) * float(kTurn); }

// Box and Muller's two normal numbers.
template <typename State>
__host__ __device__ inline void draw_pair(State* state, float& x, float& y) {
  const float radius = sqrtf(-2 * logf(random::uniform(state))), phase = random::angle(state);
#ifdef __HIP_DEVICE_COMPILE__
  x = radius * __sinf(phase), y = radius * __cosf(phase);
#else
  x = radius * sinf(phase), y = radius * cosf(phase);
#endif
}

template <typename State>
__host__ __device__ inline void draw_pair(State* state, double& x, double& y) {
  const double radius = sqrt(-2 * log(random::finest_uniform(state))), turns = random::finest_uniform(state);
#ifdef __HIP_DEVICE_COMPILE__
  sincospi(2 * turns, &x, &y);
#else
  x = sin(kTurn * turns), y = cos(kTurn * turns);
#endif
  x *= radius, y *= radius;
}

// What is made of a normal number. A state's flag tells for which of these it keeps one.
template <typename T>
struct Standard {
  enum { kFlag = 1 };
  __host__ __device__ T operator()(T x) const { return x; }
};

template <typename T>
struct Logarithmic {
  enum { kFlag = 2 };
  __host__ __device__ T operator()(T x) const { return exp(mean + deviation * x); }
  T mean, deviation;
};

template <typename Pair, typename State, typename Shape>
__host__ __device__ inline Pair two_normals(State* state, Shape shape) {
  decltype(shape(0)) x, y;
  random::draw_pair(state, x, y);
  return Pair{shape(x), shape(y)};
}

template <typename Quad, typename Shape>
__host__ __device__ inline Quad four_normals(Philox* state, Shape shape) {
  decltype(shape(0)) x, y, z, w;
  random::draw_pair(state, x, y);
  random::draw_pair(state, z, w);
  return Quad{shape(x), shape(y), shape(z), shape(w)};
}

template <typename T, typename State, typename Shape>
__host__ __device__ inline T half_a_pair(State* state, int& flag, T& spare, Shape shape) {
  if (flag == Shape::kFlag) {
    flag = 0;
    return spare;
  }
  T x, y;
  random::draw_pair(state, x, y);
  flag = Shape::kFlag;
  spare = shape(y);
  return shape(x);
}

// The last argument is 0. These are preferred, for an engine that keeps a spare.
template <template <typename> class Shape, typename State>
__host__ __device__ inline auto normal(State* state, Shape<float> shape, int)
    -> decltype(state->boxmuller_extra) {
  return random::half_a_pair(state, state->boxmuller_flag, state->boxmuller_extra, shape);
}
template <template <typename> class Shape, typename State>
__host__ __device__ inline auto normal(State* state, Shape<double> shape, int)
    -> decltype(state->boxmuller_extra_double) {
  return random::half_a_pair(state, state->boxmuller_flag_double, state->boxmuller_extra_double, shape);
}

#ifdef __HIP__
// The others take one word for a number, and its quantile. A tail is exact only near 0.
template <template <typename> class Shape, typename T, typename State>
__device__ inline T normal(State* state, Shape<T> shape, long) {
  const auto word = curand(state);
  const int bits = sizeof word == 4 || sizeof(T) == 4 ? 32 : 53;
  const Count rank = word >> (8 * sizeof word - bits), all = Count(1) << bits;
  const bool is_upper = rank > all / 2;
  const T x = T(1.4142135623730951) * erfcinv((2 * T(is_upper ? all - 1 - rank : rank) + 1) / T(all));
  return shape(is_upper ? x : -x);
}
#endif

// For the distributions that are rocRAND's: an engine that it knows.
template <typename State>
__host__ __device__ inline auto lend(State* state, int)
    -> decltype(state->boxmuller_extra, rocrand_state_philox4x32_10()) {
  const Count low = curand(state), high = curand(state);
  return rocrand_state_philox4x32_10(high << 32 | low, 0, 0);
}
template <typename State>
__host__ __device__ inline typename State::base& lend(State* state, long) {
  return *state;
}

// Between these rates cuRAND has an approximation of its own.
constexpr double kLowRate = 64, kHighRate = 4000;

template <typename State>
__host__ __device__ inline unsigned poisson(State* state, double rate, long) {
  auto&& engine = random::lend(state, 0);
  return rocrand_poisson(&engine, rate);
}

template <typename State>
__host__ __device__ inline auto poisson(State* state, double rate, int)
    -> decltype(state->boxmuller_extra, 0u) {
  if (rate > kHighRate)
    return unsigned(sqrt(rate) * random::normal(state, Standard<double>(), 0) + rate + 0.5);
  if (rate >= kLowRate) return random::poisson(state, rate, 0L);
  // Knuth's way: the count of arrivals.
  unsigned count = 0;
  for (float product = expf(float(rate)) * random::uniform(state); product > 1;
       product *= random::uniform(state))
    ++count;
  return count;
}

}  // namespace random
}  // namespace rules_hip

template <typename State>
static inline __host__ __device__ float curand_uniform(State* state) {
  return rules_hip::random::uniform(state);
}

static inline __host__ __device__ float4 curand_uniform4(curandStatePhilox4_32_10* state) {
  using rules_hip::random::to_float;
  const uint4 words = curand4(state);
  return make_float4(to_float(words.x), to_float(words.y), to_float(words.z), to_float(words.w));
}

template <typename State>
static inline __host__ __device__ double curand_uniform_double(State* state) {
  return rules_hip::random::to_double(curand(state));
}

static inline __host__ __device__ double curand_uniform_double(curandStateXORWOW* state) {
  return rules_hip::random::finest_uniform(state);
}

static inline __host__ __device__ double curand_uniform_double(curandStateMRG32k3a* state) {
  return rules_hip::random::finest_uniform(state);
}

static inline __host__ __device__ double2 curand_uniform2_double(curandStatePhilox4_32_10* state) {
  const double x = rules_hip::random::finest_uniform(state);
  return make_double2(x, rules_hip::random::finest_uniform(state));
}

static inline __host__ __device__ double4 curand_uniform4_double(curandStatePhilox4_32_10* state) {
  const double2 first = curand_uniform2_double(state), second = curand_uniform2_double(state);
  return make_double4(first.x, first.y, second.x, second.y);
}

template <typename State>
static inline __host__ __device__ float curand_normal(State* state) {
  return rules_hip::random::normal(state, rules_hip::random::Standard<float>(), 0);
}

template <typename State>
static inline __host__ __device__ float2 curand_normal2(State* state) {
  return rules_hip::random::two_normals<float2>(state, rules_hip::random::Standard<float>());
}

static inline __host__ __device__ float4 curand_normal4(curandStatePhilox4_32_10* state) {
  return rules_hip::random::four_normals<float4>(state, rules_hip::random::Standard<float>());
}

template <typename State>
static inline __host__ __device__ double curand_normal_double(State* state) {
  return rules_hip::random::normal(state, rules_hip::random::Standard<double>(), 0);
}

template <typename State>
static inline __host__ __device__ double2 curand_normal2_double(State* state) {
  return rules_hip::random::two_normals<double2>(state, rules_hip::random::Standard<double>());
}

static inline __host__ __device__ double4 curand_normal4_double(curandStatePhilox4_32_10* state) {
  return rules_hip::random::four_normals<double4>(state, rules_hip::random::Standard<double>());
}

template <typename State>
static inline __host__ __device__ float curand_log_normal(State* state, float mean, float deviation) {
  return rules_hip::random::normal(state, rules_hip::random::Logarithmic<float>{mean, deviation}, 0);
}

template <typename State>
static inline __host__ __device__ float2 curand_log_normal2(State* state, float mean, float deviation) {
  return rules_hip::random::two_normals<float2>(state,
                                                rules_hip::random::Logarithmic<float>{mean, deviation});
}

static inline __host__ __device__ float4 curand_log_normal4(curandStatePhilox4_32_10* state, float mean,
                                                            float deviation) {
  return rules_hip::random::four_normals<float4>(state,
                                                 rules_hip::random::Logarithmic<float>{mean, deviation});
}

template <typename State>
static inline __host__ __device__ double curand_log_normal_double(State* state, double mean,
                                                                  double deviation) {
  return rules_hip::random::normal(state, rules_hip::random::Logarithmic<double>{mean, deviation}, 0);
}

template <typename State>
static inline __host__ __device__ double2 curand_log_normal2_double(State* state, double mean,
                                                                    double deviation) {
  return rules_hip::random::two_normals<double2>(state,
                                                 rules_hip::random::Logarithmic<double>{mean, deviation});
}

static inline __host__ __device__ double4 curand_log_normal4_double(curandStatePhilox4_32_10* state,
                                                                    double mean, double deviation) {
  return rules_hip::random::four_normals<double4>(state,
                                                  rules_hip::random::Logarithmic<double>{mean, deviation});
}

template <typename State>
static inline __host__ __device__ unsigned curand_poisson(State* state, double rate) {
  return rules_hip::random::poisson(state, rate, 0);
}

static inline __host__ __device__ uint4 curand_poisson4(curandStatePhilox4_32_10* state, double rate) {
  if (rate <= rules_hip::random::kHighRate) {
    return uint4{curand_poisson(state, rate), curand_poisson(state, rate), curand_poisson(state, rate),
                 curand_poisson(state, rate)};
  }
  const double4 x = curand_normal4_double(state);
  const auto nearest = [=](double normal) { return unsigned(sqrt(rate) * normal + rate + 0.5); };
  return make_uint4(nearest(x.x), nearest(x.y), nearest(x.z), nearest(x.w));
}

template <typename State>
static inline __host__ __device__ unsigned curand_discrete(State* state,
                                                           curandDiscreteDistribution_t distribution) {
  auto&& engine = rules_hip::random::lend(state, 0);
  return rocrand_discrete(&engine, distribution);
}

static inline __host__ __device__ uint4 curand_discrete4(curandStatePhilox4_32_10* state,
                                                         curandDiscreteDistribution_t distribution) {
  auto engine = rules_hip::random::lend(state, 0);
  return rocrand_discrete4(&engine, distribution);
}

#endif
