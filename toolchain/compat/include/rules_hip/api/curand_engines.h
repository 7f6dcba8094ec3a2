// The pseudorandom engines of cuRAND's device functions. rocRAND has the same three, but seeds two of them in
// another way. It lends its tables for skipping ahead.
#ifndef RULES_HIP_API_CURAND_ENGINES_H_
#define RULES_HIP_API_CURAND_ENGINES_H_

// Normal numbers come in pairs, and a state keeps the second. Programs read these fields and store the
// states.
#define RULES_HIP_SPARE_NORMALS              \
  int boxmuller_flag, boxmuller_flag_double; \
  float boxmuller_extra;                     \
  double boxmuller_extra_double

// Marsaglia, "Xorshift RNGs", 2003.
struct curandStateXORWOW {
  unsigned d, v[5];
  RULES_HIP_SPARE_NORMALS;
};

// L'Ecuyer, "Good parameters and implementations for combined multiple recursive random number generators",
// 1999.
struct curandStateMRG32k3a {
  unsigned s1[3], s2[3];
  RULES_HIP_SPARE_NORMALS;
};

// Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3", 2011.
struct curandStatePhilox4_32_10 {
  uint4 ctr, output;
  uint2 key;
  unsigned STATE;  // Which word of the output is next.
  RULES_HIP_SPARE_NORMALS;
};

#undef RULES_HIP_SPARE_NORMALS

typedef struct curandStateXORWOW curandStateXORWOW_t;
typedef struct curandStateXORWOW curandState_t;
typedef struct curandStateXORWOW curandState;
typedef struct curandStateMRG32k3a curandStateMRG32k3a_t;
typedef struct curandStatePhilox4_32_10 curandStatePhilox4_32_10_t;

static inline __host__ __device__ uint4 curand_Philox4x32_10(uint4 block, uint2 key) {
  for (unsigned round = 0; round < 10; ++round) {
    const unsigned long long a = 0xcd9e8d57ull * block.z, b = 0xd2511f53ull * block.x;
    block = make_uint4(unsigned(a >> 32) ^ block.y ^ (key.x + round * 0x9e3779b9u), unsigned(a),
                       unsigned(b >> 32) ^ block.w ^ (key.y + round * 0xbb67ae85u), unsigned(b));
  }
  return block;
}

namespace rules_hip {
namespace random {

typedef unsigned long long Count;

template <int kSize>
__host__ __device__ inline void copy(unsigned (&to)[kSize], const unsigned (&from)[kSize]) {
  for (int i = 0; i < kSize; ++i) to[i] = from[i];
}

// rocRAND's engine, for a while in the place of a state of ours.
struct LentXorwow : rocrand_device::xorwow_engine {
  __host__ __device__ explicit LentXorwow(curandStateXORWOW* state) : owner(state) {
    m_state.d = owner->d;
    copy(m_state.x, owner->v);
  }
  __host__ __device__ ~LentXorwow() {
    owner->d = m_state.d;
    copy(owner->v, m_state.x);
  }
  curandStateXORWOW* owner;
};

struct LentMrg : rocrand_device::mrg32k3a_engine {
  __host__ __device__ explicit LentMrg(curandStateMRG32k3a* state) : owner(state) {
    copy(m_state.g1, owner->s1);
    copy(m_state.g2, owner->s2);
  }
  __host__ __device__ ~LentMrg() {
    copy(owner->s1, m_state.g1);
    copy(owner->s2, m_state.g2);
  }
  curandStateMRG32k3a* owner;
};

// Adds to Philox's counter of 128 bits.
__host__ __device__ inline void advance(curandStatePhilox4_32_10* state, Count high, Count low) {
  const uint4 old = state->ctr;
  const Count sum = (Count(old.y) << 32 | old.x) + low;
  high += (Count(old.w) << 32 | old.z) + (sum < low);
  state->ctr = make_uint4(unsigned(sum), unsigned(sum >> 32), unsigned(high), unsigned(high >> 32));
  state->output = curand_Philox4x32_10(state->ctr, state->key);
}

}  // namespace random
}  // namespace rules_hip

static inline __host__ __device__ void skipahead(unsigned long long count, curandStateXORWOW* state) {
  rules_hip::random::LentXorwow{state}.discard(count);
}

static inline __host__ __device__ void skipahead_sequence(unsigned long long count,
                                                          curandStateXORWOW* state) {
  rules_hip::random::LentXorwow{state}.discard_subsequence(count);
}

static inline __host__ __device__ void curand_init(unsigned long long seed, unsigned long long subsequence,
                                                   unsigned long long offset, curandStateXORWOW* state) {
  const unsigned low = (unsigned(seed) ^ 0xaad26b49u) * 1099087573u;
  const unsigned high = (unsigned(seed >> 32) ^ 0xf7dcefddu) * 2591861531u;
  const unsigned words[] = {low + 123456789, low ^ 362436069, high + 521288629, high ^ 88675123,
                            low + 5783321};
  curandStateXORWOW fresh = curandStateXORWOW();
  fresh.d = low + high + 6615241;
  rules_hip::random::copy(fresh.v, words);
  skipahead_sequence(subsequence, &fresh);
  skipahead(offset, &fresh);
  *state = fresh;
}

