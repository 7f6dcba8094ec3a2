#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/scale.h"
#include "tests/rules/parity/plain.h"

#if defined(PRIVATE_TO_SCALE) || defined(FROM_IMPLEMENTATION_DEP) || defined(FORCED) || __has_include(<hidden.cuh>)
#error "a dependency's private setting leaked"
#endif

#define EXPECT(condition)               \
  if (!(condition)) {                   \
    printf("failed: %s\n", #condition); \
    return 1;                           \
  }

extern "C" int AliasFromLinkopts();
void (*plugins[8])(int*);

int main() {
  EXPECT(DeviceProduct() == 5 * 7 * 2 * 3);
  EXPECT(GeneratedValue() == 11);
  EXPECT(PlainValue() == 13 && AliasFromLinkopts() == 13);
  EXPECT(strcmp(TEXT, "two words, $HOME and a \\ backslash") == 0);
  EXPECT(strcmp(LAST_DEFINE, "a b") == 0);

  int* bits;
  EXPECT(cudaMallocManaged(&bits, sizeof(int)) == cudaSuccess);
  *bits = 0;
  for (auto* launch : plugins) {
    if (launch) launch(bits);
  }
  EXPECT(cudaDeviceSynchronize() == cudaSuccess && *bits == (1 | 2));

  FILE* input = fopen(getenv("INPUT"), "r");
  int number = 0;
  EXPECT(input && fscanf(input, "%d", &number) == 1 && number == 17);
  printf("all checks passed\n");
  return 0;
}
