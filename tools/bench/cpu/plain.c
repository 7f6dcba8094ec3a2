#include "tools/bench/cpu/plain.h"

void PlainSaxpy(int n, float a, const float* x, float* y) {
  for (int i = 0; i < n; ++i) y[i] = a * x[i] + y[i];
}

void PlainMultiply(int n, const float* a, const float* b, float* c) {
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) c[row * n + column] = 0;
    for (int k = 0; k < n; ++k) PlainSaxpy(n, a[row * n + k], &b[k * n], &c[row * n]);
  }
}

int PlainSum(int n, const int* values) {
  int sum = 0;
  for (int i = 0; i < n; ++i) sum += values[i];
  return sum;
}
