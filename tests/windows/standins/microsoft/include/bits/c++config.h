// STAND-IN. Every header of libstdc++ starts here.
#pragma once

#include <standin.h>

#include_next <bits/c++config.h>

// The compiled library has GCC's ABI, so each program instantiates templates such as std::string itself.
#undef _GLIBCXX_EXTERN_TEMPLATE
#define _GLIBCXX_EXTERN_TEMPLATE 0

#undef __USE_MINGW_ANSI_STDIO
#define __USE_MINGW_ANSI_STDIO 0

namespace std {
// Thrust expects this of Microsoft's library. It only chooses a faster way to copy.
template <class Iterator>
using _Unwrapped_t = Iterator;
}  // namespace std
