#pragma once

// Only the compiler knows which of these holds.
#if __GNUC__ >= 5
#define COMPILER_CONFIG "modern.h"
#else
#define COMPILER_CONFIG "ancient.h"
#endif
#include COMPILER_CONFIG
