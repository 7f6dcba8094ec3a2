#include <cstdio>
#include <offset.h>

#include "squares.h"
#include "sums/sums.h"

static_assert(__cplusplus == 201402L, "the standard is the project's");
#ifdef __CUDA_ARCH__
static_assert(__CUDA_ARCH__ == 700, "the architecture is the project's");
#endif

const char* label();

int main() {
  int count;
  if (std::scanf("%d", &count) != 1) return 1;
  std::printf("%s %d\n", label(), SCALE * sum(squares, count) + offset());
}
