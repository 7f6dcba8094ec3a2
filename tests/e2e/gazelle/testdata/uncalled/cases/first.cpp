#include "harness.h"

CASE(first);
