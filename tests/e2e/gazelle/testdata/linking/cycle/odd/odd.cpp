#include "odd.h"
#include "../even/even.h"
bool odd(int n) { return n != 0 && even(n - 1); }
