// What device code may call of the C library under nvcc, by its name in namespace std too.
#ifndef RULES_HIP_DEVICE_LIBRARY_H_
#define RULES_HIP_DEVICE_LIBRARY_H_

#include <rules_hip/device/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

// The standard headers may have come before the device's overloads, and then took only the host's.
namespace std {
using ::clock;
using ::free;
using ::malloc;
using ::memcpy;
using ::memset;
using ::printf;
}  // namespace std

#endif  // RULES_HIP_DEVICE_LIBRARY_H_
