#ifndef _CUFFTXT_H_
#define _CUFFTXT_H_

#include <cufft.h>

#if defined(__cplusplus) || defined(_WIN32)
#include <hipfft/hipfftXt.h>
#else
// The header is C, but for an #include <cstddef> that it skips on Windows.
#define _WIN32
#include <hipfft/hipfftXt.h>
#undef _WIN32
#endif

#endif
