#include "harness.h"

EXPECT_CASES(2)
