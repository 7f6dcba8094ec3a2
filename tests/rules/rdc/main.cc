#include <stdio.h>

int Total();

int main() {
  const int total = Total();
  printf("the total is %d\n", total);
  return total != 1 + 2 * 10 + 2 * 100 + 1000;
}
