#include "add.h"
int helper() { return add(1, -1); }
