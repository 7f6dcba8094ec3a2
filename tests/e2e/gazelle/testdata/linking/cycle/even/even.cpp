#include "even.h"
#include "../odd/odd.h"
bool even(int n) { return n == 0 || odd(n - 1); }
