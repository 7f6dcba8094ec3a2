#include "harness.h"

__attribute__((constructor)) static void Second() { ++registered; }
