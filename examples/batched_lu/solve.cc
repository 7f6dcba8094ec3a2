// A plain C++ program. It reaches the GPU through the shared library alone.

#include <stdio.h>

#include "solver.h"

int main() {
  const double matrix[] = {2, 1, 1, 3};
  double vector[] = {4, 7};
  if (SolveBatch(2, 1, matrix, vector) != 0) {
    printf("the solver failed\n");
    return 1;
  }
  printf("2x + y = 4 and x + 3y = 7, so x = %g and y = %g\n", vector[0], vector[1]);
  return 0;
}
