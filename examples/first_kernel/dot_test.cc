#include "dot.h"

#include <stdio.h>

int main() {
  // Small whole numbers, so that the sum is exact in any order.
  constexpr int kSize = 5001;
  static float x[kSize], y[kSize];
  float expected = 0;
  for (int i = 0; i < kSize; ++i) {
    x[i] = i % 7;
    y[i] = i % 11;
    expected += x[i] * y[i];
  }

  float result = 0;
  const char* error = Dot(x, y, kSize, &result);
  printf("got %g, expected %g: %s\n", result, expected, error ? error : "no error");
  return error || result != expected;
}
