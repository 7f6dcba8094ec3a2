#include "gpu/clamp.cuh"
#include "host/limit.h"
int clamp(int n) { return n < limit() ? n : limit(); }
