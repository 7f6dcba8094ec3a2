// The benchmark's computations in plain C, on one thread.
#ifndef RULES_HIP_TOOLS_BENCH_CPU_PLAIN_H_
#define RULES_HIP_TOOLS_BENCH_CPU_PLAIN_H_

#ifdef __cplusplus
extern "C" {
#endif

void PlainSaxpy(int n, float a, const float* x, float* y);
void PlainMultiply(int n, const float* a, const float* b, float* c);
int PlainSum(int n, const int* values);

#ifdef __cplusplus
}
#endif

#endif  // RULES_HIP_TOOLS_BENCH_CPU_PLAIN_H_
