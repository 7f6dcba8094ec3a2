#include "solver.h"

#include <math.h>
#include <stdio.h>

int main() {
  constexpr int kSize = 4, kCount = 200, kSingular = 17;
  static double matrices[kCount][kSize][kSize], vectors[kCount][kSize];
  for (int system = 0; system < kCount; ++system) {
    for (int column = 0; column < kSize && system != kSingular; ++column) {
      for (int row = 0; row < kSize; ++row) {
        // The large entries are off the diagonal, so the solver has to swap rows. The solution is 1, 2, 3, 4.
        const double entry = row == (column + 1) % kSize ? 20 + system : (row * column + system) % 3;
        matrices[system][column][row] = entry;
        vectors[system][row] += entry * (column + 1);
      }
    }
  }

  const int singular = SolveBatch(kSize, kCount, matrices[0][0], vectors[0]);
  int wrong = 0;
  for (int system = 0; system < kCount; ++system) {
    for (int i = 0; i < kSize && system != kSingular; ++i)
      wrong += !(fabs(vectors[system][i] - (i + 1)) < 1e-12);
  }
  printf("%d singular systems, %d wrong unknowns\n", singular, wrong);
  return singular != 1 || wrong != 0;
}
