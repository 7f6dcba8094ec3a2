#include "scale.h"

#include <stdio.h>

int main() {
  constexpr int kSize = 1000;
  float values[kSize];
  for (int i = 0; i < kSize; ++i) values[i] = i;
  if (!Scale(values, kSize, 3)) return 2;

  int wrong = 0;
  for (int i = 0; i < kSize; ++i) wrong += values[i] != 3 * i;
  printf("%d of %d values are wrong\n", wrong, kSize);
  return wrong != 0;
}
