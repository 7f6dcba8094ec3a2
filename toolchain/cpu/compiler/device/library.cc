// The device library: AMD's intrinsics and the parts of ockl that need a GPU, written for the CPU device.
//
// It is compiled for amdgcn, so that its functions pass their arguments as their callers do, and as one file,
// so that the retargeter has one module to merge into each program.
#include "toolchain/cpu/compiler/device/arithmetic.h"
#include "toolchain/cpu/compiler/device/grid.h"
#include "toolchain/cpu/compiler/device/lanes.h"
#include "toolchain/cpu/compiler/device/matrices.h"
#include "toolchain/cpu/compiler/device/services.h"
#include "toolchain/cpu/runtime/texel_substitutes.h"
