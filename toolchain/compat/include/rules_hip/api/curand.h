#ifndef RULES_HIP_API_CURAND_H_
#define RULES_HIP_API_CURAND_H_

static inline curandStatus_t curandGetScrambleConstants32(unsigned** constants) {
  return hiprandGetScrambleConstants32((const unsigned**)constants);
}

static inline curandStatus_t curandGetScrambleConstants64(unsigned long long** constants) {
  return hiprandGetScrambleConstants64((const unsigned long long**)constants);
}

#endif
