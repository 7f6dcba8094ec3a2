#include "cases.h"
#define TEST(suite, name) CASE(suite##name)
