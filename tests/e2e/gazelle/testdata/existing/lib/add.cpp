#include "add.h"
#ifdef WITH_CARRY
#include "carry.h"
#endif
int add(int a, int b) { return a + b + kCarry; }