static inline __host__ __device__ unsigned curand(curandStateXORWOW* state) {
  return rules_hip::random::LentXorwow{state}.next();
}

static inline __host__ __device__ void skipahead(unsigned long long count, curandStateMRG32k3a* state) {
  rules_hip::random::LentMrg{state}.discard(count);
}

static inline __host__ __device__ void skipahead_subsequence(unsigned long long count,
                                                             curandStateMRG32k3a* state) {
  rules_hip::random::LentMrg{state}.discard_subsequence(count);
}

static inline __host__ __device__ void skipahead_sequence(unsigned long long count,
                                                          curandStateMRG32k3a* state) {
  rules_hip::random::LentMrg{state}.discard_sequence(count);
}

static inline __host__ __device__ void curand_init(unsigned long long seed, unsigned long long subsequence,
                                                   unsigned long long offset, curandStateMRG32k3a* state) {
  const unsigned long long halves[] = {seed ? unsigned(seed) ^ 0x55555555u : 1,
                                       seed ? unsigned(seed >> 32) ^ 0xaaaaaaaau : 1};
  curandStateMRG32k3a fresh = curandStateMRG32k3a();
  for (int i = 0; i < 3; ++i) {
    fresh.s1[i] = unsigned(12345 * halves[i % 2] % ROCRAND_MRG32K3A_M1);
    fresh.s2[i] = unsigned(12345 * halves[1 - i % 2] % ROCRAND_MRG32K3A_M2);
  }
  skipahead_subsequence(subsequence, &fresh);
  skipahead(offset, &fresh);
  *state = fresh;
}

// From 1 to the first modulus.
static inline __host__ __device__ double curand_MRG32k3a(curandStateMRG32k3a* state) {
  return rules_hip::random::LentMrg{state}.next();
}

static inline __host__ __device__ unsigned curand(curandStateMRG32k3a* state) {
  const double stretched = curand_MRG32k3a(state) * 1.000000048662;
  return stretched < 4294967295.0 ? unsigned(stretched) : 4294967295u;
}

static inline __host__ __device__ void skipahead(unsigned long long count, curandStatePhilox4_32_10* state) {
  const unsigned word = state->STATE + unsigned(count % 4);
  state->STATE = word % 4;
  rules_hip::random::advance(state, 0, count / 4 + word / 4);
}

static inline __host__ __device__ void skipahead_sequence(unsigned long long count,
                                                          curandStatePhilox4_32_10* state) {
  rules_hip::random::advance(state, count, 0);
}

static inline __host__ __device__ void curand_init(unsigned long long seed, unsigned long long subsequence,
                                                   unsigned long long offset,
                                                   curandStatePhilox4_32_10* state) {
  curandStatePhilox4_32_10 fresh = curandStatePhilox4_32_10();
  fresh.key = make_uint2(unsigned(seed), unsigned(seed >> 32));
  fresh.STATE = unsigned(offset % 4);
  rules_hip::random::advance(&fresh, subsequence, offset / 4);
  *state = fresh;
}

static inline __host__ __device__ unsigned curand(curandStatePhilox4_32_10* state) {
  const uint4 block = state->output;
  const unsigned word = state->STATE;
  state->STATE = (word + 1) % 4;
  if (word == 3) rules_hip::random::advance(state, 0, 1);
  return word == 0 ? block.x : word == 1 ? block.y : word == 2 ? block.z : block.w;
}

static inline __host__ __device__ uint4 curand4(curandStatePhilox4_32_10* state) {
  const uint4 a = state->output;
  rules_hip::random::advance(state, 0, 1);
  const uint4 b = state->output;
  return state->STATE == 0   ? a
         : state->STATE == 1 ? make_uint4(a.y, a.z, a.w, b.x)
         : state->STATE == 2 ? make_uint4(a.z, a.w, b.x, b.y)
                             : make_uint4(a.w, b.x, b.y, b.z);
}

// The other engines are rocRAND's. hiprand() would cut the words of the 64-bit ones.
template <typename State>
static inline __host__ __device__ auto curand(State* state) -> decltype(state->next()) {
  return state->next();
}

// hiprand_init would cut an offset to 32 bits.
#define RULES_HIP_INIT_SOBOL(Word, bits)                                                                 \
  static inline __host__ __device__ void curand_init(const Word* directions, Word offset,                \
                                                     hiprandStateSobol##bits* state) {                   \
    rocrand_init(directions, 0, state);                                                                  \
    state->discard(offset);                                                                              \
  }                                                                                                      \
  static inline __host__ __device__ void curand_init(const Word* directions, Word scramble, Word offset, \
                                                     hiprandStateScrambledSobol##bits* state) {          \
    rocrand_init(directions, scramble, 0, state);                                                        \
    state->discard(offset);                                                                              \
  }
RULES_HIP_INIT_SOBOL(unsigned, 32)
RULES_HIP_INIT_SOBOL(unsigned long long, 64)
#undef RULES_HIP_INIT_SOBOL

#endif
