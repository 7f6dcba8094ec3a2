#include <stdio.h>

int main(void) {
  printf("static const int squares[] = {");
  for (int i = 1; i <= 4; i++) printf("%d,", i * i);
  printf("};\n");
}
