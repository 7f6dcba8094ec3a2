#include <stdio.h>

#include "dot.h"

int main() {
  const float x[] = {1, 2, 3}, y[] = {4, 5, 6};
  float result;
  if (const char* error = Dot(x, y, 3, &result)) {
    printf("the GPU said %s\n", error);
    return 1;
  }
  printf("(1, 2, 3) . (4, 5, 6) = %g\n", result);
  return 0;
}
